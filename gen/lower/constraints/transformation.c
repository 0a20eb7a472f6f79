#include "geometry/decompose.h"
#include "lower/constraints/constraint.h"
#include "lower/pose/angles.h"

enum { LOCATION, ROTATION, SCALE };
enum { REPLACE, ADD, BEFORE, AFTER, MULTIPLY = ADD };
enum { FROM_MIN, FROM_MAX, TO_MIN, TO_MAX, END_COUNT };
enum {
    MAP_FROM,
    MAP_TO,
    X_FROM,
    EXTRAPOLATE = X_FROM + 3,
    FROM_ROTATION_MODE,
    TO_EULER_ORDER,
    MIX_MODE,            // for location, rotation and scale
    ENDS = MIX_MODE + 3, // likewise, then by end, then by axis
};

static const char *const channels[] = {"LOCATION", "ROTATION", "SCALE", NULL};
static const char *const axes[] = {"X", "Y", "Z", NULL};
static const char *const location_mixes[] = {"REPLACE", "ADD", NULL};
static const char *const rotation_mixes[] = {"REPLACE", "ADD", "BEFORE", "AFTER", NULL};
static const char *const scale_mixes[] = {"REPLACE", "MULTIPLY", NULL};

#define END_SETTINGS(suffix, neutral)                                                                        \
    PER_AXIS("from_min_", suffix, SETTING_VALUE, neutral),                                                   \
        PER_AXIS("from_max_", suffix, SETTING_VALUE, neutral),                                               \
        PER_AXIS("to_min_", suffix, SETTING_VALUE, neutral),                                                 \
        PER_AXIS("to_max_", suffix, SETTING_VALUE, neutral)

static const SettingSpec settings[] = {
    {"map_from", SETTING_CHOICE, LOCATION, channels},
    {"map_to", SETTING_CHOICE, LOCATION, channels},
    {"map_to_x_from", SETTING_CHOICE, 0, axes},
    {"map_to_y_from", SETTING_CHOICE, 1, axes},
    {"map_to_z_from", SETTING_CHOICE, 2, axes},
    {"use_motion_extrapolate", SETTING_FLAG, 0, NULL},
    {"from_rotation_mode", SETTING_CHOICE, 0, ROTATION_READINGS},
    {"to_euler_order", SETTING_CHOICE, 0, EULER_ORDERS},
    {"mix_mode", SETTING_CHOICE, ADD, location_mixes},
    {"mix_mode_rot", SETTING_CHOICE, ADD, rotation_mixes},
    {"mix_mode_scale", SETTING_CHOICE, REPLACE, scale_mixes},
    END_SETTINGS("", 0),
    END_SETTINGS("_rot", 0),
    END_SETTINGS("_scale", 1),
};

static IrValue end_value(const Solve *solve, int end, int axis) {
    int channel = solve->constraint->settings[end < TO_MIN ? MAP_FROM : MAP_TO].choice;
    return solve_value(solve, ENDS + 3 * (END_COUNT * channel + end) + axis);
}

static Vec3 read_source(const Solve *solve) {
    const Setting *set = solve->constraint->settings;
    if (set[MAP_FROM].choice == LOCATION) return solve_target_point(solve);
    if (set[MAP_FROM].choice == SCALE) return transform_decompose(solve->ir, solve_target(solve)).scale;
    RotationMode mode = chosen_mode(solve->lowering, solve->bone, set[FROM_ROTATION_MODE].choice);
    return rotation_angles(solve->lowering, solve_target(solve), mode).v;
}

// How far through its range a source is. A reversed range that does not extrapolate is a step.
static IrValue progress(const Solve *solve, IrValue source, int axis) {
    Ir *ir = solve->ir;
    IrValue low = end_value(solve, FROM_MIN, axis), high = end_value(solve, FROM_MAX, axis);
    if (!solve->constraint->settings[EXTRAPOLATE].flag) {
        IrValue step = ir_select(ir, ir_less(ir, source, low), low, high);
        IrValue is_reversed = ir_less(ir, high, low);
        source = ir_select(ir, is_reversed, step, ir_min(ir, ir_max(ir, source, low), high));
    }
    IrValue span = ir_sub(ir, high, low);
    return ratio_or_zero(ir, ir_sub(ir, source, low), span);
}

static Transform with_rotation(const Solve *solve, Transform owner, Vec3 angles, int mix) {
    Ir *ir = solve->ir;
    int choice = solve->constraint->settings[TO_EULER_ORDER].choice;
    RotationMode order = chosen_mode(solve->lowering, solve->bone, choice);
    Decomposition own = transform_decompose(ir, owner);
    if (mix == ADD) angles = vec_add(ir, angles, euler_angles(solve->lowering, own.rotation, order));
    Transform rotation = transform_of_euler(ir, angles, order);
    if (mix == BEFORE) rotation = transform_mul(ir, rotation, own.rotation);
    if (mix == AFTER) rotation = transform_mul(ir, own.rotation, rotation);
    return transform_scaled(ir, transform_at(owner, rotation), own.scale);
}

static Transform apply(const Solve *solve, Transform owner) {
    Ir *ir = solve->ir;
    const Setting *set = solve->constraint->settings;
    Vec3 source = read_source(solve), mapped;
    for (int axis = 0; axis < 3; axis++) {
        int from = set[X_FROM + axis].choice;
        IrValue low = end_value(solve, TO_MIN, axis), high = end_value(solve, TO_MAX, axis);
        mapped.e[axis] = lerp(ir, low, high, progress(solve, source.e[from], from));
    }

    int channel = set[MAP_TO].choice, mix = set[MIX_MODE + channel].choice;
    if (channel == ROTATION) return with_rotation(solve, owner, mapped, mix);
    if (channel == SCALE)
        return transform_scaled(ir, mix == MULTIPLY ? owner : transform_decompose(ir, owner).rotation,
                                mapped);
    owner.origin = mix == ADD ? vec_add(ir, owner.origin, mapped) : mapped;
    return owner;
}

const ConstraintType constraint_transformation = {
    .spec = {.type = "TRANSFORM", .angle_mark = "_rot", .needs_target = true, SETTINGS(settings)},
    .apply = apply,
};
