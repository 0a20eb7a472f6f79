#include "lower/constraints/constraint.h"

enum { FLOOR_LOCATION, USE_ROTATION, OFFSET };

static const char *const sides[] = {"FLOOR_X",          "FLOOR_Y",          "FLOOR_Z", "FLOOR_NEGATIVE_X",
                                    "FLOOR_NEGATIVE_Y", "FLOOR_NEGATIVE_Z", NULL};
static const SettingSpec settings[] = {
    {"floor_location", SETTING_CHOICE, 2, sides},
    {"use_rotation", SETTING_FLAG, 0, NULL},
    {"offset", SETTING_VALUE, 0, NULL},
};

static bool uses_rotation(const Solve *solve) {
    return solve->constraint->settings[USE_ROTATION].flag;
}

// The floor lies across one axis of the target's frame, whose scale counts in the offset, or of the space.
static Transform apply(const Solve *solve, Transform owner) {
    Ir *ir = solve->ir;
    int side = solve->constraint->settings[FLOOR_LOCATION].choice, axis = side % 3;
    Transform floor = TRANSFORM_IDENTITY;
    if (uses_rotation(solve))
        floor = solve_target(solve);
    else
        floor.origin = solve_target_point(solve);
    IrValue height = transform_point(ir, transform_inverse(ir, floor), owner.origin).e[axis];
    IrValue depth = ir_sub(ir, solve_value(solve, OFFSET), height);
    Vec3 lift = {0};
    lift.e[axis] = (side < 3 ? ir_max : ir_min)(ir, depth, IR_ZERO);
    owner.origin = vec_add(ir, owner.origin, transform_vector(ir, floor, lift));
    return owner;
}

const ConstraintType constraint_floor = {
    .spec = {.type = "FLOOR", .needs_target = true, SETTINGS(settings)},
    .apply = apply,
    .ignores_world_axes = uses_rotation,
};
