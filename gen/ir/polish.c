// Building moves signs and factors outward in case they cancel. Where they did not, and nothing shares the
// value beneath, they are moved back into a constant or a subtraction, where they cost nothing.
#include <math.h>
#include <stdlib.h>

#include "ir/node.h"
#include "ir/passes.h"

enum { DEEPEST = 4 };

typedef struct {
    Ir *ir;
    const uint32_t *uses;
    IrValue *rebuilt;
} Polisher;

// Whether factor * value costs no more than the value alone.
static bool absorbs(const Polisher *polisher, IrValue value, double factor, int depth) {
    const IrNode *node = &polisher->ir->nodes[value];
    if (node->op == OP_CONST) return true;
    if (depth == 0 || polisher->uses[value] > 1 || (node->is_exact && factor != -1)) return false;
    if (node->op == OP_SUB && factor == -1) return true;
    bool is_sum = node->op == OP_ADD || node->op == OP_SUB;
    if (!is_sum && node->op != OP_MUL && node->op != OP_DIV) return false;
    bool first = absorbs(polisher, node->args[0], factor, depth - 1);
    bool second = node->op != OP_DIV && absorbs(polisher, node->args[1], factor, depth - 1);
    return is_sum && factor != -1 ? first && second : first || second;
}

// Folding leaves 0.5200000000000005 where the rig has 0.52.
static IrValue without_rounding_noise(Ir *ir, double number) {
    const double noise = 2e-14, digits = 1e7;
    double scale = 1;
    while (fabs(number) * scale < digits && scale < 1e15)
        scale *= 10;
    double short_form = round(number * scale) / scale;
    return ir_const(ir, fabs(short_form - number) <= noise * fabs(number) ? short_form : number);
}

static IrValue absorbed(const Polisher *polisher, IrValue value, double factor, int depth) {
    Ir *ir = polisher->ir;
    IrNode node = ir->nodes[value];
    if (node.op == OP_CONST) return without_rounding_noise(ir, factor * node.number);
    IrValue a = polisher->rebuilt[node.args[0]], b = polisher->rebuilt[node.args[1]];
    if (node.op == OP_SUB && factor == -1) return ir_node(ir, OP_SUB, b, a, 0);

    bool first = absorbs(polisher, node.args[0], factor, depth - 1);
    bool both = (node.op == OP_ADD || node.op == OP_SUB) && factor != -1;
    if (first) a = absorbed(polisher, node.args[0], factor, depth - 1);
    if (!first || both) b = absorbed(polisher, node.args[1], factor, depth - 1);
    if (node.op == OP_ADD && factor == -1) return ir_node(ir, OP_SUB, first ? a : b, first ? b : a, 0);
    return node.op == OP_MUL && a == IR_ONE ? b : ir_node(ir, node.op, a, b, 0);
}

static void polish(const Polisher *polisher, IrValue value) {
    Ir *ir = polisher->ir;
    IrNode node = ir->nodes[value];
    bool is_arithmetic = node.op == OP_ADD || node.op == OP_SUB || node.op == OP_MUL || node.op == OP_DIV;
    double factor;
    if (node.op == OP_MUL && ir_is_const(ir, node.args[0], &factor) && (!node.is_exact || factor == -1) &&
        absorbs(polisher, node.args[1], factor, DEEPEST)) {
        ir_enter_scope(ir, node.scope);
        ir_replace(ir, value, absorbed(polisher, node.args[1], factor, DEEPEST), polisher->rebuilt);
    } else if (is_arithmetic && !node.is_exact && ir_is_const(ir, node.args[0], &factor)) {
        ir_enter_scope(ir, node.scope);
        IrValue constant = without_rounding_noise(ir, factor);
        ir_replace(ir, value, ir_node(ir, node.op, constant, polisher->rebuilt[node.args[1]], 0),
                   polisher->rebuilt);
    } else {
        ir_rebuild(ir, value, polisher->rebuilt);
    }
}

void ir_polish(Ir *ir, IrValue *roots, size_t root_count) {
    if (!ir->optimise) return;
    size_t count = ir->node_count;
    uint32_t *uses = ir_use_counts(ir, roots, root_count);
    Polisher polisher = {ir, uses, resize_or_exit(NULL, count, sizeof(IrValue))};
    polisher.rebuilt[IR_ZERO] = IR_ZERO;
    for (IrValue value = 0; value < count; value++)
        if (uses[value]) polish(&polisher, value);
    for (size_t i = 0; i < root_count; i++) {
        double number;
        bool is_constant = ir_is_const(ir, roots[i], &number) && ir->nodes[roots[i]].op == OP_CONST;
        roots[i] = is_constant ? without_rounding_noise(ir, number) : polisher.rebuilt[roots[i]];
    }
    free(polisher.rebuilt);
    free(uses);
}
