// The loader's tip as an engineer would write it: the law of cosines with no angles, and the checks that a
// status needs.
#include "model/by_hand.h"

#include "loader_by_stroke.h"
#include "rigc_math.h"

typedef struct {
    float x, z;
} Flat;

// Turns `point` about the pivot, as the lever does. False if the stroke is impossible, or a NaN.
RIG_PRIMITIVE bool swing(Flat pivot, Flat eye, Flat pin, float stroke, Flat *point) {
    // the compiler folds these
    const Flat lever = {eye.x - pivot.x, eye.z - pivot.z}, base = {pin.x - pivot.x, pin.z - pivot.z};
    const float lever_squared = lever.x * lever.x + lever.z * lever.z,
                base_squared = base.x * base.x + base.z * base.z;
    const float sides = __builtin_sqrtf(lever_squared * base_squared);
    const float rest_c = (lever.x * base.x + lever.z * base.z) / sides,
                rest_s = (lever.x * base.z - lever.z * base.x) / sides;
    const float closed = __builtin_sqrtf(lever_squared + base_squared - 2 * sides * rest_c);

    const float length = closed + stroke,
                c = (lever_squared + base_squared - length * length) * (0.5F / sides);
    const float room = 1 - c * c;
    if (!(room > 0)) return false;
    const float s = rest_s < 0 ? -rig_sqrt(room) : rig_sqrt(room);
    const float turn_c = rest_c * c + rest_s * s, turn_s = rest_s * c - rest_c * s;
    const float x = point->x - pivot.x, z = point->z - pivot.z;
    *point = (Flat){pivot.x + turn_c * x - turn_s * z, pivot.z + turn_s * x + turn_c * z};
    return true;
}

rig_status tip_by_hand(const float *controls, float *outputs) {
    Flat tip = {3.1F, 0.1F};
    if (!swing((Flat){2.4F, 0.4F}, (Flat){2.55F, 0.85F}, (Flat){1.3F, 1.35F},
               controls[LOADER_BY_STROKE_CONTROL_TILT_M], &tip) ||
        !swing((Flat){0, 1.5F}, (Flat){1.2F, 1.2F}, (Flat){0.1F, 0.7F},
               controls[LOADER_BY_STROKE_CONTROL_LIFT_M], &tip))
        return RIG_CANNOT_CLOSE;
    outputs[LOADER_BY_STROKE_OUTPUT_TIP_X] = tip.x;
    outputs[LOADER_BY_STROKE_OUTPUT_TIP_Y] = 0;
    outputs[LOADER_BY_STROKE_OUTPUT_TIP_Z] = tip.z;
    return RIG_OK;
}
