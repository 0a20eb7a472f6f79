#include "lower/constraints/constraint.h"

enum { USE_X, INVERT_X = USE_X + 3, USE_OFFSET = INVERT_X + 3 };

static const SettingSpec settings[] = {
    PER_AXIS("use_", "", SETTING_FLAG, 1),
    PER_AXIS("invert_", "", SETTING_FLAG, 0),
    {"use_offset", SETTING_FLAG, 0, NULL},
};

static Hold holds(const Constraint *constraint) {
    const Setting *set = constraint->settings;
    bool is_whole = !set[USE_OFFSET].flag;
    for (int axis = 0; axis < 3; axis++)
        is_whole &= set[USE_X + axis].flag && !set[INVERT_X + axis].flag;
    return (Hold){.kind = is_whole ? HOLDS_HEAD : HOLDS_NOTHING};
}

static bool copies_the_whole_point(const Solve *solve) {
    return holds(solve->constraint).kind == HOLDS_HEAD;
}

static Transform apply(const Solve *solve, Transform owner) {
    Ir *ir = solve->ir;
    const Setting *set = solve->constraint->settings;
    Vec3 target = solve_target_point(solve);
    for (int axis = 0; axis < 3; axis++) {
        if (!set[USE_X + axis].flag) continue;
        IrValue copied = set[INVERT_X + axis].flag ? ir_neg(ir, target.e[axis]) : target.e[axis];
        owner.origin.e[axis] = set[USE_OFFSET].flag ? ir_add(ir, copied, owner.origin.e[axis]) : copied;
    }
    return owner;
}

const ConstraintType constraint_copy_location = {
    .spec = {.type = "COPY_LOCATION", .needs_target = true, SETTINGS(settings)},
    .apply = apply,
    .ignores_world_axes = copies_the_whole_point,
    .holds = holds,
};
