#include "turret_arm.h"

#include "by_hand.h"

void pose_by_hand(const float *controls, rig_rigid *deform) {
    const Flat shoulder = {0, 0.3F}, elbow = {0.25F, 0.85F}, hand = {0.8F, 0.6F};
    const Flat upper = minus(elbow, shoulder), fore = minus(hand, elbow);
    const rig_vec3 shift = {controls[TURRET_ARM_CONTROL_X_M], controls[TURRET_ARM_CONTROL_Y_M],
                            controls[TURRET_ARM_CONTROL_Z_M]};
    float x = hand.x + shift.x, radius = sqrtf(x * x + shift.y * shift.y), inverse = 1 / radius;
    Turn yaw = turn_of(x * inverse, shift.y * inverse);
    Flat goal = {radius, hand.z - shoulder.z + shift.z};

    // the bones are of one length and square at rest, so the elbow's limits of 70 degrees bound its sine
    const float squared = dot(upper, upper), limit = 0.939693F;
    float s = clamped(1 - dot(goal, goal) * (0.5F / squared), -limit, limit);
    Turn bend = turn_of(sqrtf(1 - s * s), s);
    Motion arm = pinned(aim_turn(plus(upper, turned(bend, fore)), goal), shoulder, shoulder);

    deform[TURRET_ARM_BONE_BASE] = (rig_rigid){{0, 0, yaw.half_s, yaw.half_c}, {0, 0, 0}};
    deform[TURRET_ARM_BONE_UPPER] = yawed(yaw, arm);
    deform[TURRET_ARM_BONE_FORE] = yawed(yaw, pinned(after(arm.turn, bend), elbow, moved(arm, elbow)));
    deform[TURRET_ARM_BONE_GOAL] = (rig_rigid){{0, 0, 0, 1}, shift};
}
