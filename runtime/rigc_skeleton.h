/* An engine's skeleton, as its importer made it. */
#ifndef RIGC_SKELETON_H
#define RIGC_SKELETON_H

#include "rigc_engine.h"

/* Scales, then turns, then moves. */
typedef struct {
    rig_quat q;
    rig_vec3 t, scale;
} rig_transform;

typedef struct {
    const char *name;
    int parent;              /* an index, lower or higher, or -1 */
    rig_transform reference; /* relative to the parent */
} rig_joint;

typedef struct {
    rig_engine engine;
    const rig_joint *joints;
    size_t joint_count;
} rig_skeleton;

#endif
