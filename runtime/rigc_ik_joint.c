#include "rigc_ik_joint.h"

#include "rigc_affine.h"
#include "rigc_math.h"

enum { SWING = 1 << RIG_IK_X | 1 << RIG_IK_Z, TWIST = 1 << RIG_IK_Y };

/* A stretching bone shrinks to no less than this share of the chain. */
#define LEAST_LENGTH RIG_R(0.001)

/* Radians. Blender sees no smaller turn to a ball's limit, as its cosine rounds to 1. That ends a chain's
 * creeping along the limit. */
#define LEAST_TURN RIG_R(2e-8)

static rig_vec3 unit_axis(int freedom) {
    const rig_vec3 axis = {freedom == RIG_IK_X, freedom == RIG_IK_Y || freedom == RIG_IK_STRETCH,
                           freedom == RIG_IK_Z};
    return axis;
}

static rig_quat turn_along(rig_vec3 axis, rig_real angle) {
    const rig_vec3 v = rig_vec3_scale(axis, rig_sin(angle / 2));
    return rig_quat_make(v.x, v.y, v.z, rig_cos(angle / 2));
}

static rig_quat turn_about(int axis, rig_real angle) {
    return turn_along(unit_axis(axis), angle);
}

/* Keeps rounding errors from adding up over many steps. */
static rig_quat renormalised(rig_quat q) {
    const rig_real factor = (3 - (q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w)) / 2;
    return rig_quat_make(q.x * factor, q.y * factor, q.z * factor, q.w * factor);
}

/* With turn = swing * twist, where the twist is about Y and the swing is not. */
static rig_real twist_angle(rig_quat turn) {
    return 2 * rig_atan2(turn.w < 0 ? -turn.y : turn.y, rig_abs(turn.w));
}

static rig_quat swing_of(rig_quat turn) {
    const rig_real size = rig_sqrt(turn.w * turn.w + turn.y * turn.y);
    rig_quat swing = turn;
    if (size > 0) {
        swing.x = (turn.x * turn.w + turn.z * turn.y) / size;
        swing.y = 0;
        swing.z = (turn.z * turn.w - turn.x * turn.y) / size;
        swing.w = size;
    }
    return swing;
}

/* The angle about X or Z, with the turn read as Rx * Ry * Rz. */
static rig_real hinge_angle(rig_quat q, int axis) {
    const rig_real along = axis == RIG_IK_X ? q.x : q.z, across = axis == RIG_IK_X ? q.z : q.x;
    return rig_atan2(2 * (along * q.w - across * q.y), 1 - 2 * (along * along + q.y * q.y));
}

static rig_quat hinge_turn(const rig_real *angles) {
    rig_quat turn = rig_quat_make(0, 0, 0, 1);
    if (angles[RIG_IK_X] != 0) turn = turn_about(RIG_IK_X, angles[RIG_IK_X]);
    if (angles[RIG_IK_Z] != 0) turn = turn_about(RIG_IK_Z, angles[RIG_IK_Z]);
    return angles[RIG_IK_Y] != 0 ? rig_quat_mul(turn, turn_about(RIG_IK_Y, angles[RIG_IK_Y])) : turn;
}

void rig_ik_start_joint(rig_ik_joint *joint, rig_quat turn) {
    rig_ik_pose *pose = &joint->pose;
    joint->held = 0;
    pose->at[RIG_IK_X] = pose->at[RIG_IK_Y] = pose->at[RIG_IK_Z] = 0;
    if (rig_ik_is_ball(joint)) {
        pose->turn = rig_ik_is_free(joint, RIG_IK_Y) ? turn : swing_of(turn);
        return;
    }
    for (int axis = RIG_IK_X; axis <= RIG_IK_Z; axis++)
        if (rig_ik_is_free(joint, axis))
            pose->at[axis] = axis == RIG_IK_Y ? twist_angle(turn) : hinge_angle(turn, axis);

    /* a slider keeps the direction that it has, where a wholly rigid joint returns to its rest */
    const bool is_slider = !rig_ik_turns(joint) && rig_ik_is_free(joint, RIG_IK_STRETCH);
    pose->turn = is_slider ? turn : hinge_turn(pose->at);
}

rig_vec3 rig_ik_joint_axis(const rig_ik_joint *joint, int freedom, bool first_step) {
    rig_vec3 axis = unit_axis(freedom);

    /* a hinge's axis lies before the twist, though Blender's first step takes it after */
    if (axis.y == 0 && !first_step && !rig_ik_is_ball(joint) && joint->pose.at[RIG_IK_Y] != 0)
        axis = rig_quat_rotate(rig_quat_inverse(joint->pose.turn), axis);
    return rig_quat_rotate(joint->frame, axis);
}

/* Returns whether the value was outside. */
static bool bring_within(rig_real *value, rig_real low, rig_real high) {
    const bool outside = *value < low || *value > high;
    if (outside) *value = *value < low ? low : high;
    return outside;
}

static bool limit_angle(const rig_ik_joint *joint, int axis, rig_real *angle) {
    return rig_ik_is_limited(joint, axis) &&
           bring_within(angle, joint->row[RIG_IK_MIN + axis], joint->row[RIG_IK_MAX + axis]);
}

static unsigned try_hinge(rig_ik_joint *joint, const rig_real *step) {
    unsigned stopped = 0;
    for (int axis = RIG_IK_X; axis <= RIG_IK_Z; axis++) {
        rig_real *angle = &joint->trial.at[axis];
        if (joint->held & 1U << axis) continue;
        *angle = joint->pose.at[axis] + step[axis];
        if (!limit_angle(joint, axis, angle)) continue;
        joint->allowed[axis] = *angle - joint->pose.at[axis];
        stopped |= 1U << axis;
    }
    joint->trial.turn = rig_ik_turns(joint) ? hinge_turn(joint->trial.at) : joint->pose.turn;
    return stopped;
}

/* The bound on one coordinate of the swing, on the side where it now lies. */
static rig_real swing_bound(const rig_ik_joint *joint, int axis) {
    const int side = joint->trial.at[axis] < 0 ? RIG_IK_MIN : RIG_IK_MAX;
    return rig_ik_is_limited(joint, axis) ? rig_abs(rig_sin(joint->row[side + axis] / 2)) : 2;
}

/* Limits on both X and Z make a quarter of an ellipse in each quadrant. */
static unsigned limit_swing(rig_ik_joint *joint) {
    rig_real *x = &joint->trial.at[RIG_IK_X], *z = &joint->trial.at[RIG_IK_Z];
    const rig_real x_bound = swing_bound(joint, RIG_IK_X), z_bound = swing_bound(joint, RIG_IK_Z);
    const bool both = rig_ik_is_limited(joint, RIG_IK_X) && rig_ik_is_limited(joint, RIG_IK_Z);
    if (both && x_bound > 0 && z_bound > 0) {
        const rig_real across = *x / x_bound, along = *z / z_bound;
        const rig_real radius = rig_sqrt(across * across + along * along);
        if (radius <= 1) return 0;
        *x /= radius;
        *z /= radius;
        return SWING;
    }
    const unsigned stopped = (bring_within(x, -x_bound, x_bound) ? 1U << RIG_IK_X : 0) |
                             (bring_within(z, -z_bound, z_bound) ? 1U << RIG_IK_Z : 0);
    return both && stopped ? SWING : stopped;
}

static rig_quat ball_turn(const rig_real *at) {
    const rig_real x = at[RIG_IK_X], z = at[RIG_IK_Z];
    const rig_quat swing = {x, 0, z, rig_sqrt(rig_max(1 - x * x - z * z, 0))};
    return rig_quat_mul(swing, turn_about(RIG_IK_Y, at[RIG_IK_Y]));
}

/* Sets `allowed` to the rotation vector from the pose to the trial, for the freedoms not yet held. */
static void allow_up_to_trial(rig_ik_joint *joint) {
    const rig_quat q = rig_quat_mul(rig_quat_inverse(joint->pose.turn), joint->trial.turn);
    const rig_real parts[3] = {q.x, q.y, q.z}, sine = rig_sqrt(q.x * q.x + q.y * q.y + q.z * q.z);
    const rig_real factor =
        sine > LEAST_TURN / 2 ? 2 * rig_atan2(sine, rig_abs(q.w)) / (q.w < 0 ? -sine : sine) : 0;
    for (int axis = RIG_IK_X; axis <= RIG_IK_Z; axis++)
        if (!(joint->held & 1U << axis)) joint->allowed[axis] = parts[axis] * factor;
}

static unsigned limit_ball(rig_ik_joint *joint) {
    rig_ik_pose *trial = &joint->trial;
    unsigned stopped = 0;
    if (!(joint->held & SWING)) {
        const rig_quat swing = swing_of(trial->turn);
        trial->at[RIG_IK_X] = swing.x;
        trial->at[RIG_IK_Z] = swing.z;
        stopped = limit_swing(joint);
    }
    if (!(joint->held & TWIST)) {
        trial->at[RIG_IK_Y] = twist_angle(trial->turn);
        if (limit_angle(joint, RIG_IK_Y, &trial->at[RIG_IK_Y])) stopped |= TWIST;
    }
    if (stopped || joint->held) trial->turn = ball_turn(trial->at);
    if (stopped) allow_up_to_trial(joint);
    return stopped;
}

static unsigned try_ball(rig_ik_joint *joint, const rig_real *step) {
    const rig_vec3 spin = {step[RIG_IK_X], step[RIG_IK_Y], step[RIG_IK_Z]};
    const rig_real angle = rig_vec3_length(spin);
    rig_quat turn = joint->pose.turn;
    if (angle > 0) turn = rig_quat_mul(turn, turn_along(rig_vec3_scale(spin, 1 / angle), angle));
    joint->trial.turn = renormalised(rig_ik_is_free(joint, RIG_IK_Y) ? turn : swing_of(turn));
    for (int axis = RIG_IK_X; axis <= RIG_IK_Z; axis++)
        if (rig_ik_is_limited(joint, axis)) return limit_ball(joint);
    return 0;
}

static unsigned try_stretch(rig_ik_joint *joint, rig_real step) {
    rig_real *length = &joint->trial.at[RIG_IK_STRETCH];
    if (joint->held & 1U << RIG_IK_STRETCH) return 0;
    *length = joint->pose.at[RIG_IK_STRETCH] + step;
    if (!bring_within(length, LEAST_LENGTH, RIG_REAL_MAX)) return 0;
    joint->allowed[RIG_IK_STRETCH] = *length - joint->pose.at[RIG_IK_STRETCH];
    return 1U << RIG_IK_STRETCH;
}

unsigned rig_ik_try_step(rig_ik_joint *joint, const rig_real *step) {
    const unsigned stopped = rig_ik_is_ball(joint) ? try_ball(joint, step) : try_hinge(joint, step);
    return stopped | try_stretch(joint, step[RIG_IK_STRETCH]);
}
