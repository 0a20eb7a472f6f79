#include "geometry/decompose.h"
#include "lower/constraints/constraint.h"

enum { USE_X, POWER = USE_X + 3, MAKE_UNIFORM, USE_OFFSET, USE_ADD };

static const SettingSpec settings[] = {
    PER_AXIS("use_", "", SETTING_FLAG, 1),       {"power", SETTING_VALUE, 1, NULL},
    {"use_make_uniform", SETTING_FLAG, 0, NULL}, {"use_offset", SETTING_FLAG, 0, NULL},
    {"use_add", SETTING_FLAG, 0, NULL},
};

// The one size that changes the volume as much as the target's chosen axes do.
static IrValue uniform_size(Ir *ir, const Setting *set, Transform target) {
    if (set[USE_X].flag && set[USE_X + 1].flag && set[USE_X + 2].flag)
        return cube_root(ir, ir_abs(ir, transform_volume(ir, target)));
    Vec3 sizes = transform_sizes(ir, target);
    IrValue volume = IR_ONE;
    for (int axis = 0; axis < 3; axis++)
        if (set[USE_X + axis].flag) volume = ir_mul(ir, volume, sizes.e[axis]);
    return cube_root(ir, volume);
}

static Transform apply(const Solve *solve, Transform owner) {
    Ir *ir = solve->ir;
    const Setting *set = solve->constraint->settings;
    Transform target = solve_target(solve);
    bool is_uniform = set[MAKE_UNIFORM].flag;
    Vec3 copied = is_uniform ? vec_all(uniform_size(ir, set, target)) : transform_sizes(ir, target);
    Vec3 sizes = transform_sizes(ir, owner);
    for (int axis = 0; axis < 3; axis++) {
        if (!is_uniform && !set[USE_X + axis].flag) continue;
        IrValue size = ir_pow(ir, copied.e[axis], solve_value(solve, POWER)), own = sizes.e[axis];
        size = ir_min(ir, size, ir_const(ir, LARGEST_SCALE));
        if (set[USE_OFFSET].flag)
            size = set[USE_ADD].flag ? ir_add(ir, size, ir_sub(ir, own, IR_ONE)) : ir_mul(ir, size, own);
        sizes.e[axis] = size;
    }
    return transform_resized(ir, owner, sizes);
}

const ConstraintType constraint_copy_scale = {
    .spec = {.type = "COPY_SCALE", .needs_target = true, SETTINGS(settings)},
    .apply = apply,
    .ignores_world_axes = always,
    .keeps_head = true,
};
