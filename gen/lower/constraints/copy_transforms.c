#include "geometry/decompose.h"
#include "lower/constraints/constraint.h"

enum { REMOVE_TARGET_SHEAR, MIX_MODE };
enum { REPLACE, BEFORE_FULL, BEFORE, BEFORE_SPLIT, AFTER_FULL, AFTER, AFTER_SPLIT };

static const char *const mix_modes[] = {"REPLACE",    "BEFORE_FULL", "BEFORE",      "BEFORE_SPLIT",
                                        "AFTER_FULL", "AFTER",       "AFTER_SPLIT", NULL};
static const SettingSpec settings[] = {
    {"remove_target_shear", SETTING_FLAG, 0, NULL},
    {"mix_mode", SETTING_CHOICE, REPLACE, mix_modes},
};

static bool replaces(const Solve *solve) {
    return solve->constraint->settings[MIX_MODE].choice == REPLACE;
}

static Transform apply(const Solve *solve, Transform owner) {
    Ir *ir = solve->ir;
    const Setting *set = solve->constraint->settings;
    int mix = set[MIX_MODE].choice;
    Transform target = solve_target(solve);
    if (set[REMOVE_TARGET_SHEAR].flag) target = transform_unsheared(ir, target);
    if (mix == REPLACE) return target;

    Transform outer = mix < AFTER_FULL ? target : owner, inner = mix < AFTER_FULL ? owner : target;
    Transform product = transform_mul(ir, outer, inner);
    if (mix == BEFORE_FULL || mix == AFTER_FULL) return product;
    if (mix == BEFORE_SPLIT || mix == AFTER_SPLIT) product.origin = vec_add(ir, outer.origin, inner.origin);

    // rotations and scales combine apart, which makes no shear
    Decomposition first = transform_decompose(ir, outer), second = transform_decompose(ir, inner);
    Transform rotation = transform_at(product, transform_mul(ir, first.rotation, second.rotation));
    return transform_scaled(ir, rotation, vec_product(ir, first.scale, second.scale));
}

const ConstraintType constraint_copy_transforms = {
    .spec = {.type = "COPY_TRANSFORMS", .needs_target = true, SETTINGS(settings)},
    .apply = apply,
    .ignores_world_axes = replaces,
};
