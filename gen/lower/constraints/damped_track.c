#include "lower/constraints/aiming.h"
#include "lower/constraints/constraint.h"

enum { TRACK_AXIS };

static const SettingSpec settings[] = {{"track_axis", SETTING_CHOICE, 1, TRACK_AXES}};

static Transform apply(const Solve *solve, Transform owner) {
    Ir *ir = solve->ir;
    int choice = solve->constraint->settings[TRACK_AXIS].choice, axis = choice % 3;
    Vec3 from = transform_unit_axis(ir, owner, axis);
    if (choice >= 3) from = vec_neg(ir, from);
    Vec3 to = vec_sub(ir, solve_target_point(solve), owner.origin);
    solve_records_aim(solve, from, to);
    return transform_swung(ir, owner, axis, from, to);
}

static Hold holds(const Constraint *constraint) {
    return (Hold){HOLDS_AIM, constraint->settings[TRACK_AXIS].choice % 3};
}

const ConstraintType constraint_damped_track = {
    .spec = {.type = "DAMPED_TRACK", .needs_target = true, SETTINGS(settings)},
    .apply = apply,
    .ignores_world_axes = always,
    .keeps_head = true,
    .holds = holds,
};
