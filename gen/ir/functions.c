// Builders for limits, roots, powers and logic. Intervals remove whatever cannot act.
#include <math.h>

#include "ir/node.h"

static bool never_above(const Ir *ir, IrValue a, IrValue b) {
    IrRange first = ir_range(ir, a), second = ir_range(ir, b);
    return a == b || (ir->optimise && first.high <= second.low && !first.maybe_nan && !second.maybe_nan);
}

static IrValue extreme(Ir *ir, IrOp op, IrValue a, IrValue b) {
    if (never_above(ir, a, b)) return op == OP_MIN ? a : b;
    if (never_above(ir, b, a)) return op == OP_MIN ? b : a;
    if (ir_is_const(ir, a, NULL)) return ir_node(ir, op, b, a, 0);

    // one spelling for every clamp: the low bound first, and one bound of each sort
    IrNode inner = ir->nodes[a];
    if (ir->optimise && ir_is_const(ir, b, NULL) && ir_is_const(ir, inner.args[1], NULL)) {
        if (inner.op == op) return extreme(ir, op, inner.args[0], b);
        if (inner.op == OP_MIN)
            return ir_node(ir, OP_MIN, extreme(ir, op, inner.args[0], b), inner.args[1], 0);
    }
    return ir_node(ir, op, a, b, 0);
}

IrValue ir_min(Ir *ir, IrValue a, IrValue b) {
    return extreme(ir, OP_MIN, a, b);
}

IrValue ir_max(Ir *ir, IrValue a, IrValue b) {
    return extreme(ir, OP_MAX, a, b);
}

IrValue ir_clamp(Ir *ir, IrValue a, double low, double high) {
    IrValue raised = ir_max(ir, a, ir_const(ir, low));
    return ir_min(ir, raised, ir_const(ir, high));
}

IrValue ir_abs(Ir *ir, IrValue a) {
    if (never_above(ir, IR_ZERO, a)) return a;
    if (never_above(ir, a, IR_ZERO)) return ir_neg(ir, a);
    double factor;
    IrValue base = ir_split_factor(ir, a, &factor);
    return ir_scale(ir, fabs(factor), ir_node(ir, OP_ABS, base, 0, 0));
}

IrValue ir_sqrt(Ir *ir, IrValue a) {
    return ir_node(ir, OP_SQRT, ir_max(ir, a, IR_ZERO), 0, 0);
}

IrValue ir_inverse_root(Ir *ir, IrValue positive) {
    double factor;
    IrValue base = ir_split_factor(ir, positive, &factor);
    if (base == IR_ONE || factor < 0 || ir_range(ir, base).low <= 0)
        return ir_div(ir, IR_ONE, ir_sqrt(ir, positive));
    IrValue root = ir_sqrt(ir, base);
    return ir_node(ir, OP_DIV, ir_const(ir, 1 / sqrt(factor)), root, 0);
}

IrValue ir_floor(Ir *ir, IrValue a) {
    return ir->nodes[a].op == OP_FLOOR ? a : ir_node(ir, OP_FLOOR, a, 0, 0);
}

IrValue ir_exp(Ir *ir, IrValue a) {
    return ir_node(ir, OP_EXP, a, 0, 0);
}

IrValue ir_log(Ir *ir, IrValue a) {
    return ir_node(ir, OP_LOG, a, 0, 0);
}

static IrValue whole_power(Ir *ir, IrValue base, int exponent) {
    if (exponent == 0) return IR_ONE;
    IrValue half = whole_power(ir, base, exponent / 2), square = ir_mul(ir, half, half);
    return exponent % 2 ? ir_mul(ir, square, base) : square;
}

IrValue ir_pow(Ir *ir, IrValue a, IrValue b) {
    double exponent;
    if (ir->optimise && !ir_is_const(ir, a, NULL) && ir_is_const(ir, b, &exponent)) {
        if (exponent == 0.5) return ir_sqrt(ir, a);
        if (exponent == floor(exponent) && exponent >= 0 && exponent <= 16)
            return whole_power(ir, a, (int)exponent);
    }
    return ir_node(ir, OP_POW, a, b, 0);
}

IrValue ir_finite(Ir *ir, IrValue a) {
    return ir_is_finite(ir, a) ? a : ir_node(ir, OP_FINITE, a, 0, 0);
}

IrValue ir_less(Ir *ir, IrValue a, IrValue b) {
    return a == b ? IR_FALSE : ir_node(ir, OP_LESS, a, b, 0);
}

IrValue ir_less_equal(Ir *ir, IrValue a, IrValue b) {
    return a == b ? IR_TRUE : ir_node(ir, OP_LESS_EQUAL, a, b, 0);
}

IrValue ir_equal(Ir *ir, IrValue a, IrValue b) {
    if (a == b) return IR_TRUE;

    // a condition that was made a number, and is tested again
    IrNode node = ir->nodes[a];
    if (b == IR_ZERO && node.op == OP_SELECT && node.args[1] == IR_ONE && node.args[2] == IR_ZERO)
        return ir_not(ir, node.args[0]);
    return ir_node(ir, OP_EQUAL, a, b, 0);
}

IrValue ir_not(Ir *ir, IrValue condition) {
    const IrNode *node = &ir->nodes[condition];
    return node->op == OP_NOT ? node->args[0] : ir_node(ir, OP_NOT, condition, 0, 0);
}

static IrValue connective(Ir *ir, IrOp op, IrValue neutral, IrValue a, IrValue b) {
    if (a == neutral || a == b) return b;
    if (b == neutral) return a;
    if (ir_is_const(ir, a, NULL)) return a;
    if (ir_is_const(ir, b, NULL)) return b;
    return ir_node(ir, op, a < b ? a : b, a < b ? b : a, 0);
}

IrValue ir_and(Ir *ir, IrValue a, IrValue b) {
    return connective(ir, OP_AND, IR_TRUE, a, b);
}

IrValue ir_or(Ir *ir, IrValue a, IrValue b) {
    return connective(ir, OP_OR, IR_FALSE, a, b);
}

// Whether `value` is `x`, or x limited on the far side of `bound`: by a MAX below it, or a MIN above it.
static bool follows(const Ir *ir, IrValue value, IrValue x, IrOp limit, IrValue bound) {
    const IrNode *node = &ir->nodes[value];
    if (value == x) return true;
    if (node->op != limit || node->args[0] != x) return false;
    return limit == OP_MAX ? never_above(ir, node->args[1], bound) : never_above(ir, bound, node->args[1]);
}

IrValue ir_select(Ir *ir, IrValue condition, IrValue if_true, IrValue if_false) {
    if (condition == IR_TRUE || if_true == if_false) return if_true;
    if (condition == IR_FALSE) return if_false;
    IrNode test = ir->nodes[condition];
    if (test.op == OP_NOT) return ir_select(ir, test.args[0], if_false, if_true);

    // a clamp spelled with conditions
    if (ir->optimise && (test.op == OP_LESS || test.op == OP_LESS_EQUAL)) {
        IrValue lesser = test.args[0], greater = test.args[1];
        if ((if_true == lesser && follows(ir, if_false, greater, OP_MAX, lesser)) ||
            (if_false == greater && follows(ir, if_true, lesser, OP_MAX, greater)))
            return ir_min(ir, if_true, if_false);
        if ((if_true == greater && follows(ir, if_false, lesser, OP_MIN, greater)) ||
            (if_false == lesser && follows(ir, if_true, greater, OP_MIN, lesser)))
            return ir_max(ir, if_true, if_false);
    }
    return ir_node(ir, OP_SELECT, condition, if_true, if_false);
}
