#include "geometry/decompose.h"
#include "lower/constraints/constraint.h"

enum { DISTANCE, LIMIT_MODE };
enum { INSIDE, OUTSIDE, ON_SURFACE };

static const char *const modes[] = {"LIMITDIST_INSIDE", "LIMITDIST_OUTSIDE", "LIMITDIST_ONSURFACE", NULL};
static const SettingSpec settings[] = {
    {"distance", SETTING_VALUE, 0, NULL},
    {"limit_mode", SETTING_CHOICE, INSIDE, modes},
};

static Transform apply(const Solve *solve, Transform owner) {
    Ir *ir = solve->ir;
    int mode = solve->constraint->settings[LIMIT_MODE].choice;
    IrValue limit = solve_value(solve, DISTANCE);
    if (limit == IR_ZERO)
        refuse(solve->lowering, solve->constraint->place,
               "Blender replaces a distance of 0 by the first that it sees; set a distance");

    Vec3 target = solve_target_point(solve), away = vec_sub(ir, owner.origin, target);
    IrValue distance = vec_length(ir, away), allowed = limit;
    if (mode == INSIDE) allowed = ir_min(ir, distance, limit);
    if (mode == OUTSIDE) allowed = ir_max(ir, distance, limit);
    allowed = ir_select(ir, ir_equal(ir, limit, IR_ZERO), distance, allowed);
    owner.origin = vec_add(ir, target, vec_scale(ir, allowed, vec_unit(ir, away, (Vec3){0})));
    return owner;
}

const ConstraintType constraint_limit_distance = {
    .spec = {.type = "LIMIT_DISTANCE", .needs_target = true, SETTINGS(settings)},
    .apply = apply,
    .ignores_world_axes = always,
};
