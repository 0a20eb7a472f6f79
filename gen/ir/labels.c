// What generated code will call a value, and say about it.
#include "ir/node.h"

void ir_enter_scope(Ir *ir, size_t scope) {
    ir->scope = scope;
}

size_t ir_scope(const Ir *ir) {
    return ir->scope;
}

static void set_role(IrNode *node, const char *role, bool is_hint) {
    if (node->role && !node->role_is_hint) return;
    node->role = role;
    node->role_is_hint = is_hint;
}

void ir_name(Ir *ir, IrValue value, const char *role) {
    if (ir->nodes[value].scope == ir->scope) set_role(&ir->nodes[value], role, false);
}

void ir_hint(Ir *ir, IrValue value, const char *role) {
    if (ir->nodes[value].scope == ir->scope) set_role(&ir->nodes[value], role, true);
    double factor;
    IrNode *base = &ir->nodes[ir_split_factor(ir, value, &factor)];
    if (factor == -1 && base->scope == ir->scope && !base->role)
        set_role(base, arena_format(&ir->arena, "minus_%s", role), true);
}

void ir_note(Ir *ir, IrValue value, size_t number) {
    IrNote *note = ARENA_NEW(&ir->arena, IrNote, 1);
    *note = (IrNote){number, ir->nodes[value].notes};
    ir->nodes[value].notes = note;
}

void ir_copy_labels(Ir *ir, IrValue from, IrValue to) {
    const IrNode *old = &ir->nodes[from];
    if (from == to) return;
    if (old->role && ir->nodes[to].scope == old->scope)
        set_role(&ir->nodes[to], old->role, old->role_is_hint);
    if (!ir->nodes[to].notes) ir->nodes[to].notes = old->notes;
    for (const IrNote *note = old->notes; note && ir->nodes[to].notes != old->notes; note = note->next)
        ir_note(ir, to, note->number);
}
