#include "geometry/decompose.h"
#include "lower/constraints/constraint.h"

enum { TRACK_AXIS, UP_AXIS, USE_TARGET_Z };

static const char *const up_axes[] = {"UP_X", "UP_Y", "UP_Z", NULL};
static const SettingSpec settings[] = {
    {"track_axis", SETTING_CHOICE, 5, TRACK_AXES},
    {"up_axis", SETTING_CHOICE, 1, up_axes},
    {"use_target_z", SETTING_FLAG, 0, NULL},
};

// From the frame that aims X along `ahead` and leans Z toward `up`.
static Quat looking(Ir *ir, Vec3 ahead, Vec3 up) {
    const Vec3 *axis = MAT3_IDENTITY.axis;
    Vec3 fallback = vec_unit(ir, vec_cross(ir, axis[1], ahead), axis[0]);
    Vec3 side = vec_unit(ir, vec_cross(ir, up, ahead), fallback);
    return quat_from_mat(ir, (Mat3){{ahead, side, vec_cross(ir, ahead, side)}});
}

// The same for an up of +Z: a heading and then a pitch, which is cheaper and keeps its zeros.
static Quat looking_level(Ir *ir, Vec3 to) {
    const Vec3 *axis = MAT3_IDENTITY.axis;
    IrValue reach = vec_length(ir, (Vec3){{to.e[0], to.e[1], IR_ZERO}});
    IrValue is_upright = ir_less(ir, reach, ir_const(ir, 1e-15));

    // straight up or down, or at no distance, the up axis lies along +Y
    IrValue minus_one = ir_const(ir, -1);
    IrValue rise = ir_select(ir, ir_and(ir, is_upright, ir_equal(ir, to.e[2], IR_ZERO)), minus_one, to.e[2]);
    IrValue sideways = ir_select(ir, ir_less(ir, rise, IR_ZERO), IR_ONE, minus_one);
    Quat heading =
        quat_about(ir, axis[2], ir_atan2(ir, ir_select(ir, is_upright, sideways, to.e[1]), to.e[0]));
    return quat_mul(ir, heading, quat_about(ir, axis[1], ir_neg(ir, ir_atan2(ir, rise, reach))));
}

static Transform apply(const Solve *solve, Transform owner) {
    Ir *ir = solve->ir;
    const Setting *set = solve->constraint->settings;
    const Vec3 *axis = MAT3_IDENTITY.axis;
    int track = set[TRACK_AXIS].choice % 3, up = set[UP_AXIS].choice;
    if (track == up) return owner;

    Vec3 to = vec_sub(ir, solve_target_point(solve), owner.origin);
    Quat look = looking_level(ir, to);
    Vec3 upward = axis[2];
    if (set[USE_TARGET_Z].flag) {
        Vec3 ahead = vec_unit(ir, to, vec_neg(ir, axis[2]));
        upward = transform_unit_axis(ir, solve_target(solve), 2);
        look = looking(ir, ahead, upward);
    }

    // the owner's axes in that frame
    Mat3 renaming;
    int third = 3 - track - up;
    renaming.axis[track] = set[TRACK_AXIS].choice < 3 ? axis[0] : vec_neg(ir, axis[0]);
    renaming.axis[up] = axis[2];
    renaming.axis[third] = vec_cross(ir, renaming.axis[(third + 1) % 3], renaming.axis[(third + 2) % 3]);
    Transform rotation = transform_turned(ir, look, transform_of_mat(renaming));
    solve_records_pivoted_aim(solve, upward, to);
    return transform_scaled(ir, transform_at(owner, rotation), transform_sizes(ir, owner));
}

const ConstraintType constraint_track_to = {
    .spec = {.type = "TRACK_TO", .needs_target = true, SETTINGS(settings)},
    .apply = apply,
    .keeps_head = true,
    .holds = holds_facing,
};
