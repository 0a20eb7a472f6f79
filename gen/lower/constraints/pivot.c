// The owner's head swings about a point, by the owner's own rotation.
#include "geometry/decompose.h"
#include "lower/constraints/constraint.h"
#include "lower/pose/angles.h"

enum { ROTATION_RANGE, USE_RELATIVE_LOCATION, OFFSET_X };
enum { ALWAYS_ACTIVE, NEGATIVE_X, POSITIVE_X = NEGATIVE_X + 3 };

static const char *const ranges[] = {"ALWAYS_ACTIVE", "NX", "NY", "NZ", "X", "Y", "Z", NULL};
static const SettingSpec settings[] = {
    {"rotation_range", SETTING_CHOICE, NEGATIVE_X, ranges},
    {"use_relative_location", SETTING_FLAG, 1, NULL},
    PER_AXIS("offset_", "", SETTING_VALUE, 0),
};

// From the pivot to the head.
static Vec3 lever(const Solve *solve, Vec3 head) {
    Vec3 pivot = {0};
    if (solve->constraint->target)
        pivot = solve_target_point(solve);
    else if (solve->constraint->settings[USE_RELATIVE_LOCATION].flag)
        pivot = head;
    Vec3 arm = vec_sub(solve->ir, head, pivot);
    for (int i = 0; i < 3; i++)
        arm.e[i] = ir_sub(solve->ir, arm.e[i], solve_value(solve, OFFSET_X + i));
    return arm;
}

static IrValue is_active(const Solve *solve, Transform owner) {
    int range = solve->constraint->settings[ROTATION_RANGE].choice;
    if (range == ALWAYS_ACTIVE) return IR_TRUE;
    Vec3 angles = euler_angles(solve->lowering, owner, euler_order_of(solve->lowering, solve->bone));
    IrValue angle = angles.e[(range - NEGATIVE_X) % 3];
    return range < POSITIVE_X ? ir_less_equal(solve->ir, angle, IR_ZERO)
                              : ir_less_equal(solve->ir, IR_ZERO, angle);
}

static Transform apply(const Solve *solve, Transform owner) {
    Ir *ir = solve->ir;
    Transform turn = transform_normalised(ir, owner);
    Vec3 arm = lever(solve, owner.origin);
    if (!transform_is_rigid(ir,
                            turn)) { // the part along the axis stays, though shear or a mirror would move it
        Vec3 axis = vec_unit(ir, rotation_quaternion(solve->lowering, turn).v, (Vec3){0});
        arm = vec_sub(ir, arm, vec_scale(ir, vec_dot(ir, arm, axis), axis));
    }
    Vec3 moved = vec_add(ir, owner.origin, vec_sub(ir, transform_vector(ir, turn, arm), arm));
    owner.origin = vec_select(ir, is_active(solve, owner), moved, owner.origin);
    return owner;
}

const ConstraintType constraint_pivot = {
    .spec = {.type = "PIVOT", .may_take_target = true, SETTINGS(settings)},
    .apply = apply,
};
