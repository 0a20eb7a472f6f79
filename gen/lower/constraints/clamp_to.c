#include "geometry/decompose.h"
#include "lower/constraints/constraint.h"
#include "lower/paths/point.h"

enum { MAIN_AXIS, USE_CYCLIC, BOUND_BOX };
enum { CLAMPTO_AUTO, CLAMPTO_X };

static const char *const main_axes[] = {"CLAMPTO_AUTO", "CLAMPTO_X", "CLAMPTO_Y", "CLAMPTO_Z", NULL};
static const SettingSpec settings[] = {
    {"main_axis", SETTING_CHOICE, CLAMPTO_AUTO, main_axes},
    {"use_cyclic", SETTING_FLAG, 0, NULL},
    {"bound_box", SETTING_FRAME, 0, NULL}, // takes the unit cube to the curve's, in its own space
};

// A box's least corner and its size, along the axes of the space that it is in.
typedef struct {
    Vec3 low, size;
} Extent;

static Extent extent_of(Ir *ir, Transform box) {
    Mat3 edges = transform_linear(ir, box);
    Extent extent = {.low = box.origin};
    for (int i = 0; i < 9; i++) {
        IrValue run = edges.axis[i / 3].e[i % 3];
        extent.low.e[i % 3] = ir_add(ir, extent.low.e[i % 3], ir_min(ir, run, IR_ZERO));
        extent.size.e[i % 3] = ir_add(ir, extent.size.e[i % 3], ir_abs(ir, run));
    }
    return extent;
}

static IrValue is_longest(Ir *ir, Vec3 size, int axis) {
    return ir_less(ir, ir_max(ir, size.e[(axis + 1) % 3], size.e[(axis + 2) % 3]), size.e[axis]);
}

static IrValue fraction_along(const Solve *solve, Extent extent, Vec3 head) {
    Ir *ir = solve->ir;
    int axis = solve->constraint->settings[MAIN_AXIS].choice;
    Vec3 shares = vec_ratio(ir, vec_sub(ir, head, extent.low), extent.size);
    IrValue share = shares.e[axis == CLAMPTO_AUTO ? 0 : axis - CLAMPTO_X];
    for (int i = 1; i < 3 && axis == CLAMPTO_AUTO; i++)
        share = ir_select(ir, is_longest(ir, extent.size, i), shares.e[i], share);
    if (!solve->constraint->settings[USE_CYCLIC].flag) return ir_clamp(ir, share, 0, 1);
    IrValue is_at_end = ir_equal(ir, share, IR_ONE);
    return ir_select(ir, is_at_end, IR_ONE, ir_sub(ir, share, ir_floor(ir, share)));
}

// From 4.1, Blender compares the owner's place with the curve's box as if the curve stood at the origin.
static Transform apply(const Solve *solve, Transform owner) {
    Ir *ir = solve->ir;
    Lowering *lowering = solve->lowering;
    const Constraint *constraint = solve->constraint;
    if (constraint->path->control_count) {
        refuse(lowering, constraint->place,
               "Clamp To needs a path that keeps its shape, and hooks or drivers reshape \"%s\"; use Follow "
               "Path instead",
               constraint->path->name);
        return owner;
    }
    Pose target = read_target(lowering, constraint->target);
    Transform curve = pose_relative(ir, world_frame(lowering), target);
    Transform box = transform_const(ir, constraint->settings[BOUND_BOX].frame);
    if (!is_blender_from(lowering->rig, 4, 1)) box = transform_mul(ir, curve, box);
    IrValue fraction = fraction_along(solve, extent_of(ir, box), owner.origin);
    owner.origin =
        transform_point(ir, curve, path_spot(lowering, constraint->path, NULL, fraction, false).frame.origin);
    return owner;
}

const ConstraintType constraint_clamp_to = {
    .spec = {.type = "CLAMP_TO", .needs_target = true, .needs_path = true, SETTINGS(settings)},
    .apply = apply,
};
