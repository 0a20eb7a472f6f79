// Products of sums of two square roots. A solved hinge has its half angle in that form, and its whole angle
// then needs only one root.
#include <math.h>

#include "ir/node.h"

// sign * sqrt(square), where the sign is 1 or -1.
typedef struct {
    IrValue sign, square;
} Root;

static bool is_sign(const Ir *ir, IrValue value) {
    const IrNode *node = &ir->nodes[value];
    double yes, no;
    return node->op == OP_SELECT && ir_is_const(ir, node->args[1], &yes) &&
           ir_is_const(ir, node->args[2], &no) && fabs(yes) == 1 && fabs(no) == 1;
}

static bool read_root(const Ir *ir, IrValue value, Root *root) {
    const IrNode *node = &ir->nodes[value];
    root->sign = IR_ONE;
    for (int i = 0; i < 2 && node->op == OP_MUL; i++) {
        if (!is_sign(ir, node->args[i])) continue;
        root->sign = node->args[i];
        node = &ir->nodes[node->args[1 - i]];
        break;
    }
    if (node->op != OP_SQRT) return false;
    root->square = node->args[0];

    // a guard against rounding alone would keep like terms apart
    const IrNode *guard = &ir->nodes[root->square];
    if (guard->op == OP_MAX && guard->args[1] == IR_ZERO && ir_range(ir, guard->args[0]).low > -1e-5)
        root->square = guard->args[0];
    return true;
}

// (c + u)(c - u) is c c - u u.
static IrValue product_of_squares(Ir *ir, IrValue a, IrValue b) {
    double gains[2], offsets[2];
    IrValue base = ir_split_affine(ir, a, &gains[0], &offsets[0]);
    if (ir_split_affine(ir, b, &gains[1], &offsets[1]) != base || gains[0] != -gains[1] ||
        offsets[0] != offsets[1])
        return ir_mul(ir, a, b);
    IrValue varying = ir_scale(ir, gains[0] * gains[1], ir_mul(ir, base, base));
    return ir_add(ir, varying, ir_const(ir, offsets[0] * offsets[1]));
}

bool ir_multiply_roots(Ir *ir, IrValue a, IrValue b, IrValue *product) {
    IrLinear x = ir_linear(ir, a), y = ir_linear(ir, b);
    Root roots[2];
    if (x.count != 2 || y.count != 2) return false;
    for (int i = 0; i < 2; i++)
        if (x.terms[i].base != y.terms[i].base || !read_root(ir, x.terms[i].base, &roots[i])) return false;

    IrValue terms[3], sign = ir_mul(ir, roots[0].sign, roots[1].sign);
    for (int i = 0; i < 2; i++)
        terms[i] = ir_scale(ir, x.terms[i].factor * y.terms[i].factor, roots[i].square);
    IrValue both = ir_mul(ir, sign, ir_sqrt(ir, product_of_squares(ir, roots[0].square, roots[1].square)));
    terms[2] =
        ir_scale(ir, x.terms[0].factor * y.terms[1].factor + x.terms[1].factor * y.terms[0].factor, both);
    *product = ir_sum(ir, terms, 3);
    return true;
}
