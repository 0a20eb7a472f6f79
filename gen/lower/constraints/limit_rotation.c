#include "geometry/decompose.h"
#include "lower/constraints/constraint.h"
#include "lower/pose/angles.h"

enum { USE_LIMIT_X, MIN_X = 3, MAX_X = 6, EULER_ORDER = 9, LEGACY };

static const SettingSpec settings[] = {
    PER_AXIS("use_limit_", "", SETTING_FLAG, 0),    PER_AXIS("min_", "", SETTING_VALUE, 0),
    PER_AXIS("max_", "", SETTING_VALUE, 0),         {"euler_order", SETTING_CHOICE, 0, EULER_ORDERS},
    {"use_legacy_behavior", SETTING_FLAG, 1, NULL},
};

// An angle outside the arc goes to the end that is nearer on the circle. Crossed limits give `low`.
static IrValue held_on_arc(Ir *ir, IrValue angle, IrValue low, IrValue high) {
    IrValue reach = ir_max(ir, ir_scale(ir, 0.5, ir_sub(ir, high, low)), IR_ZERO);
    IrValue middle = ir_add(ir, low, reach), offset = principal_angle(ir, ir_sub(ir, angle, middle));
    return ir_add(ir, middle, ir_min(ir, ir_max(ir, offset, ir_neg(ir, reach)), reach));
}

// As plain numbers. Where the limits cross, `high` wins, but from 4.2 only over angles above it.
static IrValue held_between(const Solve *solve, IrValue angle, IrValue low, IrValue high) {
    Ir *ir = solve->ir;
    IrValue held = ir_min(ir, ir_max(ir, angle, low), high);
    if (!is_blender_from(solve->lowering->rig, 4, 2)) return held;
    IrValue crossed = ir_less(ir, high, low);
    return ir_select(ir, ir_and(ir, crossed, ir_less_equal(ir, angle, high)), low, held);
}

static Transform apply(const Solve *solve, Transform owner) {
    Ir *ir = solve->ir;
    const Setting *set = solve->constraint->settings;
    owner = transform_unsheared(ir, owner);
    if (!set[USE_LIMIT_X].flag && !set[USE_LIMIT_X + 1].flag && !set[USE_LIMIT_X + 2].flag) return owner;

    RotationMode order = chosen_mode(solve->lowering, solve->bone, set[EULER_ORDER].choice);
    Vec3 angles = euler_angles(solve->lowering, owner, order);
    for (int i = 0; i < 3; i++) {
        if (!set[USE_LIMIT_X + i].flag) continue;
        IrValue low = solve_value(solve, MIN_X + i), high = solve_value(solve, MAX_X + i);
        angles.e[i] = set[LEGACY].flag ? held_between(solve, angles.e[i], low, high)
                                       : held_on_arc(ir, angles.e[i], low, high);
    }
    Transform rotation = transform_at(owner, transform_of_euler(ir, angles, order));
    return transform_scaled(ir, rotation, transform_sizes(ir, owner));
}

const ConstraintType constraint_limit_rotation = {
    .spec = {.type = "LIMIT_ROTATION", .angle_mark = "", SETTINGS(settings)},
    .apply = apply,
    .keeps_head = true,
};
