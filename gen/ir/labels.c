// What generated code will call a value.
#include "ir/node.h"

void ir_enter_scope(Ir *ir, size_t scope) {
    ir->scope = scope;
}

void ir_name(Ir *ir, IrValue value, const char *role) {
    IrNode *node = &ir->nodes[value];
    if (node->role) return;
    node->role = role;
    node->scope = ir->scope;
}
