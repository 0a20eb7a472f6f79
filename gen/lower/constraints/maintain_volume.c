#include "geometry/decompose.h"
#include "lower/constraints/constraint.h"

enum { FREE_AXIS, MODE, VOLUME };
enum { STRICT, UNIFORM, SINGLE_AXIS };

static const char *const axes[] = {"SAMEVOL_X", "SAMEVOL_Y", "SAMEVOL_Z", NULL};
static const char *const modes[] = {"STRICT", "UNIFORM", "SINGLE_AXIS", NULL};
static const SettingSpec settings[] = {
    {"free_axis", SETTING_CHOICE, 1, axes},
    {"mode", SETTING_CHOICE, STRICT, modes},
    {"volume", SETTING_VALUE, 1, NULL},
};

static Transform apply(const Solve *solve, Transform owner) {
    Ir *ir = solve->ir;
    const Setting *set = solve->constraint->settings;
    int free_axis = set[FREE_AXIS].choice, mode = set[MODE].choice;
    Vec3 sizes = transform_sizes(ir, owner);
    IrValue volume = sizes.e[free_axis];
    for (int i = 1; i < 3 && mode != SINGLE_AXIS; i++)
        volume = ir_mul(ir, volume, sizes.e[mode == STRICT ? (free_axis + i) % 3 : free_axis]);

    // an owner without volume stays as it is
    IrValue spread = ir_sqrt(ir, ratio_or_zero(ir, solve_value(solve, VOLUME), volume));
    spread = ir_min(ir, spread, ir_const(ir, LARGEST_SCALE));
    Vec3 factors = vec_all(ir_select(ir, ir_equal(ir, volume, IR_ZERO), IR_ONE, spread));
    factors.e[free_axis] = IR_ONE;
    return transform_scaled(ir, owner, factors);
}

const ConstraintType constraint_maintain_volume = {
    .spec = {.type = "MAINTAIN_VOLUME", SETTINGS(settings)},
    .apply = apply,
    .ignores_world_axes = always,
    .keeps_head = true,
};
