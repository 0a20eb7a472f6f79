/* Internal. How one bone of an IK chain moves, given its locks and limits.
 *
 * A joint that is free about both X and Z is a ball: it turns about its own current axes, and its limits
 * bound its swing and twist. Any other joint is a hinge about X, Z or neither, followed by a twist about Y.
 */
#ifndef RIGC_IK_JOINT_H
#define RIGC_IK_JOINT_H

#include "rigc_ik.h"

typedef struct {
    rig_quat turn;

    /* The coordinates that limits apply to, by freedom. A hinge has angles. A ball has its twist angle
     * between the x and z of its swing's quaternion, and keeps them only if it has limits. The last is
     * the bone's length. */
    rig_real at[RIG_IK_FREEDOMS];
} rig_ik_pose;

typedef struct {
    const rig_real *row; /* of the table */
    int parent;
    rig_vec3 offset;
    rig_real start_length;
    rig_ik_pose pose;

    rig_quat frame; /* these three are in chain space */
    rig_vec3 head, tail;

    /* The step being tried. Sets of freedoms have the bit 1 << freedom for each. */
    rig_ik_pose trial;
    unsigned held;                     /* the freedoms that a limit has taken out of this step */
    rig_real allowed[RIG_IK_FREEDOMS]; /* how far each may go, for those that meet a limit */
} rig_ik_joint;

#ifdef __cplusplus
extern "C" {
#endif

#define rig_ik_start_joint RIG_LINK_NAME(rig_ik_start_joint)
#define rig_ik_joint_axis RIG_LINK_NAME(rig_ik_joint_axis)
#define rig_ik_try_step RIG_LINK_NAME(rig_ik_try_step)

static inline bool rig_ik_is_free(const rig_ik_joint *joint, int freedom) {
    return joint->row[RIG_IK_MOBILITY + freedom] > 0;
}

static inline bool rig_ik_turns(const rig_ik_joint *joint) {
    return rig_ik_is_free(joint, RIG_IK_X) || rig_ik_is_free(joint, RIG_IK_Y) ||
           rig_ik_is_free(joint, RIG_IK_Z);
}

static inline bool rig_ik_is_ball(const rig_ik_joint *joint) {
    return rig_ik_is_free(joint, RIG_IK_X) && rig_ik_is_free(joint, RIG_IK_Z);
}

static inline bool rig_ik_is_limited(const rig_ik_joint *joint, int axis) {
    return joint->row[RIG_IK_LIMITED + axis] > 0;
}

/* Sets the joint's turn to as much of `turn` as its locks allow. Limits apply only from the first step. */
void rig_ik_start_joint(rig_ik_joint *joint, rig_quat turn);

/* The direction of a freedom, in chain space. */
rig_vec3 rig_ik_joint_axis(const rig_ik_joint *joint, int freedom, bool first_step);

/* Sets `trial` to the pose after `step`, which has an amount for each freedom. Returns the freedoms that
 * meet a limit and are not held yet, and sets `allowed` for them. */
unsigned rig_ik_try_step(rig_ik_joint *joint, const rig_real *step);

#ifdef __cplusplus
}
#endif

#endif
