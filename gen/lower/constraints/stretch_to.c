#include "geometry/decompose.h"
#include "lower/constraints/aiming.h"
#include "lower/constraints/bulge.h"

enum { VOLUME, KEEP_AXIS, REST_LENGTH, BULGE };
enum { VOLUME_XZX, VOLUME_X, VOLUME_Z, NO_VOLUME };
enum { PLANE_X, PLANE_Z, SWING_Y };

static const char *const volumes[] = {"VOLUME_XZX", "VOLUME_X", "VOLUME_Z", "NO_VOLUME", NULL};
static const char *const kept_axes[] = {"PLANE_X", "PLANE_Z", "SWING_Y", NULL};
static const SettingSpec settings[] = {
    {"volume", SETTING_CHOICE, VOLUME_XZX, volumes},
    {"keep_axis", SETTING_CHOICE, SWING_Y, kept_axes},
    {"rest_length", SETTING_VALUE, 0, NULL},
    BULGE_SETTINGS,
};

static Vec3 scale_for(const Solve *solve, IrValue distance) {
    Ir *ir = solve->ir;
    int volume = solve->constraint->settings[VOLUME].choice;
    IrValue rest_length = solve_value(solve, REST_LENGTH);
    if (rest_length == IR_ZERO)
        refuse(solve->lowering, solve->constraint->place,
               "Blender replaces an Original Length of 0 by the first that it sees; set rest_length");

    // never quite 0, so that the axis keeps its direction
    IrValue is_unset = ir_equal(ir, rest_length, IR_ZERO);
    IrValue stretch = ir_select(ir, is_unset, IR_ONE, ratio_or_zero(ir, distance, rest_length));
    stretch = ir_clamp(ir, stretch, 1 / LARGEST_LENGTH, LARGEST_SCALE);
    IrValue bulge = bulge_of(solve, BULGE, stretch),
            across = volume == VOLUME_XZX ? ir_sqrt(ir, bulge) : IR_ONE;
    return (Vec3){{volume == VOLUME_X ? bulge : across, stretch, volume == VOLUME_Z ? bulge : across}};
}

// Aims Y, and then turns about it until the kept axis is as near as it can be to where it was.
static Transform aimed_in_plane(Ir *ir, Transform owner, int kept, Vec3 to) {
    Transform frame = transform_orientation(ir, owner);
    frame = transform_swung(ir, frame, 1, transform_unit_axis(ir, frame, 1), to);
    Vec3 before = transform_unit_axis(ir, owner, kept);
    frame = transform_swivelled(ir, frame, 1, MAT3_IDENTITY.axis[kept], before);
    return transform_scaled(ir, frame, transform_sizes(ir, owner));
}

static Transform apply(const Solve *solve, Transform owner) {
    Ir *ir = solve->ir;
    int keep = solve->constraint->settings[KEEP_AXIS].choice;
    if (keep == SWING_Y) owner = transform_unsheared(ir, owner);
    Vec3 from = transform_unit_axis(ir, owner, 1), to = vec_sub(ir, solve_target_point(solve), owner.origin);
    solve_records_aim(solve, from, to);

    IrValue y_size = transform_sizes(ir, owner).e[1];
    IrValue distance = ratio_or_zero(ir, vec_length(ir, to), y_size);
    owner = keep == SWING_Y ? transform_swung(ir, owner, 1, from, to)
                            : aimed_in_plane(ir, owner, keep == PLANE_X ? 0 : 2, to);
    return transform_scaled(ir, owner, scale_for(solve, distance));
}

static Hold holds(const Constraint *constraint) {
    (void)constraint;
    return (Hold){HOLDS_AIM, 1};
}

const ConstraintType constraint_stretch_to = {
    .spec = {.type = "STRETCH_TO", .needs_target = true, SETTINGS(settings)},
    .apply = apply,
    .ignores_world_axes = always,
    .keeps_head = true,
    .holds = holds,
};
