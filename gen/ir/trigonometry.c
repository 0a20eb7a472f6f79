// Sines and cosines go through the half angle, which a quaternion needs anyway, and which has no quadrants.
#include <math.h>

#include "ir/node.h"
#include "rigc_math.h"

// Squares of values between these neither overflow nor vanish in float.
static const double SHORTEST = 1e-18, LONGEST = 1e18;

// The angle must lie within RIG_WIDE_LIMIT.
static IrValue polynomial(Ir *ir, IrOp op, IrValue angle) {
    double factor, size = ir_magnitude(ir, angle);
    IrValue base = ir_split_factor(ir, angle, &factor);
    IrTier tier = TIER_WIDE;
    if (ir->optimise && base != IR_ONE && size <= RIG_NARROW_LIMIT)
        tier = size <= RIG_SLIGHT_LIMIT ? TIER_SLIGHT : TIER_NARROW;

    // mirrored hinges share their work
    if (factor >= 0) return ir_numbered_node(ir, op, angle, tier);
    IrValue mirrored = ir_numbered_node(ir, op, ir_scale(ir, -factor, base), tier);
    return op == OP_SIN ? ir_neg(ir, mirrored) : mirrored;
}

// Half the direction of (x, y), from tan(a/2) = y / (r + x) = (r - x) / y; each form is exact on one side.
static IrHalfAngle half_direction(Ir *ir, IrValue y, IrValue x) {
    IrValue x_squared = ir_mul(ir, x, x);
    IrValue squared = ir_add(ir, x_squared, ir_mul(ir, y, y));
    IrValue tiny = ir_const(ir, SHORTEST * SHORTEST);
    if (ir_range(ir, squared).low <= SHORTEST) ir_refine_range(ir, squared);
    IrValue vanishes = ir_less(ir, squared, tiny), radius = ir_sqrt(ir, ir_max(ir, squared, tiny));

    IrValue behind = ir_less(ir, x, IR_ZERO), sum = ir_add(ir, radius, ir_abs(ir, x));
    IrValue scale = ir_inverse_root(ir, ir_scale(ir, 2, ir_mul(ir, radius, sum)));
    ir_hint(ir, radius, "radius");
    ir_hint(ir, scale, "normaliser");
    IrValue lesser = ir_assume(ir, ir_whole_product(ir, y, scale), -1, 1);
    IrValue greater = ir_assume(ir, ir_whole_product(ir, sum, scale), 0, 1);
    greater = ir_select(ir, vanishes, IR_ONE, greater);
    lesser = ir_select(ir, vanishes, IR_ZERO, lesser);
    behind = ir_and(ir, behind, ir_not(ir, vanishes));
    return (IrHalfAngle){ir_select(ir, behind, greater, lesser), ir_select(ir, behind, lesser, greater)};
}

// Whether the angle is plus or minus an atan2 that half_direction can take.
static bool is_direction(const Ir *ir, IrValue angle) {
    double factor;
    const IrNode *node = &ir->nodes[ir_split_factor(ir, angle, &factor)];
    return ir->optimise && fabs(factor) == 1 && node->op == OP_ATAN2 &&
           ir_magnitude(ir, node->args[0]) < LONGEST && ir_magnitude(ir, node->args[1]) < LONGEST;
}

IrHalfAngle ir_half_angle(Ir *ir, IrValue angle) {
    if (is_direction(ir, angle)) {
        double sign;
        IrNode direction = ir->nodes[ir_split_factor(ir, angle, &sign)];
        IrHalfAngle half = half_direction(ir, direction.args[0], direction.args[1]);
        ir_hint(ir, half.sin, "sin");
        ir_hint(ir, half.cos, "cos");
        return (IrHalfAngle){ir_scale(ir, sign, half.sin), half.cos};
    }
    IrValue half = ir_scale(ir, 0.5, ir_wrap_angle(ir, angle));
    IrValue sine = polynomial(ir, OP_SIN, half);
    return (IrHalfAngle){sine, polynomial(ir, OP_COS, half)};
}

static bool needs_half_angle(const Ir *ir, IrValue angle) {
    return ir_magnitude(ir, angle) > RIG_WIDE_LIMIT || is_direction(ir, angle);
}

IrValue ir_sin(Ir *ir, IrValue angle) {
    if (!needs_half_angle(ir, angle)) return polynomial(ir, OP_SIN, angle);
    IrHalfAngle half = ir_half_angle(ir, angle);
    return ir_assume(ir, ir_scale(ir, 2, ir_mul(ir, half.sin, half.cos)), -1, 1);
}

IrValue ir_cos(Ir *ir, IrValue angle) {
    if (!needs_half_angle(ir, angle)) return polynomial(ir, OP_COS, angle);
    IrHalfAngle half = ir_half_angle(ir, angle);
    return ir_sub(ir, IR_ONE, ir_scale(ir, 2, ir_mul(ir, half.sin, half.sin)));
}

IrValue ir_atan2(Ir *ir, IrValue y, IrValue x) {
    // the direction of an angle's own sine and cosine is that angle
    double sign;
    const IrNode *sine = &ir->nodes[ir_split_factor(ir, y, &sign)], *cosine = &ir->nodes[x];
    if (ir->optimise && fabs(sign) == 1 && sine->op == OP_SIN && cosine->op == OP_COS &&
        sine->args[0] == cosine->args[0])
        return ir_scale(ir, sign, sine->args[0]);

    // atan(a / b) needs no division where b is positive
    double factor;
    IrNode quotient = ir->nodes[ir_split_factor(ir, y, &factor)];
    if (ir->optimise && x == IR_ONE && quotient.op == OP_DIV) {
        IrRange divisor = ir_range(ir, quotient.args[1]);
        if (divisor.low > 0 || divisor.high < 0) {
            y = ir_scale(ir, copysign(1, divisor.low) * factor, quotient.args[0]);
            x = ir_abs(ir, quotient.args[1]);
        }
    }
    if (!ir_is_finite(ir, y)) y = ir_clamp(ir, y, -1e37, 1e37);
    if (!ir_is_finite(ir, x)) x = ir_clamp(ir, x, -1e37, 1e37);
    return ir_node(ir, OP_ATAN2, y, x, 0);
}

static IrValue other_leg(Ir *ir, IrValue leg) {
    IrValue below = ir_sub(ir, IR_ONE, leg);
    return ir_sqrt(ir, ir_mul(ir, below, ir_add(ir, IR_ONE, leg)));
}

IrValue ir_asin(Ir *ir, IrValue a) {
    a = ir_clamp(ir, a, -1, 1);
    return ir_atan2(ir, a, other_leg(ir, a));
}

IrValue ir_acos(Ir *ir, IrValue a) {
    a = ir_clamp(ir, a, -1, 1);
    return ir_atan2(ir, other_leg(ir, a), a);
}
