// Copies nodes onto replaced operands, for the passes that rewrite a finished graph.
#include <stdlib.h>

#include "ir/node.h"

// Also maps the call's results, which follow it.
static IrValue rebuild_call(Ir *ir, IrValue value, IrValue *rebuilt) {
    IrCall call = ir->calls[(size_t)ir->nodes[value].number];
    IrValue *in = resize_or_exit(NULL, call.in_count, sizeof *in);
    for (size_t i = 0; i < call.in_count; i++)
        in[i] = rebuilt[call.in[i]];
    call.in = in;
    ir_call(ir, call, &rebuilt[value + 1]);
    free(in);
    return ir->nodes[rebuilt[value + 1]].args[0];
}

void ir_replace(Ir *ir, IrValue value, IrValue replacement, IrValue *rebuilt) {
    rebuilt[value] = replacement;
    ir_copy_labels(ir, value, replacement);
}

void ir_rebuild(Ir *ir, IrValue value, IrValue *rebuilt) {
    IrNode node = ir->nodes[value];
    IrValue copy = value;
    ir_enter_scope(ir, node.scope);
    if (node.op == OP_CALL)
        copy = rebuild_call(ir, value, rebuilt);
    else if (node.op == OP_RESULT)
        copy = rebuilt[value];
    else if (node.op == OP_SIN || node.op == OP_COS)
        copy = ir_numbered_node(ir, node.op, rebuilt[node.args[0]], node.number);
    else if (ir_ops[node.op].operand_count > 0)
        copy = ir_node(ir, node.op, rebuilt[node.args[0]], rebuilt[node.args[1]], rebuilt[node.args[2]]);
    ir_replace(ir, value, copy, rebuilt);
}
