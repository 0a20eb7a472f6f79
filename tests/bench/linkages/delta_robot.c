#include "delta_robot.h"

#include "by_hand.h"
#include "rigc_geometry.h"

#define BONE(name) deform[DELTA_ROBOT_BONE_##name]

INLINE rig_vec3 mix(float a, rig_vec3 u, float b, rig_vec3 v) {
    return rig_vec3_add(rig_vec3_scale(u, a), rig_vec3_scale(v, b));
}

// The leg stands at `c` and `s` round the robot, and its hinge turns about `axis`.
INLINE void pose_leg(rig_vec3 shift, float c, float s, rig_vec3 axis, rig_rigid *upper, rig_rigid *lower) {
    const rig_vec3 hip = {0.15F * c, 0.15F * s, 0}, thigh = {0.27F * c, 0.27F * s, -0.08F};
    const rig_vec3 shin = {-0.37F * c, -0.37F * s, -0.52F}, across = rig_vec3_cross(axis, thigh);
    const float thigh_squared = rig_vec3_dot(thigh, thigh), shin_squared = rig_vec3_dot(shin, shin);

    // a cos t + b sin t = level. Out of reach, Blender stops 0.4 degrees short of straight.
    rig_vec3 foot = rig_vec3_add(rig_vec3_add(thigh, shin), shift);
    float a = rig_vec3_dot(foot, thigh), b = rig_vec3_dot(foot, across), squared = a * a + b * b;
    float level = 0.5F * (rig_vec3_dot(foot, foot) + thigh_squared - shin_squared);
    level = rig_min(level, 0.999973F * sqrtf(squared));
    float root = copysignf(1, rig_vec3_dot(shin, across)) * sqrtf(larger(squared - level * level, 0));
    float inverse = 1 / squared;
    Turn turn = turn_of((a * level + b * root) * inverse, (b * level - a * root) * inverse);
    rig_vec3 posed_thigh = mix(turn.c, thigh, turn.s, across);
    rig_vec3 v = rig_vec3_scale(axis, turn.half_s), hip_across = rig_vec3_cross(axis, hip);
    upper->q = (rig_quat){v.x, v.y, v.z, turn.half_c};
    upper->t = mix(turn.c - 1, rig_vec3_cross(axis, hip_across), -turn.s, hip_across);

    // the shortest swing from where the thigh carries the shin
    const rig_vec3 along = rig_vec3_scale(axis, rig_vec3_dot(axis, shin));
    rig_vec3 from =
        rig_vec3_add(along, mix(turn.c, rig_vec3_sub(shin, along), turn.s, rig_vec3_cross(axis, shin)));
    rig_vec3 to = rig_vec3_sub(foot, posed_thigh), normal = rig_vec3_cross(from, to);
    float lengths = sqrtf(shin_squared * rig_vec3_dot(to, to)), sum = lengths + rig_vec3_dot(from, to);
    float scale = 1 / sqrtf(2 * lengths * sum);
    rig_quat q =
        rig_quat_mul((rig_quat){normal.x * scale, normal.y * scale, normal.z * scale, sum * scale}, upper->q);
    lower->t = rig_vec3_sub(rig_vec3_add(hip, posed_thigh), rig_quat_rotate(q, rig_vec3_add(hip, thigh)));
    lower->q = q;
}

void pose_by_hand(const float *controls, rig_rigid *deform) {
    const rig_vec3 shift = {controls[DELTA_ROBOT_CONTROL_X_M], controls[DELTA_ROBOT_CONTROL_Y_M],
                            controls[DELTA_ROBOT_CONTROL_Z_M]};
    BONE(PLATFORM) = BONE(FOOT_0) = BONE(FOOT_1) = BONE(FOOT_2) = (rig_rigid){{0, 0, 0, 1}, shift};
    pose_leg(shift, 1, 0, (rig_vec3){0.0807061F, -0.9587982F, 0.2723834F}, &BONE(UPPER_0), &BONE(LOWER_0));
    pose_leg(shift, -0.5F, 0.8660254F, (rig_vec3){0.8744370F, 0.4793990F, -0.0744077F}, &BONE(UPPER_1),
             &BONE(LOWER_1));
    pose_leg(shift, -0.5F, -0.8660254F, (rig_vec3){-0.3546402F, 0.4793990F, -0.8027499F}, &BONE(UPPER_2),
             &BONE(LOWER_2));
}
