// Storage and sharing of nodes.
#include <float.h>
#include <math.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

#include "ir/node.h"

#define IR_OP_INFO(id, operands, latency, counter, condition)                                                \
    {#id, operands, latency, offsetof(IrCounts, counter), condition},
const IrOpInfo ir_ops[OP_COUNT] = {IR_OPS(IR_OP_INFO)};

static uint64_t mix(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * 0x9e3779b97f4a7c15U;
    return hash ^ (hash >> 32);
}

static uint64_t mix_number(uint64_t hash, double number) {
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    return mix(hash, bits);
}

static const IrCall *call_of(const Ir *ir, const IrNode *node) {
    return &ir->calls[(size_t)node->number];
}

static uint64_t hash_node(const Ir *ir, const IrNode *node) {
    uint64_t hash = node->op;
    if (node->op == OP_CALL) {
        const IrCall *call = call_of(ir, node);
        for (size_t i = 0; i < call->in_count; i++)
            hash = mix(hash, call->in[i]);
        for (size_t i = 0; i < call->table_count; i++)
            hash = mix_number(hash, call->table[i]);
        return hash;
    }
    for (int i = 0; i < 3; i++)
        hash = mix(hash, node->args[i]);
    return mix(mix_number(hash, node->number), 0);
}

static bool same_bytes(const void *a, const void *b, size_t size) {
    return size == 0 || memcmp(a, b, size) == 0;
}

static bool same_node(const Ir *ir, const IrNode *a, const IrNode *b) {
    if (a->op != b->op) return false;
    if (a->op != OP_CALL)
        return same_bytes(a->args, b->args, sizeof a->args) &&
               same_bytes(&a->number, &b->number, sizeof a->number);
    const IrCall *x = call_of(ir, a), *y = call_of(ir, b);
    return x->solver == y->solver && x->in_count == y->in_count && x->out_count == y->out_count &&
           x->table_count == y->table_count && same_bytes(x->in, y->in, x->in_count * sizeof *x->in) &&
           same_bytes(x->table, y->table, x->table_count * sizeof *x->table);
}

// The slot that holds the node, or else the free one where it belongs. NULL is a node that none holds.
static IrSlot *find_slot(const Ir *ir, uint32_t hash, const IrNode *node) {
    for (size_t at = (size_t)((uint64_t)hash * ir->slot_count >> 32);; at++) {
        if (at == ir->slot_count) at = 0;
        IrSlot *slot = &ir->slots[at];
        if (!slot->number ||
            (node && slot->hash == hash && same_node(ir, &ir->nodes[slot->number - 1], node)))
            return slot;
    }
}

// The nodes are most of the compiler's memory, so they grow in small steps.
static void grow_nodes(Ir *ir) {
    ir->node_capacity += ir->node_capacity / 32 + 1024;
    ir->nodes = resize_or_exit(ir->nodes, ir->node_capacity, sizeof *ir->nodes);
}

static void grow_slots(Ir *ir) {
    IrSlot *old = ir->slots;
    size_t old_count = ir->slot_count;
    ir->slot_count += ir->slot_count / 2 + 2048;
    ir->slots = resize_or_exit(NULL, ir->slot_count, sizeof *ir->slots);
    memset(ir->slots, 0, ir->slot_count * sizeof *ir->slots);
    for (size_t i = 0; i < old_count; i++)
        if (old[i].number) *find_slot(ir, old[i].hash, NULL) = old[i];
    free(old);
}

static IrValue intern(Ir *ir, IrNode node) {
    if (ir->node_count == ir->node_capacity) grow_nodes(ir);
    if (ir->node_count >= ir->slot_count / 4 * 3) grow_slots(ir);
    uint32_t hash = (uint32_t)hash_node(ir, &node);
    IrSlot *slot = find_slot(ir, hash, &node);
    if (!slot->number) {
        node.scope = (uint32_t)ir->scope;
        ir->nodes[ir->node_count++] = node;
        *slot = (IrSlot){hash, (IrValue)ir->node_count};
    }
    ir->nodes[slot->number - 1].is_exact |= ir->exact;
    return slot->number - 1;
}

static IrValue literal(Ir *ir, IrOp op, double number) {
    IrRange range = isnan(number) ? (IrRange){-INFINITY, INFINITY, true} : (IrRange){number, number, false};
    return intern(ir, (IrNode){.op = op, .number = number, .range = range});
}

Ir *ir_new(bool optimise) {
    Ir *ir = resize_or_exit(NULL, 1, sizeof *ir);
    *ir = (Ir){.optimise = optimise};
    literal(ir, OP_CONST, 0);
    literal(ir, OP_CONST, 1);
    literal(ir, OP_TRUTH, 0);
    literal(ir, OP_TRUTH, 1);
    return ir;
}

void ir_free(Ir *ir) {
    if (!ir) return;
    free(ir->nodes);
    free(ir->slots);
    arena_free(&ir->arena);
    free(ir);
}

size_t ir_size(const Ir *ir) {
    return ir->node_count;
}

bool ir_keep_exact(Ir *ir, bool exact) {
    bool old = ir->exact;
    ir->exact = exact;
    return old;
}

IrValue ir_const(Ir *ir, double number) {
    return number == 0 ? IR_ZERO : literal(ir, OP_CONST, number);
}

IrValue ir_input(Ir *ir, size_t index) {
    return intern(ir, (IrNode){.op = OP_INPUT, .number = (double)index, .range = {-DBL_MAX, DBL_MAX, false}});
}

bool ir_is_const(const Ir *ir, IrValue value, double *number) {
    const IrNode *node = &ir->nodes[value];
    if (node->op != OP_CONST && node->op != OP_TRUTH) return false;
    if (number) *number = node->number;
    return true;
}

IrValue ir_split_factor(const Ir *ir, IrValue value, double *factor) {
    const IrNode *node = &ir->nodes[value];
    if (ir_is_const(ir, value, factor)) return IR_ONE;
    if (node->op == OP_MUL && ir_is_const(ir, node->args[0], factor)) return node->args[1];
    *factor = 1;
    return value;
}

IrRange ir_range(const Ir *ir, IrValue value) {
    return ir->nodes[value].range;
}

double ir_magnitude(const Ir *ir, IrValue value) {
    IrRange range = ir_range(ir, value);
    return range.maybe_nan ? (double)INFINITY : fmax(-range.low, range.high);
}

bool ir_is_finite(const Ir *ir, IrValue value) {
    return isfinite(ir_magnitude(ir, value));
}

static IrValue operation(Ir *ir, IrNode node) {
    const IrNode *a = &ir->nodes[node.args[0]], *b = &ir->nodes[node.args[1]], *c = &ir->nodes[node.args[2]];
    bool is_condition = ir_ops[node.op].is_condition;

    // operands that a node lacks are IR_ZERO, which is constant
    if (ir_is_const(ir, node.args[0], NULL) && ir_is_const(ir, node.args[1], NULL) &&
        ir_is_const(ir, node.args[2], NULL)) {
        double number = ir_apply(&node, a->number, b->number, c->number);
        return is_condition ? literal(ir, OP_TRUTH, number) : ir_const(ir, number);
    }
    node.range = ir_apply_range(&node, a->range, b->range, c->range);
    if (ir->optimise && node.range.low == node.range.high && !node.range.maybe_nan)
        return is_condition ? literal(ir, OP_TRUTH, node.range.low) : ir_const(ir, node.range.low);
    return intern(ir, node);
}

IrValue ir_node(Ir *ir, IrOp op, IrValue a, IrValue b, IrValue c) {
    return operation(ir, (IrNode){.op = op, .args = {a, b, c}});
}

IrValue ir_numbered_node(Ir *ir, IrOp op, IrValue a, double number) {
    return operation(ir, (IrNode){.op = op, .args = {a}, .number = number});
}

static bool fold_call(Ir *ir, const IrCall *call, IrValue *out) {
    for (size_t i = 0; i < call->in_count; i++)
        if (!ir_is_const(ir, call->in[i], NULL)) return false;
    double *numbers =
        resize_or_exit(NULL, call->in_count + call->out_count + call->scratch_count, sizeof *numbers);
    for (size_t i = 0; i < call->in_count; i++)
        ir_is_const(ir, call->in[i], &numbers[i]);
    call->solver->run(call->table, numbers, numbers + call->in_count);
    for (size_t i = 0; i < call->out_count; i++)
        out[i] = ir_const(ir, numbers[call->in_count + i]);
    free(numbers);
    return true;
}

static const void *keep(Ir *ir, const void *items, size_t count, size_t item_size) {
    return count ? memcpy(arena_alloc(&ir->arena, count, item_size), items, count * item_size) : NULL;
}

void ir_call(Ir *ir, IrCall call, IrValue *out) {
    if (fold_call(ir, &call, out)) return;
    IrRange range = {-DBL_MAX, DBL_MAX, false};
    for (size_t i = 0; i < call.in_count; i++)
        range.maybe_nan |= !ir_is_finite(ir, call.in[i]);

    call.in = keep(ir, call.in, call.in_count, sizeof *call.in);
    call.table = keep(ir, call.table, call.table_count, sizeof *call.table);
    if (call.labels) call.labels = keep(ir, call.labels, call.table_count, sizeof *call.labels);
    ARENA_PUSH(&ir->arena, ir->calls, ir->call_count, call);
    IrValue site = intern(ir, (IrNode){.op = OP_CALL, .number = (double)(ir->call_count - 1)});
    for (size_t i = 0; i < call.out_count; i++)
        out[i] = intern(ir, (IrNode){.op = OP_RESULT, .args = {site}, .number = (double)i, .range = range});
}

const IrValue *ir_operands(const Ir *ir, IrValue value, size_t *count) {
    const IrNode *node = &ir->nodes[value];
    *count = node->op == OP_CALL ? call_of(ir, node)->in_count : (size_t)ir_ops[node->op].operand_count;
    return node->op == OP_CALL ? call_of(ir, node)->in : node->args;
}
