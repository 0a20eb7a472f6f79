#include "emit/runs.h"

// The call whose results are exactly the outputs from `first` on, if those make several bones. Or NULL.
static const IrCall *call_filling(const Ir *ir, const IrOutputs *outputs, size_t first) {
    const IrNode *node = &ir->nodes[outputs->values[first]];
    if (node->op != OP_RESULT) return NULL;
    const IrCall *call = &ir->calls[(size_t)ir->nodes[node->args[0]].number];
    size_t count = call->out_count;
    if (count <= RIGID_SIZE || count % RIGID_SIZE || first + count > outputs->value_count) return NULL;
    for (size_t i = 0; i < count; i++)
        if (outputs->values[first + i] != node->args[0] + 1 + i) return NULL;
    return call;
}

void store_runs_in_place(const Plan *plan, CFunction *pose, Arena *arena) {
    const IrOutputs old = pose->outputs;
    const Store *old_stores = pose->stores;
    pose->outputs = (IrOutputs){0};
    pose->stores = NULL;
    pose->storing_solvers = ARENA_NEW(arena, const IrCall *, old.group_count);
    for (size_t bone = 0; bone < old.group_count;) {
        IrGroup group = old.groups[bone];
        Store store = old_stores[bone];
        const IrCall *call = call_filling(plan->program->ir, &old, group.first);
        pose->storing_solvers[pose->outputs.group_count] = call;
        if (call)
            store.before =
                arena_format(arena, "rig_numbers_from(deform, %s)", plan->names->bones[bone].constant);
        function_store(pose, arena, group.scope, store, call ? call->in : &old.values[group.first],
                       call ? call->in_count : group.count);
        bone += call ? call->out_count / RIGID_SIZE : 1;
    }
}
