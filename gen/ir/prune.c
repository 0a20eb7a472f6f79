// Drops the guards that cannot fire within a box of inputs. The box is cut into cells, which keeps intervals
// tight, and an operation goes only if it does the same in all of them.
#include <math.h>
#include <stdlib.h>

#include "ir/derivative.h"
#include "ir/node.h"
#include "ir/passes.h"

enum { MOST_CELLS = 256 };

// What an operation comes to: one of its operands, which is then its position, or one of these.
enum { GIVES_CONSTANT = 3, VARIES, UNSEEN };

typedef struct {
    Ir *ir;
    IrCone cone;
    IrRange *ranges; // by value, in the last cell
    int *outcomes;   // by value
} Pruner;

static bool is_bounded(IrRange range) {
    return !range.maybe_nan && isfinite(range.low) && isfinite(range.high);
}

static bool is_single(IrRange range) {
    return !range.maybe_nan && range.low == range.high;
}

static int outcome_of(const IrNode *node, IrRange own, IrRange a, IrRange b) {
    bool are_numbers = !a.maybe_nan && !b.maybe_nan;
    if (is_single(own)) return GIVES_CONSTANT;
    switch (node->op) {
    case OP_MIN: return !are_numbers ? VARIES : a.high <= b.low ? 0 : b.high <= a.low ? 1 : VARIES;
    case OP_MAX: return !are_numbers ? VARIES : a.low >= b.high ? 0 : b.low >= a.high ? 1 : VARIES;
    case OP_ABS: return are_numbers && a.low > 0 ? 0 : VARIES;
    case OP_FINITE: return is_bounded(a) ? 0 : VARIES;
    case OP_REDUCE: return is_single(b) && b.low == 0 ? 0 : VARIES;
    case OP_SELECT: return !is_single(a) ? VARIES : a.low == 1 ? 1 : 2;
    default: return VARIES;
    }
}

static IrRange cell_of(IrRange whole, size_t piece, size_t pieces) {
    double step = (whole.high - whole.low) / (double)pieces;
    return (IrRange){whole.low + step * (double)piece, whole.low + step * (double)(piece + 1), false};
}

static void survey_cell(const Pruner *pruner, const IrRange *box, size_t cell, size_t pieces) {
    IrRange *ranges = pruner->ranges;
    FOR_EACH (const IrValue, value, pruner->cone.values, pruner->cone.count) {
        const IrNode *node = &pruner->ir->nodes[*value];
        IrRange a = ranges[node->args[0]], b = ranges[node->args[1]], own;
        if (node->op == OP_INPUT) {
            own = cell_of(box[(size_t)node->number], cell % pieces, pieces);
            cell /= pieces;
        } else if (node->op == OP_IS_FINITE) {
            own = (IrRange){is_bounded(a), 1, false};
        } else {
            own = ir_range_within(ir_apply_range(node, a, b, ranges[node->args[2]]), node->range);
        }
        int outcome = node->op == OP_CALL || node->op == OP_RESULT ? VARIES : outcome_of(node, own, a, b);
        int *all = &pruner->outcomes[*value];
        bool is_same = *all == outcome && (outcome != GIVES_CONSTANT || own.low == ranges[*value].low);
        *all = *all == UNSEEN || is_same ? outcome : VARIES;
        ranges[*value] = own;
    }
}

static void survey(const Pruner *pruner, const IrRange *box) {
    size_t inputs = 0, pieces = 1;
    for (size_t i = 0; i < pruner->cone.count; i++) {
        inputs += pruner->ir->nodes[pruner->cone.values[i]].op == OP_INPUT;
        pruner->outcomes[pruner->cone.values[i]] = UNSEEN;
    }
    size_t cells = 1;
    for (size_t trial = 2; inputs > 0; trial++) {
        size_t count = 1;
        for (size_t i = 0; i < inputs && count <= MOST_CELLS; i++)
            count *= trial;
        if (count > MOST_CELLS) break;
        pieces = trial;
        cells = count;
    }
    for (size_t cell = 0; cell < cells; cell++)
        survey_cell(pruner, box, cell, pieces);
}

static bool is_power_of_two(double number) {
    int exponent;
    return fabs(frexp(number, &exponent)) == 0.5 && abs(exponent) < 8;
}

// Two factors merge without rounding if one is a power of two.
static IrValue scaled(Ir *ir, double factor, IrValue value) {
    double inner;
    IrValue base = ir_split_factor(ir, value, &inner);
    if (base == IR_ONE || is_power_of_two(factor) || is_power_of_two(inner)) {
        factor *= inner;
        value = base;
    }
    return factor == 1 ? value : ir_node(ir, OP_MUL, ir_const(ir, factor), value, 0);
}

// Where operands have become constants. False if the operation stays as it is.
static bool shorten(Ir *ir, IrOp op, IrValue a, IrValue b, IrValue *shorter) {
    double number;
    if (op == OP_AND || op == OP_OR)
        *shorter = (op == OP_AND ? ir_and : ir_or)(ir, a, b);
    else if (op == OP_MUL && (ir_is_const(ir, a, &number) || ir_is_const(ir, b, &number)))
        *shorter = scaled(ir, number, ir_is_const(ir, a, NULL) ? b : a);
    else if ((op == OP_ADD || op == OP_SUB) && b == IR_ZERO)
        *shorter = a;
    else if (op == OP_ADD && ir_is_const(ir, b, NULL))
        *shorter = ir_node(ir, OP_ADD, b, a, 0);
    else if (op == OP_ADD && a == IR_ZERO)
        *shorter = b;
    else
        return false;
    return true;
}

static void prune(const Pruner *pruner, IrValue value, IrValue *rebuilt) {
    Ir *ir = pruner->ir;
    IrNode node = ir->nodes[value];
    int outcome = pruner->outcomes[value];
    double number = pruner->ranges[value].low;
    size_t size_before = ir_size(ir);
    ir_enter_scope(ir, node.scope);
    if (outcome < GIVES_CONSTANT)
        rebuilt[value] = rebuilt[node.args[outcome]];
    else if (outcome == GIVES_CONSTANT)
        rebuilt[value] = !ir_ops[node.op].is_condition ? ir_const(ir, number)
                         : number == 1                 ? IR_TRUE
                                                       : IR_FALSE;
    else if (!shorten(ir, node.op, rebuilt[node.args[0]], rebuilt[node.args[1]], &rebuilt[value]))
        ir_rebuild(ir, value, rebuilt);
    else if (rebuilt[value] >= size_before && !ir_is_const(ir, rebuilt[value], NULL))
        ir_copy_labels(ir, value, rebuilt[value]);
}

void ir_prune(Ir *ir, const IrRange *box, IrValue *roots, size_t root_count) {
    Arena arena = {0};
    size_t count = ir_size(ir);
    Pruner pruner = {ir, ir_cone(ir, roots, root_count, &arena), ARENA_NEW(&arena, IrRange, count),
                     ARENA_NEW(&arena, int, count)};
    IrValue *rebuilt = ARENA_NEW(&arena, IrValue, count);
    survey(&pruner, box);
    for (size_t i = 0; i < pruner.cone.count; i++)
        prune(&pruner, pruner.cone.values[i], rebuilt);
    for (size_t i = 0; i < root_count; i++)
        roots[i] = rebuilt[roots[i]];
    arena_free(&arena);
}
