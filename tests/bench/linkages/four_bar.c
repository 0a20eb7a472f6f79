#include "four_bar.h"

#include "by_hand.h"

void pose_by_hand(const float *controls, rig_rigid *deform) {
    const Flat pin = {0, 0.1F}, knee = {0.4F, 0.3F}, pivot = {0.45F, 0};
    const Flat coupler = minus(knee, pin), rocker = minus(pivot, knee);
    Turn crank = turn_of_angle(controls[FOUR_BAR_CONTROL_CRANK_DEG] * (float)(M_PI / 180));
    Flat posed_pin = {pin.z * crank.s, pin.z * crank.c};

    // Blender is on the other branch from 100.334 to 176.986 degrees
    float side = 0.660526F * crank.s - 0.750803F * crank.c > 0.784495F ? 1 : -1;
    Flat posed_knee = knee_between(posed_pin, pivot, dot(coupler, coupler), dot(rocker, rocker), side);

    // there the rocker passes half a turn, so it is measured from a quarter
    Turn rocked = bar_turn((Flat){-rocker.z, rocker.x}, minus(pivot, posed_knee));
    rocked = after(rocked, turn_of_half((float)M_SQRT1_2, (float)-M_SQRT1_2));

    deform[FOUR_BAR_BONE_CRANK] = rigid_of((Motion){.turn = crank});
    deform[FOUR_BAR_BONE_COUPLER] =
        rigid_of(pinned(bar_turn(coupler, minus(posed_knee, posed_pin)), pin, posed_pin));
    deform[FOUR_BAR_BONE_ROCKER] = rigid_of(pinned(rocked, pivot, pivot));
    deform[FOUR_BAR_BONE_PIVOT] = rigid_of(STILL);
}
