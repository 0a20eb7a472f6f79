/* Internal. How an engine composes the joints of a skeleton. */
#ifndef RIGC_JOINT_H
#define RIGC_JOINT_H

#include "rigc_affine.h"
#include "rigc_skeleton.h"

#ifdef __cplusplus
extern "C" {
#endif

#define rig_joint_compose RIG_LINK_NAME(rig_joint_compose)
#define rig_joint_frame RIG_LINK_NAME(rig_joint_frame)
#define rig_joint_relate RIG_LINK_NAME(rig_joint_relate)

/* Takes `frame` from the parent's to the child's. */
void rig_joint_compose(rig_engine engine, rig_affine *frame, const rig_transform *local);

/* Composes `locals` from the root down to `joint`. The identity for -1. */
void rig_joint_frame(const rig_skeleton *skeleton, const rig_transform *locals, int joint, rig_affine *frame);

/* The reverse of rig_joint_compose, but for any shear. False, with nothing written, if the parent is flat. */
bool rig_joint_relate(rig_engine engine, rig_transform *local, const rig_affine *parent,
                      const rig_affine *child);

#ifdef __cplusplus
}
#endif

#endif
