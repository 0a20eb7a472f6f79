// The map holds the owner's curves from the action. A channel without one is neutral.
#include <math.h>

#include "geometry/decompose.h"
#include "lower/constraints/constraint.h"
#include "lower/constraints/mix.h"
#include "lower/drivers/curve.h"
#include "lower/pose/angles.h"
#include "lower/pose/channels.h"

enum {
    MIX_MODE,
    USE_EVAL_TIME,
    EVAL_TIME,
    CHANNEL,
    MIN,
    MAX,
    FRAME_START,
    FRAME_END,
    ROTATION_MODE,
    CURVE_LOCATION,
    CURVE_W = CURVE_LOCATION + 3,
    CURVE_ROTATION,
    CURVE_SCALE = CURVE_ROTATION + 3
};
enum { LOCATION, ROTATION, SCALE };

static const char *const channels[] = {"LOCATION_X", "LOCATION_Y", "LOCATION_Z", "ROTATION_X", "ROTATION_Y",
                                       "ROTATION_Z", "SCALE_X",    "SCALE_Y",    "SCALE_Z",    NULL};
static const char *const rotation_modes[] = {"XYZ", "XZY",        "YXZ",        "YZX", "ZXY",
                                             "ZYX", "QUATERNION", "AXIS_ANGLE", NULL};
static const SettingSpec settings[] = {
    {"mix_mode", SETTING_CHOICE, MIX_AFTER, MIX_MODES},
    {"use_eval_time", SETTING_FLAG, 0, NULL},
    {"eval_time", SETTING_VALUE, 0, NULL},
    {"transform_channel", SETTING_CHOICE, 0, channels},
    {"min", SETTING_VALUE, 0, NULL},
    {"max", SETTING_VALUE, 0, NULL},
    {"frame_start", SETTING_VALUE, 0, NULL},
    {"frame_end", SETTING_VALUE, 0, NULL},
    {"rotation_mode", SETTING_CHOICE, ROTATION_XYZ, rotation_modes},
    PER_AXIS("location_", "", SETTING_CURVE, 0),
    {"rotation_w", SETTING_CURVE, 0, NULL},
    PER_AXIS("rotation_", "", SETTING_CURVE, 0),
    PER_AXIS("scale_", "", SETTING_CURVE, 0),
};

// A rotation is in degrees.
static IrValue target_channel(const Solve *solve) {
    int choice = solve->constraint->settings[CHANNEL].choice, axis = choice % 3;
    if (choice / 3 == LOCATION) return solve_target_point(solve).e[axis];
    Transform target = solve_target(solve);
    if (choice / 3 == SCALE) return transform_sizes(solve->ir, target).e[axis];
    return ir_scale(solve->ir, 180 / M_PI, euler_angles(solve->lowering, target, ROTATION_XYZ).e[axis]);
}

static IrValue progress(const Solve *solve) {
    Ir *ir = solve->ir;
    if (solve->constraint->settings[USE_EVAL_TIME].flag) return solve_value(solve, EVAL_TIME);
    if (!solve->constraint->target) {
        refuse(solve->lowering, solve->constraint->place, "it needs a \"target\", or \"use_eval_time\"");
        return IR_ZERO;
    }
    IrValue low = solve_value(solve, MIN), span = ir_sub(ir, solve_value(solve, MAX), low);
    return ratio_or_zero(ir, ir_sub(ir, target_channel(solve), low), span);
}

static IrValue played(const Solve *solve, int setting, IrValue frame, IrValue neutral) {
    const Curve *curve = solve->constraint->settings[setting].curve;
    double limit = setting >= CURVE_SCALE ? LARGEST_SCALE : LARGEST_LENGTH;
    return curve ? ir_clamp(solve->ir, lower_curve(solve->ir, curve, frame), -limit, limit) : neutral;
}

static Transform apply(const Solve *solve, Transform owner) {
    Ir *ir = solve->ir;
    const Setting *set = solve->constraint->settings;
    RotationMode mode = (RotationMode)set[ROTATION_MODE].choice;
    IrValue start = solve_value(solve, FRAME_START), end = solve_value(solve, FRAME_END);
    IrValue frame = lerp(ir, start, end, ir_clamp(ir, progress(solve), 0, 1));

    Vec3 location, scale;
    Quat numbers = {.w = played(solve, CURVE_W, frame, mode == ROTATION_QUATERNION ? IR_ONE : IR_ZERO)};
    for (int i = 0; i < 3; i++) {
        location.e[i] = played(solve, CURVE_LOCATION + i, frame, IR_ZERO);
        numbers.v.e[i] = played(solve, CURVE_ROTATION + i, frame, IR_ZERO);
        scale.e[i] = played(solve, CURVE_SCALE + i, frame, IR_ONE);
    }
    Transform keyed = rotation_of_numbers(ir, mode, numbers);
    keyed.origin = location;
    return mixed_transform(ir, owner, transform_scaled(ir, keyed, scale), (Mix)set[MIX_MODE].choice);
}

const ConstraintType constraint_action = {
    .spec = {.type = "ACTION", .may_take_target = true, SETTINGS(settings)},
    .apply = apply,
};
