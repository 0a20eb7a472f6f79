#include "loader_by_stroke.h"

#include "by_hand.h"

#define BONE(name) deform[LOADER_BY_STROKE_BONE_##name]

typedef struct {
    Motion lever, rod, barrel;
} Loop;

// `carrier` moves the lever's pivot and the cylinder's pin.
INLINE Loop close_loop(const Motion *carrier, Flat pivot, Flat eye, Flat pin, float stroke) {
    const Flat lever = minus(eye, pivot), base = minus(pin, pivot), cylinder = minus(pin, eye);
    const float sides = sqrtf(dot(lever, lever) * dot(base, base)), closed = sqrtf(dot(cylinder, cylinder));
    const float rest_c = dot(lever, base) / sides, rest_s = cross(lever, base) / sides;

    // the law of cosines
    float length = closed + stroke;
    float c = clamped((dot(lever, lever) + dot(base, base) - length * length) * (0.5F / sides), -1, 1);
    float s = copysignf(1, rest_s) * sqrtf(1 - c * c);
    Turn lever_turn = turn_of(rest_c * c + rest_s * s, rest_s * c - rest_c * s);
    Flat posed_pivot = pivot, posed_pin = pin;
    if (carrier) {
        lever_turn = after(carrier->turn, lever_turn);
        posed_pivot = moved(*carrier, pivot);
        posed_pin = moved(*carrier, pin);
    }

    Loop loop = {.lever = pinned(lever_turn, pivot, posed_pivot)};
    Flat posed_eye = moved(loop.lever, eye);
    loop.rod = loop.barrel = pinned(aim_turn(cylinder, minus(posed_pin, posed_eye)), eye, posed_eye);
    loop.barrel.shift =
        plus(loop.rod.shift, times(stroke, turned(loop.rod.turn, times(1 / closed, cylinder))));
    return loop;
}

void pose_by_hand(const float *controls, rig_rigid *deform) {
    Loop lift = close_loop(NULL, (Flat){0, 1.5F}, (Flat){1.2F, 1.2F}, (Flat){0.1F, 0.7F},
                           controls[LOADER_BY_STROKE_CONTROL_LIFT_M]);
    Loop tilt = close_loop(&lift.lever, (Flat){2.4F, 0.4F}, (Flat){2.55F, 0.85F}, (Flat){1.3F, 1.35F},
                           controls[LOADER_BY_STROKE_CONTROL_TILT_M]);
    BONE(FRAME) = BONE(LIFT_PIN) = rigid_of(STILL);
    BONE(LIFT_LEVER) = BONE(ARM) = BONE(TILT_PIN) = rigid_of(lift.lever);
    BONE(LIFT_ROD) = rigid_of(lift.rod);
    BONE(LIFT_BARREL) = rigid_of(lift.barrel);
    BONE(TILT_LEVER) = BONE(BUCKET) = rigid_of(tilt.lever);
    BONE(TILT_ROD) = rigid_of(tilt.rod);
    BONE(TILT_BARREL) = rigid_of(tilt.barrel);
}
