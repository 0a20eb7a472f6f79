/* Internal. Inverse kinematics that follows Blender's standard solver. docs/ik.md describes the method.
 *
 * A chain is a tree of joints, parents first, with one or more goals. Points and rotations are in chain
 * space: the root's frame before its own rotation, without scale. */
#ifndef RIGC_IK_H
#define RIGC_IK_H

#include "rigc_types.h"

/* A joint's freedoms: turns about its own axes, and a stretch along Y. */
enum { RIG_IK_X, RIG_IK_Y, RIG_IK_Z, RIG_IK_STRETCH, RIG_IK_FREEDOMS };

/* The table is this header, then a row for each joint, then a row for each goal. */
enum { RIG_IK_JOINT_COUNT, RIG_IK_GOAL_COUNT, RIG_IK_ITERATIONS, RIG_IK_HAS_POLE, RIG_IK_HEADER_SIZE };
enum {
    RIG_IK_PARENT,                                      /* a joint's number; -1 for the root */
    RIG_IK_REST,                                        /* a quaternion, in the parent's frame */
    RIG_IK_MOBILITY = RIG_IK_REST + 4,                  /* by freedom: 0 if locked, up to 1 */
    RIG_IK_LIMITED = RIG_IK_MOBILITY + RIG_IK_FREEDOMS, /* by axis: 0 or 1 */
    RIG_IK_MIN = RIG_IK_LIMITED + 3,                    /* by axis, radians */
    RIG_IK_MAX = RIG_IK_MIN + 3,
    RIG_IK_JOINT_ROW_SIZE = RIG_IK_MAX + 3
};
enum { RIG_IK_TIP, RIG_IK_USES_POSITION, RIG_IK_USES_ROTATION, RIG_IK_GOAL_ROW_SIZE };

/* The input starts with 1, or with 0 for a call that is to return at once and move nothing. The chain
 * follows: the pose before IK for each joint, then each goal, then the pole if there is one. */
enum { RIG_IK_IS_WANTED, RIG_IK_CHAIN_INPUT };
enum {
    RIG_IK_OFFSET,                   /* from the parent's tail to the head, in the parent's frame */
    RIG_IK_TURN = RIG_IK_OFFSET + 3, /* a quaternion, from rest */
    RIG_IK_LENGTH = RIG_IK_TURN + 4,
    RIG_IK_JOINT_INPUT_SIZE
};
enum {
    RIG_IK_POSITION,                              /* for the tip's tail */
    RIG_IK_ROTATION = RIG_IK_POSITION + 3,        /* a quaternion */
    RIG_IK_POSITION_WEIGHT = RIG_IK_ROTATION + 4, /* 0 if unused */
    RIG_IK_ROTATION_WEIGHT,
    RIG_IK_GOAL_INPUT_SIZE
};
enum {
    RIG_IK_POLE,                        /* a point */
    RIG_IK_POLE_SIDE = RIG_IK_POLE + 3, /* the direction, in the root's frame, that faces it */
    RIG_IK_POLE_INPUT_SIZE = RIG_IK_POLE_SIDE + 3
};

/* The output is, for each joint, a quaternion to apply after its turn and a factor for its length.
 * It is always finite. */
enum { RIG_IK_CHANGE, RIG_IK_GROWTH = RIG_IK_CHANGE + 4, RIG_IK_JOINT_OUTPUT_SIZE };

/* A chain has three rows for each position or rotation that it must reach, and a column for each freedom.
 * The solvers keep their work on the stack, so each has a capacity. */
#define RIG_IK_WORK_SIZE(rows, columns) ((rows) * ((columns) + (rows) + 1) + 3 * (columns))
enum {
    RIG_IK_SHORT_JOINTS = 8,
    RIG_IK_SHORT_GOALS = 1,
    RIG_IK_SHORT_WORK = RIG_IK_WORK_SIZE(6, 3 * RIG_IK_SHORT_JOINTS),
    RIG_IK_LONG_JOINTS = 64,
    RIG_IK_LONG_GOALS = 8,
    RIG_IK_LONG_WORK = RIG_IK_WORK_SIZE(6, RIG_IK_FREEDOMS *RIG_IK_LONG_JOINTS)
};

#ifdef __cplusplus
extern "C" {
#endif

#define rig_solve_ik_short RIG_LINK_NAME(rig_solve_ik_short)
#define rig_solve_ik_long RIG_LINK_NAME(rig_solve_ik_long)
#define rig_ik_rates_short RIG_LINK_NAME(rig_ik_rates_short)
#define rig_ik_rates_long RIG_LINK_NAME(rig_ik_rates_long)

void rig_solve_ik_short(const rig_real *table, const rig_real *in, rig_real *out);
void rig_solve_ik_long(const rig_real *table, const rig_real *in, rig_real *out);

/* in: a solver's input, its rates, and the solver's output. out: the output's rates, and then 1 if those are
 * not exact: the chain has spare freedoms, or it is off its goals and counts as still. */
void rig_ik_rates_short(const rig_real *table, const rig_real *in, rig_real *out);
void rig_ik_rates_long(const rig_real *table, const rig_real *in, rig_real *out);

#ifdef __cplusplus
}
#endif

#endif
