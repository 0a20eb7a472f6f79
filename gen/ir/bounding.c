// Intervals across the graph: facts, boxes of inputs, and refinement by splitting.
#include <math.h>
#include <stdlib.h>

#include "ir/node.h"

enum { MAX_CONE = 160, MAX_SPLIT_VALUES = 3 };

// Values in a range wider than this are too coarse to be worth splitting.
static const double WIDEST_SPLIT = 1e8;

IrRange ir_range_within(IrRange a, IrRange b) {
    IrRange both = {a.low > b.low ? a.low : b.low, a.high < b.high ? a.high : b.high,
                    a.maybe_nan && b.maybe_nan};
    return both.low <= both.high ? both : b;
}

static void narrow(Ir *ir, IrValue value, double low, double high) {
    const double drift = 1e-4; // what rounding can add to a quantity of that size down a long chain
    IrRange fact = {low - fabs(low) * drift, high + fabs(high) * drift, true};
    ir->nodes[value].range = ir_range_within(fact, ir->nodes[value].range);
}

IrValue ir_assume(Ir *ir, IrValue value, double low, double high) {
    double factor;
    IrValue base = ir_split_factor(ir, value, &factor);
    if (base == IR_ONE) return value;
    narrow(ir, value, low, high);
    if (base != value) narrow(ir, base, fmin(low / factor, high / factor), fmax(low / factor, high / factor));
    return value;
}

void ir_evaluate_ranges(const Ir *ir, const IrRange *inputs, IrRange *ranges) {
    ranges[IR_ZERO] = ir->nodes[IR_ZERO].range;
    for (IrValue value = IR_ZERO + 1; value < ir->node_count; value++) {
        const IrNode *node = &ir->nodes[value];
        const IrValue *args = node->args;
        IrRange range = node->op == OP_INPUT
                            ? inputs[(size_t)node->number]
                            : ir_apply_range(node, ranges[args[0]], ranges[args[1]], ranges[args[2]]);
        ranges[value] = ir_range_within(range, node->range);
    }
}

// The nodes between a value and the bounded values that it comes from, operands first.
typedef struct {
    struct {
        IrValue value;
        int operands[3]; // positions in `members`
        bool is_source;
    } members[MAX_CONE];
    int count, visits;
    int split[MAX_SPLIT_VALUES], split_count;
} Cone;

static bool is_narrow(IrRange range) {
    return range.high - range.low < WIDEST_SPLIT;
}

// A source takes its range from a clamp or a fact rather than from its operands.
static bool is_source(const Ir *ir, const IrNode *node) {
    if (node->op == OP_RESULT || ir_ops[node->op].operand_count == 0) return true;
    bool clamps = node->op == OP_MIN || node->op == OP_MAX || node->op == OP_REDUCE;
    return clamps && !is_narrow(ir_range(ir, node->args[0]));
}

// Returns the value's position in the cone, or -1 if the cone grows too large.
static int gather(const Ir *ir, IrValue value, Cone *cone) {
    for (int i = 0; i < cone->count; i++)
        if (cone->members[i].value == value) return i;
    if (++cone->visits > MAX_CONE) return -1;

    const IrNode *node = &ir->nodes[value];
    bool source = is_source(ir, node);
    int operands[3] = {0};
    for (int i = 0; i < 3 && !source; i++) {
        operands[i] = gather(ir, node->args[i], cone);
        if (operands[i] < 0) return -1;
    }
    if (source && node->range.low < node->range.high && is_narrow(node->range)) {
        if (cone->split_count == MAX_SPLIT_VALUES) return -1;
        cone->split[cone->split_count++] = cone->count;
    }
    cone->members[cone->count].value = value;
    cone->members[cone->count].is_source = source;
    for (int i = 0; i < 3; i++)
        cone->members[cone->count].operands[i] = operands[i];
    return cone->count++;
}

// The last member's range over one cell of a grid with `pieces` cells along each split value.
static IrRange range_over_cell(const Ir *ir, const Cone *cone, int cell, int pieces) {
    IrRange ranges[MAX_CONE], last = {0};
    for (int i = 0, next_split = 0; i < cone->count; i++) {
        const IrNode *node = &ir->nodes[cone->members[i].value];
        const int *at = cone->members[i].operands;
        last = node->range;
        if (next_split < cone->split_count && cone->split[next_split] == i) {
            double step = (last.high - last.low) / pieces;
            last.low += step * (cell % pieces);
            last.high -= step * (pieces - 1 - cell % pieces);
            cell /= pieces;
            next_split++;
        } else if (!cone->members[i].is_source) {
            last = ir_range_within(ir_apply_range(node, ranges[at[0]], ranges[at[1]], ranges[at[2]]), last);
        }
        ranges[i] = last;
    }
    return last;
}

IrRange ir_refine_range(Ir *ir, IrValue value) {
    static const int pieces_for[MAX_SPLIT_VALUES + 1] = {1, 24, 7, 4};
    Cone cone = {.count = 0};
    if (!ir->optimise || gather(ir, value, &cone) < 0) return ir_range(ir, value);

    int pieces = pieces_for[cone.split_count], cells = 1;
    for (int i = 0; i < cone.split_count; i++)
        cells *= pieces;
    IrRange all = {INFINITY, -INFINITY, false};
    for (int cell = 0; cell < cells; cell++) {
        IrRange part = range_over_cell(ir, &cone, cell, pieces);
        all = (IrRange){fmin(all.low, part.low), fmax(all.high, part.high), all.maybe_nan || part.maybe_nan};
    }
    return ir->nodes[value].range = ir_range_within(all, ir_range(ir, value));
}
