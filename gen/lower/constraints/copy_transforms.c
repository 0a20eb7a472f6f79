#include "geometry/decompose.h"
#include "lower/constraints/constraint.h"
#include "lower/constraints/mix.h"

enum { REMOVE_TARGET_SHEAR, MIX_MODE };

static const SettingSpec settings[] = {
    {"remove_target_shear", SETTING_FLAG, 0, NULL},
    {"mix_mode", SETTING_CHOICE, MIX_REPLACE, MIX_MODES},
};

static bool replaces(const Solve *solve) {
    return solve->constraint->settings[MIX_MODE].choice == MIX_REPLACE;
}

static Transform apply(const Solve *solve, Transform owner) {
    Ir *ir = solve->ir;
    const Setting *set = solve->constraint->settings;
    Transform target = solve_target_segment(solve);
    if (set[REMOVE_TARGET_SHEAR].flag) target = transform_unsheared(ir, target);
    return mixed_transform(ir, owner, target, (Mix)set[MIX_MODE].choice);
}

const ConstraintType constraint_copy_transforms = {
    .spec = {.type = "COPY_TRANSFORMS", .needs_target = true, SETTINGS(settings)},
    .apply = apply,
    .ignores_world_axes = replaces,
};
