#include "emit/plan.h"

#include "lower/faults.h"

enum { CONTROLS, RESULT }; // the parameters

CFunction *plan_function(Plan *plan, CFunction shape, Parameter second, Arena *arena) {
    size_t count = plan->program->rig->control_count;
    Load *loads = ARENA_NEW(arena, Load, count);
    for (size_t i = 0; i < count; i++) {
        const ItemName *control = &plan->names->controls[i];
        const char *source = shape.lanes
                                 ? arena_format(arena, "rig_lanes_load(controls, %s)", control->constant)
                                 : arena_format(arena, "controls[%s]", control->constant);
        loads[i] = (Load){arena_format(arena, "in_%s", control->stem), source, CONTROLS};
    }
    shape.parameters[CONTROLS] = (Parameter){"const rig_real *", "controls"};
    shape.parameters[RESULT] = second;
    shape.loads = loads;

    CFunction *function = ARENA_NEW(arena, CFunction, 1);
    *function = shape;
    ARENA_PUSH(arena, plan->functions, plan->function_count, function);
    return function;
}

void plan_status(const Plan *plan, CFunction *function, Faults faults, Arena *arena) {
    FOR_EACH (const Fault, fault, faults.at, faults.count) {
        Store store = {"if (", arena_format(arena, ") status |= %s", status_bit_name(fault->bit)),
                       NO_PARAMETER};
        function_store(function, arena, fault_scope(plan->program->rig, fault), store, &fault->condition, 1);
    }
}

static Store stored_by_call(const char *opening) {
    return (Store){opening, ")", RESULT};
}

static const CFunction *plan_pose(Plan *plan, Arena *arena) {
    CFunction shape = {.name = arena_format(arena, "%s_evaluate", plan->names->lower), .is_public = true};
    CFunction *function = plan_function(plan, shape, (Parameter){"rig_rigid *", "deform"}, arena);
    for (size_t bone = 0; bone < plan->program->rig->bone_count; bone++) {
        const char *call =
            arena_format(arena, "rig_put_rigid(&deform[%s], ", plan->names->bones[bone].constant);
        function_store(function, arena, bone, stored_by_call(call), &plan->program->rigids[bone * RIGID_SIZE],
                       RIGID_SIZE);
    }
    return function;
}

static const CFunction *plan_matrices(Plan *plan, Arena *arena) {
    CFunction shape = {.name = arena_format(arena, "matrices_of_%s", plan->names->lower)};
    CFunction *function = plan_function(plan, shape, (Parameter){"rig_real *", "matrices"}, arena);
    for (size_t row = 0; row < 3 * plan->program->rig->bone_count; row++) {
        const char *call = arena_format(arena, "rig_put_row(matrices, %s, %zu, ",
                                        plan->names->bones[row / 3].constant, row % 3);
        function_store(function, arena, row / 3, stored_by_call(call), &plan->program->matrices[4 * row], 4);
    }
    return function;
}

static const CFunction *plan_outputs(Plan *plan, Arena *arena) {
    const Rig *rig = plan->program->rig;
    CFunction shape = {.name = arena_format(arena, "%s_outputs", plan->names->lower),
                       .is_public = true,
                       .returns_status = true,
                       .may_take_shortcut = true};
    CFunction *function = plan_function(plan, shape, (Parameter){"rig_real *", "outputs"}, arena);
    for (size_t i = 0; i < rig->output_count; i++) {
        Store store = {arena_format(arena, "outputs[%s] = ", plan->names->outputs[i].constant), "", RESULT};
        function_store(function, arena, rig->bone_count + (size_t)rig->outputs[i].property, store,
                       &plan->program->outputs[i], 1);
    }
    plan_status(plan, function, plan->program->output_faults, arena);
    return function;
}

static const CFunction *plan_rays(Plan *plan, Arena *arena) {
    const Program *program = plan->program;
    CFunction shape = {.name = arena_format(arena, "%s_rays", plan->names->lower), .is_public = true};
    CFunction *function = plan_function(plan, shape, (Parameter){"rig_ray *", "rays"}, arena);
    for (size_t i = 0; i < program->probe_count; i++) {
        Store store = stored_by_call(arena_format(arena, "rig_put_ray(&rays[%zu], ", i));
        function_store(function, arena, (size_t)program->probes[i].bone, store, &program->rays[i * RAY_SIZE],
                       RAY_SIZE);
    }
    return function;
}

static CFunction *add_batch(Plan *plan, const char *layout, Arena *arena) {
    const char *name = arena_format(arena, "%s_pose_of_%s", layout, plan->names->lower);
    CFunction shape = {.name = name, .file = IN_BATCH_FILE, .lanes = true};
    return plan_function(plan, shape, (Parameter){"rig_real *", "out"}, arena);
}

static void plan_full_batch(Plan *plan, Arena *arena) {
    CFunction *function = add_batch(plan, "full", arena);
    for (size_t bone = 0; bone < plan->program->rig->bone_count; bone++) {
        const char *call =
            arena_format(arena, "rig_lanes_put_rigid(out, %s, ", plan->names->bones[bone].constant);
        function_store(function, arena, bone, stored_by_call(call), &plan->program->rigids[bone * RIGID_SIZE],
                       RIGID_SIZE);
    }
}

// Stores each varying value once, whatever its sign, in order of first use.
static const CFunction *plan_packed_batch(Plan *plan, Arena *arena) {
    const Program *program = plan->program;
    CFunction *function = add_batch(plan, "packed", arena);
    size_t total = program->rig->bone_count * RIGID_SIZE;
    Arena scratch = {0};
    int *source_of = ARENA_NEW(&scratch, int, ir_size(program->ir));
    plan->packed_sources = ARENA_NEW(arena, int, total);
    for (size_t i = 0; i < total; i++) {
        IrValue value = program->rigids[i];
        if (ir_is_const(program->ir, value, NULL)) continue;
        double factor;
        IrValue base = ir_split_factor(program->ir, value, &factor);
        if (factor == -1) value = base;
        if (!source_of[value]) {
            const char *call =
                arena_format(arena, "rig_lanes_store(out, %zu, ", function->outputs.value_count);
            function_store(function, arena, i / RIGID_SIZE, stored_by_call(call), &value, 1);
            source_of[value] = (int)function->outputs.value_count;
        }
        plan->packed_sources[i] = factor == -1 ? -source_of[value] : source_of[value];
    }
    plan->packed_count = function->outputs.value_count;
    arena_free(&scratch);
    return function;
}

const CFunction *plan_batch_by_output(Plan *plan, const char *what, const IrValue *values, size_t row_size,
                                      Faults faults, Arena *arena) {
    const Rig *rig = plan->program->rig;
    CFunction shape = {.name = arena_format(arena, "%s_lanes_of_%s", what, plan->names->lower),
                       .file = IN_BATCH_FILE,
                       .lanes = true};
    CFunction *function = plan_function(plan, shape, (Parameter){"rig_real *", "out"}, arena);
    size_t count = rig->output_count * row_size;
    for (size_t i = 0; i <= count; i++) {
        size_t scope =
            rig->bone_count + (i < count ? (size_t)rig->outputs[i / row_size].property : rig->property_count);
        ir_enter_scope(plan->program->ir, scope);
        IrValue value = i < count ? values[i] : status_as_number(plan->program->ir, faults);
        function_store(function, arena, scope,
                       stored_by_call(arena_format(arena, "rig_lanes_store(out, %zu, ", i)), &value, 1);
    }
    return function;
}

Plan plan_functions(const Program *program, Arena *arena) {
    Plan plan = {.program = program, .names = asset_names(program->rig, arena)};
    plan.pose = plan_pose(&plan, arena);
    if (program->matrices) plan.matrices = plan_matrices(&plan, arena);
    if (program->rig->output_count) plan.outputs = plan_outputs(&plan, arena);
    if (program->probe_count) plan.rays = plan_rays(&plan, arena);
    plan_full_batch(&plan, arena);
    plan.packed_batch = plan_packed_batch(&plan, arena);
    if (plan.outputs)
        plan.outputs_batch =
            plan_batch_by_output(&plan, "outputs", program->outputs, 1, program->output_faults, arena);

    for (size_t i = 0; i < plan.function_count; i++) {
        CFunction *function = plan.functions[i];
        function->counts = ir_count(program->ir, function->outputs.values, function->outputs.value_count);
    }
    return plan;
}
