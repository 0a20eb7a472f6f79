/* Closed forms for chains of one and two bones. Each gives up, and leaves the chain to the iteration,
 * outside the region where Blender's solver settles on the same answer: elsewhere that solver stops short,
 * or bends the other way. Lengths are shares of the chain's. */
#include "rigc_affine.h"
#include "rigc_ik_chain.h"
#include "rigc_math.h"

/* Directions and planes that differ by less than this are the same. */
#define FLAT RIG_R(2e-5)

/* With fewer iterations than this, Blender may run out of them first. */
enum { AMPLE_ITERATIONS = 100 };

/* A joint with no stiffness that is a hinge without a twist, a ball without limits, or rigid. */
static bool is_plain(const rig_ik_joint *joint) {
    for (int axis = RIG_IK_X; axis <= RIG_IK_Z; axis++) {
        if (rig_ik_is_free(joint, axis) && joint->row[RIG_IK_MOBILITY + axis] < 1) return false;
        if (rig_ik_is_ball(joint) && rig_ik_is_limited(joint, axis)) return false;
    }
    return rig_ik_is_ball(joint) || !rig_ik_is_free(joint, RIG_IK_Y);
}

static bool is_hinge(const rig_ik_joint *joint) {
    return rig_ik_is_free(joint, RIG_IK_X) != rig_ik_is_free(joint, RIG_IK_Z);
}

static int hinge_freedom(const rig_ik_joint *joint) {
    return rig_ik_is_free(joint, RIG_IK_X) ? RIG_IK_X : RIG_IK_Z;
}

static rig_vec3 hinge_axis(const rig_ik_joint *joint) {
    return rig_ik_joint_axis(joint, hinge_freedom(joint), true);
}

static bool starts_within_limits(const rig_ik_joint *joint) {
    const int axis = hinge_freedom(joint);
    return !rig_ik_is_limited(joint, axis) || (joint->pose.at[axis] >= joint->row[RIG_IK_MIN + axis] - FLAT &&
                                               joint->pose.at[axis] <= joint->row[RIG_IK_MAX + axis] + FLAT);
}

/* Zero if the two are parallel. */
static rig_vec3 normal_of(rig_vec3 a, rig_vec3 b) {
    const rig_vec3 normal = rig_vec3_cross(a, b);
    const rig_real size = rig_vec3_length(normal);
    return rig_vec3_scale(normal, size > FLAT ? 1 / size : 0);
}

static rig_vec3 flatten(rig_vec3 v, rig_vec3 normal) {
    return rig_vec3_sub(v, rig_vec3_scale(normal, rig_vec3_dot(v, normal)));
}

/* For vectors in the plane of `normal`. */
static rig_real angle_between(rig_vec3 from, rig_vec3 to, rig_vec3 normal) {
    return rig_atan2(rig_vec3_dot(rig_vec3_cross(from, to), normal), rig_vec3_dot(from, to));
}

/* Sets the joint's trial pose. False if a limit stopped it. */
static bool try_turn(rig_ik_joint *joint, rig_vec3 normal, rig_real angle, rig_real stretch) {
    const rig_vec3 spin = rig_quat_rotate(rig_quat_inverse(joint->frame), rig_vec3_scale(normal, angle));
    rig_real step[RIG_IK_FREEDOMS] = {spin.x, spin.y, spin.z, stretch};
    for (int axis = RIG_IK_X; axis <= RIG_IK_Z; axis++)
        if (!rig_ik_is_free(joint, axis)) step[axis] = 0;
    return !rig_ik_try_step(joint, step);
}

/* A bone of fixed length points at the goal, or as near as its hinge and limits allow. */
static bool aim(rig_ik_chain *chain, rig_vec3 normal) {
    rig_ik_joint *joint = chain->joints;
    const rig_vec3 goal = flatten(chain->goals->position, normal);
    const rig_real distance = rig_vec3_length(goal), angle = angle_between(joint->tail, goal, normal);
    const rig_real height = rig_vec3_dot(chain->goals->position, normal), stride = chain->goals->stride;
    const rig_real miss = rig_sqrt((distance - 1) * (distance - 1) + height * height);

    /* each of Blender's last steps closes this share of the angle, and a wide swing leaves too few of them */
    const rig_real rate = RIG_R(0.8) * distance * stride / rig_max(miss, stride);
    if (rate < RIG_R(0.7) || rig_abs(angle) > RIG_R(1.4)) return false;
    (void)try_turn(joint, normal, angle, 0);
    return true;
}

/* A stretching bone ends on the goal, or on its nearest point in the hinge's plane or on the bone's line. */
static bool slide(rig_ik_chain *chain, rig_vec3 normal) {
    rig_ik_joint *joint = chain->joints;
    const rig_real ahead = rig_vec3_dot(chain->goals->position, joint->tail);
    const rig_vec3 end =
        rig_ik_turns(joint) ? flatten(chain->goals->position, normal) : rig_vec3_scale(joint->tail, ahead);
    const rig_real length = rig_vec3_length(end);
    const rig_real miss = rig_vec3_length(rig_vec3_sub(chain->goals->position, end));
    const rig_real steps = (6 * length + 20) / rig_sqrt(joint->row[RIG_IK_MOBILITY + RIG_IK_STRETCH]);
    if (ahead < RIG_R(0.5) || miss > chain->goals->stride || steps > (rig_real)chain->iterations)
        return false;
    return try_turn(joint, normal, angle_between(joint->tail, end, normal), length - 1);
}

static bool solve_one_bone(rig_ik_chain *chain) {
    const rig_ik_joint *joint = chain->joints;
    if (!is_plain(joint) || !starts_within_limits(joint) || joint->start_length <= 0) return false;
    const rig_vec3 normal =
        is_hinge(joint) ? hinge_axis(joint) : normal_of(joint->tail, chain->goals->position);
    if (!(rig_ik_is_free(joint, RIG_IK_STRETCH) ? slide(chain, normal) : aim(chain, normal))) return false;

    /* a swing without twist magnifies any shortfall as it nears half a turn */
    return !rig_ik_is_ball(joint) || rig_ik_is_free(joint, RIG_IK_Y) ||
           rig_abs(joint->trial.turn.w) > RIG_R(0.7);
}

/* Whether the joint turns about `normal` alone while the chain reaches for its goal. */
static bool stays_in_plane(const rig_ik_chain *chain, const rig_ik_joint *joint, rig_vec3 normal) {
    const rig_ik_joint *lower = &chain->joints[1];
    if (!is_plain(joint) || rig_ik_is_free(joint, RIG_IK_STRETCH)) return false;
    if (is_hinge(joint))
        return starts_within_limits(joint) &&
               rig_vec3_length(rig_vec3_cross(hinge_axis(joint), normal)) < FLAT;
    return rig_ik_is_free(joint, RIG_IK_Y) && rig_abs(rig_vec3_dot(lower->head, normal)) < FLAT &&
           rig_abs(rig_vec3_dot(lower->tail, normal)) < FLAT &&
           rig_abs(rig_vec3_dot(chain->goals->position, normal)) < FLAT;
}

/* The law of cosines, with the chain bent to the side that it starts on. */
static bool solve_two_bones(rig_ik_chain *chain) {
    rig_ik_joint *upper = &chain->joints[0], *lower = &chain->joints[1];
    const rig_vec3 normal = is_hinge(lower)   ? hinge_axis(lower)
                            : is_hinge(upper) ? hinge_axis(upper)
                                              : normal_of(lower->head, lower->tail);
    const rig_real height = rig_vec3_dot(rig_vec3_sub(chain->goals->position, lower->tail), normal);
    if (!stays_in_plane(chain, upper, normal) || !stays_in_plane(chain, lower, normal)) return false;
    if (rig_abs(height) > chain->goals->stride) return false;

    /* the triangle, in the plane */
    const rig_vec3 elbow = flatten(lower->head, normal), end = flatten(lower->tail, normal);
    const rig_vec3 goal = flatten(chain->goals->position, normal), forearm = rig_vec3_sub(end, elbow);
    const rig_real a = rig_vec3_length(elbow), b = rig_vec3_length(forearm), c = rig_vec3_length(goal);
    if (rig_min(rig_min(a, b), rig_min(c, rig_vec3_length(end))) < RIG_R(0.2)) return false;
    const rig_real cosine = (c * c - a * a - b * b) / (2 * a * b);
    const rig_real start = angle_between(elbow, forearm, normal), swing = angle_between(end, goal, normal);

    /* near a straight or folded chain, or after a wide swing, Blender may end on the other side */
    const rig_real start_sine = rig_vec3_length(rig_vec3_cross(elbow, forearm)) / (a * b);
    if (rig_abs(cosine) > RIG_R(0.995) || rig_abs(swing) > start_sine - RIG_R(0.05)) return false;

    const rig_real sine = (start < 0 ? -1 : 1) * rig_sqrt(1 - cosine * cosine);
    const rig_real lead = rig_atan2(b * sine, a + b * cosine); /* from the upper bone to the goal */
    return try_turn(upper, normal, angle_between(elbow, end, normal) + swing - lead, 0) &&
           try_turn(lower, normal, rig_atan2(sine, cosine) - start, 0);
}

static void solve(bool (*closed_form)(rig_ik_chain *), const rig_real *table, const rig_real *in,
                  rig_real *out) {
    rig_ik_joint joints[2];
    rig_ik_goal goal;
    rig_real work[RIG_IK_WORK_SIZE(3, 2 * RIG_IK_FREEDOMS)];
    rig_ik_chain chain;
    rig_ik_load(&chain, table, in, joints, &goal);
    if (chain.iterations >= AMPLE_ITERATIONS && closed_form(&chain))
        rig_ik_accept(&chain);
    else
        rig_ik_iterate(&chain, work);
    rig_ik_store(&chain, in, out);
}

void rig_solve_ik_one_bone(const rig_real *table, const rig_real *in, rig_real *out) {
    solve(solve_one_bone, table, in, out);
}

void rig_solve_ik_two_bones(const rig_real *table, const rig_real *in, rig_real *out) {
    solve(solve_two_bones, table, in, out);
}
