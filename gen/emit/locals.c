#include "emit/locals.h"

#include <string.h>

#include "emit/explain.h"

typedef struct {
    size_t scope;
    const char *role; // NULL while there is none
} Label;

typedef struct {
    const Ir *ir;
    const IrStep *steps, *const *step_of; // the second by value
    Arena *arena;
    Label *labels;   // by step: what its value is
    Label *purposes; // by step: what its first reader is, or is for; its own scope's readers count first
} Namer;

static Label label_of(const Namer *namer, IrValue value) {
    return namer->step_of[value] ? namer->labels[namer->step_of[value] - namer->steps] : (Label){0};
}

static Label *purpose_of(const Namer *namer, IrValue statement) {
    return &namer->purposes[namer->step_of[statement] - namer->steps];
}

// boom_qx_squared, boom_qx_qw
static Label product_label(const Namer *namer, const IrNode *node) {
    enum { LONGEST_FACTOR = 10 };
    Label a = label_of(namer, node->args[0]), b = label_of(namer, node->args[1]);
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
    FOR_EACH (const IrValue, value, values, count) {
        const IrNode *node = &namer->ir->nodes[*value];
        Label *known = namer->step_of[*value] ? purpose_of(namer, *value) : NULL;
        if (!known)
            pass_purpose(namer, node->args, (size_t)ir_ops[node->op].operand_count, purpose);
        else if (!known->role || known->scope != node->scope || purpose.scope == node->scope)
            *known = purpose;
    }
}

static void pass_step_purpose(const Namer *namer, const IrOutputs *outputs, const IrStep *step) {
    Label purpose = step->is_output ? (Label){step->scope, "result"} : label_of(namer, step->index);
    if (!purpose.role) purpose = *purpose_of(namer, step->index);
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
    Label own = label_of(namer, value), label = own.role ? own : *purpose_of(namer, value);
    const char *stem =
        label.scope < rig->bone_count ? plan->names->bones[label.scope].stem : scope_name(rig, label.scope);
    return arena_format(namer->arena, "%s_%s_%s", stem, label.role,
                        own.role ? "" : suffix_of(&namer->ir->nodes[value]));
}

void name_statements(const Plan *plan, const CFunction *function, const IrStep *const *step_of,
                     NameScope *locals, const char **identifiers) {
    const Ir *ir = plan->program->ir;
    const IrSchedule *schedule = &function->schedule;
    const IrStep *end = schedule->steps + schedule->step_count;
    Namer namer = {ir, schedule->steps, step_of, locals->arena, NULL, NULL};
    namer.labels = ARENA_NEW(namer.arena, Label, schedule->step_count);
    namer.purposes = ARENA_NEW(namer.arena, Label, schedule->step_count);
    for (const IrStep *step = schedule->steps; step < end; step++)
        if (!step->is_output) namer.labels[step - schedule->steps] = own_label(&namer, step);
    for (size_t i = schedule->step_count; i-- > 0;)
        pass_step_purpose(&namer, &function->outputs, &schedule->steps[i]);
    for (const IrStep *step = schedule->steps; step < end; step++)
        if (!step->is_output)
            identifiers[step->index] = scope_identifier(locals, wish_for(&namer, plan, step->index));
}
