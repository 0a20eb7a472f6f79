#include "emit/runs.h"

#include "emit/table.h"
#include "ir/derivative.h"

// By scope, the call whose run holds it, or NULL. A call for rates comes after that for values, and counts.
static const IrCall **find_runs(const Program *program, const IrOutputs *outputs, Arena *arena) {
    const Ir *ir = program->ir;
    const IrCall **calls = ARENA_NEW(arena, const IrCall *, program->rig->bone_count);
    Arena scratch = {0};
    IrCone cone = ir_cone(ir, outputs->values, outputs->value_count, &scratch);
    FOR_EACH (const IrValue, value, cone.values, cone.count) {
        if (ir->nodes[*value].op != OP_CALL) continue;
        const IrCall *call = &ir->calls[(size_t)ir->nodes[*value].number];
        for (size_t i = 0; i < call->run.count; i++)
            calls[call->run.first + i] = call;
    }
    arena_free(&scratch);
    return calls;
}

static const char *twists_statement(const Plan *plan, IrRun run, Arena *arena) {
    Text text = {0};
    text_add(&text, "static const rig_real heads[] = {");
    for (size_t i = 0; i < 3 * run.count; i++) {
        text_add(&text, i % 3 ? " " : "\n            ");
        add_table_real(&text, plan->program->bones[run.first + i / 3].rest.origin[i % 3]);
        text_add(&text, ",");
    }
    text_format(&text, "\n        };\n        rig_put_link_twists(&twists[%s], %zu, heads, links)",
                plan->names->bones[run.first].constant, run.count);
    return text_finish(&text, arena);
}

// `first_value` is the place of the run's first among the function's outputs, which in a batch is its place
// in a block.
static Store store_of_run(const Plan *plan, const CFunction *function, const IrCall *call, size_t first_value,
                          Arena *arena) {
    const char *bone = plan->names->bones[call->run.first].constant;
    Store store = {.before = "links"};
    if (function->lanes)
        store.after =
            arena_format(arena, "rig_lanes_store_all(out, %zu, %zu, links)", first_value, call->out_count);
    else if (function == plan->velocities)
        store.after = twists_statement(plan, call->run, arena);
    else if (function == plan->matrices)
        store.after =
            arena_format(arena, "rig_put_link_matrices(matrices, %s, %zu, links)", bone, call->run.count);
    else if (call->scratch_count)
        store.after = arena_format(arena, "rig_put_links(deform, %s, %zu, links)", bone, call->run.count);
    else
        store.before = arena_format(arena, "rig_numbers_from(deform, %s)", bone);
    return store;
}

void store_runs(const Plan *plan, CFunction *function, Arena *arena) {
    const IrOutputs old = function->outputs;
    const Store *old_stores = function->stores;
    const IrCall **calls = find_runs(plan->program, &old, arena), *latest = NULL;
    function->outputs = (IrOutputs){0};
    function->stores = NULL;
    function->storing_solvers = ARENA_NEW(arena, const IrCall *, old.group_count);
    for (size_t i = 0; i < old.group_count; i++) {
        IrGroup group = old.groups[i];
        bool is_bone =
            group.scope < plan->program->rig->bone_count && old_stores[i].parameter != NO_PARAMETER;
        const IrCall *call = is_bone ? calls[group.scope] : NULL;
        if (!call) {
            function_store(function, arena, group.scope, old_stores[i], &old.values[group.first],
                           group.count);
        } else if (call != latest) {
            Store store = store_of_run(plan, function, call, group.first, arena);
            store.parameter = old_stores[i].parameter;
            function->storing_solvers[function->outputs.group_count] = latest = call;
            function_store(function, arena, group.scope, store, call->in, call->in_count);
        }
    }
}
