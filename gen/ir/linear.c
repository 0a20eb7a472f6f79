// Sums and products. Constant factors and signs move outward, where they merge or cancel, and operands
// take one order, so that a - b and b - a share a node.
#include <float.h>
#include <math.h>

#include "ir/node.h"

enum { MAX_EXPANSION_DEPTH = 4 };

// What is left when terms cancel, relative to their size: rounding in double, and in Blender's floats.
static const double DOUBLE_NOISE = 2 * DBL_EPSILON, FLOAT_NOISE = 1e-7;

static const double ABSURD_INPUT = 1e300;

// Whether a factor made by merging two others still means the same in float.
static bool is_ordinary(double factor) {
    return fabs(factor) > 1e-30 && fabs(factor) < 1e30;
}

IrValue ir_scale(Ir *ir, double factor, IrValue a) {
    double inner;
    IrValue base = ir_split_factor(ir, a, &inner);
    if (base == IR_ONE) return ir_const(ir, factor * inner);
    if (factor == 0) return IR_ZERO;
    if (ir_reassociates(ir) && is_ordinary(factor * inner)) {
        a = base;
        factor *= inner;
        if (fabs(fabs(factor) - 1) <= DOUBLE_NOISE) factor = copysign(1, factor);
    }
    return factor == 1 ? a : ir_node(ir, OP_MUL, ir_const(ir, factor), a, 0);
}

IrValue ir_neg(Ir *ir, IrValue a) {
    return ir_scale(ir, -1, a);
}

static IrValue commutative(Ir *ir, IrOp op, IrValue a, IrValue b) {
    bool swap = ir_is_const(ir, b, NULL) || (!ir_is_const(ir, a, NULL) && b < a);
    return ir_node(ir, op, swap ? b : a, swap ? a : b, 0);
}

IrValue ir_mul(Ir *ir, IrValue a, IrValue b) {
    double factor_a, factor_b;
    IrValue base_a = ir_split_factor(ir, a, &factor_a), base_b = ir_split_factor(ir, b, &factor_b);
    if (base_a == IR_ONE) return ir_scale(ir, factor_a, b);
    if (base_b == IR_ONE) return ir_scale(ir, factor_b, a);
    if (!ir_reassociates(ir) || !is_ordinary(factor_a * factor_b)) return commutative(ir, OP_MUL, a, b);
    return ir_scale(ir, factor_a * factor_b, commutative(ir, OP_MUL, base_a, base_b));
}

IrValue ir_whole_product(Ir *ir, IrValue a, IrValue b) {
    double factor;
    IrValue base = ir_split_factor(ir, a, &factor);
    if (base == IR_ONE || ir_is_const(ir, b, NULL)) return ir_mul(ir, a, b);
    return ir_scale(ir, copysign(1, factor), commutative(ir, OP_MUL, ir_scale(ir, fabs(factor), base), b));
}

IrValue ir_div(Ir *ir, IrValue a, IrValue b) {
    double factor_a, factor_b;
    IrValue base_a = ir_split_factor(ir, a, &factor_a), base_b = ir_split_factor(ir, b, &factor_b);
    if (b == IR_ONE || a == IR_ZERO) return a;
    if (!ir_reassociates(ir) || !is_ordinary(factor_a / factor_b)) return ir_node(ir, OP_DIV, a, b, 0);
    if (base_b == IR_ONE) return ir_scale(ir, factor_a / factor_b, base_a);
    if (base_a == base_b) return ir_const(ir, factor_a / factor_b);
    return ir_scale(ir, factor_a / factor_b, ir_node(ir, OP_DIV, base_a, base_b, 0));
}

// Adds factor * value to the sum, opening inner sums to `depth`. False if the terms do not fit.
static bool collect(const Ir *ir, IrLinear *sum, double factor, IrValue value, int depth) {
    double inner;
    IrValue base = ir_split_factor(ir, value, &inner);
    factor *= inner;
    if (factor == 0) return true;
    const IrNode *node = &ir->nodes[base];
    if (depth > 0 && (node->op == OP_ADD || node->op == OP_SUB))
        return collect(ir, sum, factor, node->args[0], depth - 1) &&
               collect(ir, sum, node->op == OP_ADD ? factor : -factor, node->args[1], depth - 1);
    if (depth > 0 && base != value && node->op == OP_MUL) return collect(ir, sum, factor, base, depth - 1);

    size_t at = 0;
    while (at < sum->count && sum->terms[at].base < base)
        at++;
    if (at == sum->count || sum->terms[at].base != base) {
        if (sum->count == IR_MAX_TERMS) return false;
        for (size_t i = sum->count++; i > at; i--)
            sum->terms[i] = sum->terms[i - 1];
        sum->terms[at] = (struct IrTerm){.base = base};
    }
    sum->terms[at].factor += factor;
    sum->terms[at].weight += fabs(factor);
    return true;
}

static bool collect_all(const Ir *ir, IrLinear *sum, const IrValue *values, size_t count, int depth,
                        double noise) {
    sum->count = 0;
    for (size_t i = 0; i < count; i++)
        if (!collect(ir, sum, 1, values[i], depth)) return false;
    size_t kept = 0;
    for (size_t i = 0; i < sum->count; i++) {
        const struct IrTerm *term = &sum->terms[i];
        if (!isfinite(term->factor) || fabs(term->factor) > term->weight * noise) sum->terms[kept++] = *term;
    }
    sum->count = kept;
    return true;
}

IrLinear ir_linear(const Ir *ir, IrValue value) {
    IrLinear sum;
    if (!collect_all(ir, &sum, &value, 1, 2 * MAX_EXPANSION_DEPTH, 0)) collect_all(ir, &sum, &value, 1, 0, 0);
    return sum;
}

double ir_offset(const Ir *ir, IrValue value) {
    IrLinear sum = ir_linear(ir, value);
    return sum.count > 0 && sum.terms[0].base == IR_ONE ? sum.terms[0].factor : 0;
}

// A bound on a weighted sum of finite values, for inputs that are not absurd. Otherwise infinite.
static double linear_bound(const Ir *ir, IrValue value, int depth) {
    const IrNode *node = &ir->nodes[value];
    double factor, size = ir_magnitude(ir, value);
    IrValue base = ir_split_factor(ir, value, &factor);
    if (base == IR_ONE) return fabs(factor);
    if (base != value && depth > 0) return fabs(factor) * linear_bound(ir, base, depth - 1);
    if ((node->op == OP_ADD || node->op == OP_SUB) && depth > 0)
        return linear_bound(ir, node->args[0], depth - 1) + linear_bound(ir, node->args[1], depth - 1);
    if (!ir_is_finite(ir, value)) return INFINITY;
    return node->op == OP_FINITE ? size : fmin(size, ABSURD_INPUT);
}

bool ir_is_linear(const Ir *ir, IrValue value) {
    return isfinite(linear_bound(ir, value, 3 * MAX_EXPANSION_DEPTH));
}

IrValue ir_split_affine(const Ir *ir, IrValue value, double *gain, double *offset) {
    IrLinear sum = ir_linear(ir, value);
    bool has_offset = sum.count > 0 && sum.terms[0].base == IR_ONE;
    *offset = 0;
    if (sum.count != 1U + has_offset) return ir_split_factor(ir, value, gain);
    if (has_offset) *offset = sum.terms[0].factor;
    *gain = sum.terms[has_offset].factor;
    return sum.terms[has_offset].base;
}

static IrValue add_or_subtract(Ir *ir, IrValue a, IrValue b, bool add) {
    return add ? commutative(ir, OP_ADD, a, b) : ir_node(ir, OP_SUB, a, b, 0);
}

// Takes out of the sum the terms whose factor has the size of that at `first`; returns them over that factor.
static IrValue take_group(Ir *ir, IrLinear *sum, size_t first) {
    IrValue group = sum->terms[first].base;
    double factor = sum->terms[first].factor;
    for (size_t i = first + 1; i < sum->count; i++) {
        struct IrTerm *term = &sum->terms[i];
        if (fabs(fabs(term->factor) - fabs(factor)) > fabs(factor) * DOUBLE_NOISE || !isfinite(factor))
            continue;
        group = add_or_subtract(ir, group, term->base, (term->factor > 0) == (factor > 0));
        term->factor = 0;
    }
    return group;
}

static IrValue build(Ir *ir, IrLinear *sum) {
    bool has_offset = sum->count > 0 && sum->terms[0].base == IR_ONE;
    double offset = has_offset ? sum->terms[0].factor : 0;
    if (sum->count == has_offset) return ir_const(ir, offset);

    // the oldest term is made positive; the constant comes last, so that sums which differ by it share
    double lead = sum->terms[has_offset].factor, sign = copysign(1, lead);
    IrValue total = ir_scale(ir, fabs(lead), take_group(ir, sum, has_offset));
    for (size_t i = has_offset + 1U; i < sum->count; i++) {
        double factor = sum->terms[i].factor * sign;
        if (factor == 0) continue;
        total = add_or_subtract(ir, total, ir_scale(ir, fabs(factor), take_group(ir, sum, i)), factor > 0);
    }
    if (has_offset) total = commutative(ir, OP_ADD, ir_const(ir, offset * sign), total);
    return ir_scale(ir, sign, total);
}

static size_t varying_count(const IrLinear *sum) {
    return sum->count - (sum->count > 0 && sum->terms[0].base == IR_ONE);
}

static IrValue sum_of(Ir *ir, const IrValue *values, size_t count, double noise) {
    IrLinear plain, opened;
    if (!ir_reassociates(ir) || !collect_all(ir, &plain, values, count, 0, noise)) {
        IrValue total = IR_ZERO;
        for (size_t i = 0; i < count; i++)
            if (values[i] != IR_ZERO)
                total = total == IR_ZERO ? values[i] : commutative(ir, OP_ADD, total, values[i]);
        return total;
    }

    // open inner sums as far as that adds no varying terms
    size_t varying = varying_count(&plain);
    for (int depth = MAX_EXPANSION_DEPTH; depth > 0 && plain.count > 1; depth /= 2)
        if (collect_all(ir, &opened, values, count, depth, noise) && varying_count(&opened) <= varying)
            return build(ir, &opened);
    return build(ir, &plain);
}

IrValue ir_sum(Ir *ir, const IrValue *terms, size_t count) {
    return sum_of(ir, terms, count, FLOAT_NOISE);
}

IrValue ir_add(Ir *ir, IrValue a, IrValue b) {
    if (ir_is_const(ir, a, NULL) && ir_is_const(ir, b, NULL)) return ir_node(ir, OP_ADD, a, b, 0);
    return sum_of(ir, (IrValue[]){a, b}, 2, DOUBLE_NOISE);
}

IrValue ir_sub(Ir *ir, IrValue a, IrValue b) {
    if (!ir_reassociates(ir) && !ir_is_const(ir, b, NULL)) return ir_node(ir, OP_SUB, a, b, 0);
    return ir_add(ir, a, ir_neg(ir, b));
}
