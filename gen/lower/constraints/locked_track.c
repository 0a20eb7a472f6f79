#include "geometry/decompose.h"
#include "lower/constraints/aiming.h"
#include "lower/constraints/constraint.h"

enum { TRACK_AXIS, LOCK_AXIS };

static const char *const lock_axes[] = {"LOCK_X", "LOCK_Y", "LOCK_Z", NULL};
static const SettingSpec settings[] = {
    {"track_axis", SETTING_CHOICE, 1, TRACK_AXES},
    {"lock_axis", SETTING_CHOICE, 2, lock_axes},
};

static Transform apply(const Solve *solve, Transform owner) {
    Ir *ir = solve->ir;
    const Setting *set = solve->constraint->settings;
    int track = set[TRACK_AXIS].choice % 3, lock = set[LOCK_AXIS].choice;
    if (track == lock) return owner;

    Vec3 to = vec_sub(ir, solve_target_point(solve), owner.origin);
    Transform frame = transform_orientation_keeping(ir, owner, lock);
    Vec3 ahead = MAT3_IDENTITY.axis[track];
    if (set[TRACK_AXIS].choice >= 3) ahead = vec_neg(ir, ahead);
    solve_records_pivoted_aim(solve, transform_vector(ir, frame, MAT3_IDENTITY.axis[lock]), to);
    Vec3 sizes = transform_sizes(ir, owner);
    return transform_scaled(ir, transform_swivelled(ir, frame, lock, ahead, to), sizes);
}

const ConstraintType constraint_locked_track = {
    .spec = {.type = "LOCKED_TRACK", .needs_target = true, SETTINGS(settings)},
    .apply = apply,
    .ignores_world_axes = always,
    .keeps_head = true,
    .holds = holds_facing,
};
