#include "emit/locals.h"

#include <string.h>

#include "emit/explain.h"

typedef struct {
    size_t scope;
    const char *role; // NULL while there is none
} Label;

typedef struct {
    const Ir *ir;
    const IrPlacement *placements;
    Arena *arena;
    Label *labels;   // by value: what it is
    Label *purposes; // by value: what its first reader is, or is for; its own scope's readers count first
} Namer;

// boom_qx_squared, boom_qx_qw
static Label product_label(const Namer *namer, const IrNode *node) {
    enum { LONGEST_FACTOR = 10 };
    Label a = namer->labels[node->args[0]], b = namer->labels[node->args[1]];
    if (node->op != OP_MUL || !a.role || !b.role || a.scope != b.scope) return (Label){0};
    if (node->args[0] == node->args[1])
        return (Label){a.scope, arena_format(namer->arena, "%s_squared", a.role)};
    if (strlen(a.role) > LONGEST_FACTOR || strlen(b.role) > LONGEST_FACTOR) return (Label){0};
    return (Label){a.scope, arena_format(namer->arena, "%s_%s", a.role, b.role)};
}

static Label own_label(const Namer *namer, const IrStep *step) {
    static const char *const roles[OP_COUNT] = {
        [OP_SIN] = "sin",     [OP_COS] = "cos",        [OP_MIN] = "limited", [OP_MAX] = "limited",
        [OP_ROUND] = "turns", [OP_REDUCE] = "wrapped", [OP_ATAN2] = "angle", [OP_CALL] = "solution",
    };
    const IrNode *node = &namer->ir->nodes[step->index];
    if (node->role) return (Label){node->scope, node->role};
    return roles[node->op] ? (Label){node->scope, roles[node->op]} : product_label(namer, node);
}

static void pass_purpose(const Namer *namer, const IrValue *values, size_t count, Label purpose) {
    for (const IrValue *value = values; value < values + count; value++) {
        const IrNode *node = &namer->ir->nodes[*value];
        Label *known = &namer->purposes[*value];
        if (!known->role || known->scope != node->scope || purpose.scope == node->scope) *known = purpose;
        if (!namer->placements[*value].is_statement)
            pass_purpose(namer, node->args, (size_t)ir_ops[node->op].operand_count, purpose);
    }
}

static void pass_step_purpose(const Namer *namer, const IrOutputs *outputs, const IrStep *step) {
    Label purpose = {step->scope, "result"};
    if (!step->is_output)
        purpose = namer->labels[step->index].role ? namer->labels[step->index] : namer->purposes[step->index];
    size_t count;
    const IrValue *reads = ir_step_reads(namer->ir, outputs, step, &count);
    pass_purpose(namer, reads, count, purpose);
}

// What a value without a label of its own is to its purpose: boom_tx_term.
static const char *suffix_of(const IrNode *node) {
    static const char *const suffixes[OP_COUNT] = {
        [OP_MUL] = "product",   [OP_DIV] = "ratio",     [OP_SQRT] = "root",
        [OP_SELECT] = "choice", [OP_RESULT] = "solved",
    };
    if (ir_ops[node->op].is_condition) return "test";
    return suffixes[node->op] ? suffixes[node->op] : "term";
}

static const char *wish_for(const Namer *namer, const Plan *plan, IrValue value) {
    const Rig *rig = plan->program->rig;
    Label own = namer->labels[value], label = own.role ? own : namer->purposes[value];
    const char *stem =
        label.scope < rig->bone_count ? plan->names->bones[label.scope].stem : scope_name(rig, label.scope);
    return arena_format(namer->arena, "%s_%s_%s", stem, label.role,
                        own.role ? "" : suffix_of(&namer->ir->nodes[value]));
}

void name_statements(const Plan *plan, const CFunction *function, NameScope *locals,
                     const char **identifiers) {
    const Ir *ir = plan->program->ir;
    const IrSchedule *schedule = &function->schedule;
    const IrStep *end = schedule->steps + schedule->step_count;
    Namer namer = {ir, schedule->placements, locals->arena, NULL, NULL};
    namer.labels = ARENA_NEW(namer.arena, Label, ir_size(ir));
    namer.purposes = ARENA_NEW(namer.arena, Label, ir_size(ir));
    for (const IrStep *step = schedule->steps; step < end; step++)
        if (!step->is_output) namer.labels[step->index] = own_label(&namer, step);
    for (size_t i = schedule->step_count; i-- > 0;)
        pass_step_purpose(&namer, &function->outputs, &schedule->steps[i]);
    for (const IrStep *step = schedule->steps; step < end; step++)
        if (!step->is_output)
            identifiers[step->index] = scope_identifier(locals, wish_for(&namer, plan, step->index));
}
