#include "ir/slice.h"

#include <stdlib.h>

#include "ir/node.h"

// A call writes all of its results, so they stay together.
static bool is_kept(const Ir *ir, const uint32_t *uses, IrValue value) {
    const IrNode *node = &ir->nodes[value];
    return value <= IR_TRUE || uses[node->op == OP_RESULT ? node->args[0] : value] > 0;
}

static IrCall renumbered_call(IrCall call, const IrValue *numbers, Arena *arena) {
    IrValue *in = ARENA_NEW(arena, IrValue, call.in_count);
    for (size_t i = 0; i < call.in_count; i++)
        in[i] = numbers[call.in[i]];
    call.in = in;
    return call;
}

IrSlice ir_slice(const Ir *ir, IrValue value, Arena *arena) {
    return ir_slice_all(ir, &value, 1, arena);
}

IrSlice ir_slice_all(const Ir *ir, IrValue *values, size_t count, Arena *arena) {
    Ir *part = ARENA_NEW(arena, Ir, 1);
    IrSlice slice = {.ir = part};
    uint32_t *uses = ir_use_counts(ir, values, count);
    IrValue *numbers = ARENA_NEW(arena, IrValue, ir->node_count);
    for (IrValue old = 0; old < ir->node_count; old++) {
        if (!is_kept(ir, uses, old)) continue;
        IrNode node = ir->nodes[old];
        for (size_t i = 0; i < COUNT_OF(node.args); i++)
            node.args[i] = numbers[node.args[i]];
        if (node.op == OP_INPUT) {
            ARENA_PUSH(arena, slice.inputs, slice.input_count, (size_t)node.number);
            node.number = (double)(slice.input_count - 1);
        } else if (node.op == OP_CALL) {
            IrCall call = renumbered_call(ir->calls[(size_t)node.number], numbers, arena);
            ARENA_PUSH(arena, part->calls, part->call_count, call);
            node.number = (double)(part->call_count - 1);
        }
        numbers[old] = (IrValue)part->node_count;
        ARENA_PUSH(arena, part->nodes, part->node_count, node);
    }
    free(uses);
    for (size_t i = 0; i < count; i++)
        values[i] = numbers[values[i]];
    slice.value = values[0];
    return slice;
}

const bool *ir_readers_of(const Ir *ir, size_t input, Arena *arena) {
    bool *reads = ARENA_NEW(arena, bool, ir->node_count);
    for (IrValue value = 0; value < ir->node_count; value++) {
        size_t count;
        const IrValue *operands = ir_operands(ir, value, &count);
        reads[value] = ir->nodes[value].op == OP_INPUT && (size_t)ir->nodes[value].number == input;
        for (size_t i = 0; i < count; i++)
            reads[value] |= reads[operands[i]];
    }
    return reads;
}
