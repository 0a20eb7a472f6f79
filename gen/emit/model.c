#include "emit/model.h"

#include "analysis/derivatives.h"
#include "emit/declarations.h"
#include "emit/table.h"
#include "emit/writer.h"
#include "ir/passes.h"
#include "lower/faults.h"

static CFunction *add_model_function(Plan *plan, const char *format, Parameter second, Arena *arena) {
    CFunction shape = {.name = arena_format(arena, format, plan->names->lower),
                       .file = IN_MODEL_FILE,
                       .returns_status = true};
    return plan_function(plan, shape, second, arena);
}

static void plan_faults(Plan *plan, Arena *arena) {
    const Program *program = plan->program;
    CFunction *function = add_model_function(plan, "faults_of_%s", (Parameter){"int *", "bone"}, arena);
    IrValue *roots = NULL;
    size_t count = 0;
    for (size_t i = 0; i < program->unpolished_count; i++)
        ARENA_PUSH(arena, roots, count, program->unpolished_rigids[i]);
    for (size_t i = 0; i < program->rig->control_count; i++) // even one that nothing reads
        ARENA_PUSH(arena, roots, count, ir_input(program->ir, i));
    Faults faults = find_faults(program, ir_cone(program->ir, roots, count, arena), arena);
    FOR_EACH (const Fault, fault, faults.at, faults.count) {
        const char *bit = status_bit_name(fault->bit);
        Store store = {"if (", arena_format(arena, ") status |= %s", bit), NO_PARAMETER};
        if (fault->bone != NO_INDEX)
            store = (Store){"if (",
                            arena_format(arena, ") status |= rig_blame(bone, %s, %s)",
                                         plan->names->bones[fault->bone].constant, bit),
                            1};
        function_store(function, arena, fault_scope(program->rig, fault), store, &fault->condition, 1);
    }
}

static void plan_velocities(Plan *plan, Arena *arena) {
    const Rig *rig = plan->program->rig;
    CFunction *function =
        add_model_function(plan, "%s_velocities", (Parameter){"const rig_real *", "rates"}, arena);
    function->is_public = true;
    function->parameters[2] = (Parameter){"rig_twist *", "twists"};
    Load *loads = ARENA_NEW(arena, Load, 2 * rig->control_count);
    for (size_t i = 0; i < rig->control_count; i++) {
        const ItemName *control = &plan->names->controls[i];
        loads[i] = function->loads[i];
        loads[rig->control_count + i] = (Load){arena_format(arena, "rate_of_%s", control->stem),
                                               arena_format(arena, "rates[%s]", control->constant), 1};
    }
    function->loads = loads;
    plan->velocities = function;

    Derivatives twists = derive_twists(plan->program, arena);
    for (size_t bone = 0; bone < rig->bone_count; bone++) {
        Store store = {arena_format(arena, "rig_put_twist(&twists[%s], ", plan->names->bones[bone].constant),
                       ")", 2};
        function_store(function, arena, bone, store, &twists.values[bone * TWIST_SIZE], TWIST_SIZE);
    }
    plan_status(plan, function, twists.faults, arena);
}

static void plan_jacobian(Plan *plan, bool with_batch, Arena *arena) {
    const Program *program = plan->program;
    const AssetNames *names = plan->names;
    size_t columns = program->rig->control_count;
    CFunction *function =
        add_model_function(plan, "%s_jacobian", (Parameter){"rig_real *", "outputs"}, arena);
    function->is_public = true;
    function->may_take_shortcut = true;
    function->parameters[2] = (Parameter){"rig_real *", "jacobian"};
    const char **suffixes = ARENA_NEW(arena, const char *, columns);
    for (size_t i = 0; i < columns; i++)
        suffixes[i] = arena_format(arena, "by_%s", names->controls[i].stem);

    Derivatives jacobian = derive_jacobian(program, suffixes, arena);
    plan->jacobian = jacobian.values;
    for (size_t row = 0; row < program->rig->output_count; row++) {
        const char *output = names->outputs[row].constant;
        size_t scope = program->rig->bone_count + (size_t)program->rig->outputs[row].property;
        function_store(function, arena, scope, (Store){arena_format(arena, "outputs[%s] = ", output), "", 1},
                       &program->unpolished_outputs[row], 1);
        for (size_t i = 0; i < columns; i++) {
            const char *cell = arena_format(arena, "jacobian[%s * %s_CONTROL_COUNT + %s] = ", output,
                                            names->upper, names->controls[i].constant);
            function_store(function, arena, scope, (Store){cell, "", 2}, &jacobian.values[row * columns + i],
                           1);
        }
    }
    plan_status(plan, function, jacobian.faults, arena);
    if (with_batch)
        plan->jacobian_batch =
            plan_batch_by_output(plan, "jacobian", jacobian.values, columns, jacobian.faults, arena);
}

static bool has_jacobian(const Rig *rig) {
    return rig->output_count > 0 && rig->control_count > 0;
}

void plan_model(Plan *plan, bool batches_jacobian, Arena *arena) {
    size_t first = plan->function_count;
    plan_faults(plan, arena);
    plan_velocities(plan, arena);
    if (has_jacobian(plan->program->rig)) plan_jacobian(plan, batches_jacobian, arena);
    for (size_t i = first; i < plan->function_count; i++) {
        IrOutputs *outputs = &plan->functions[i]->outputs;
        ir_polish(plan->program->ir, outputs->values, outputs->value_count);
        plan->functions[i]->counts = ir_count(plan->program->ir, outputs->values, outputs->value_count);
    }
}

static const struct {
    const char *symbol, *comment, *parameters;
    bool needs_jacobian;
} entries[] = {
    {"evaluate_checked", "Poses the rig, and says whether that pose is possible.",
     "const rig_real *controls, rig_rigid *deform", false},
    {"find_fault", "The same status, and the first bone that is at fault, or -1.",
     "const rig_real *controls, int *bone", false},
    {"velocities", "Each bone's velocities, while each control changes at its rate.",
     "const rig_real *controls, const rig_real *rates, rig_twist *twists", false},
    {"jacobian",
     "The outputs and their derivatives: a row an output, a column a control, in their own units.",
     "const rig_real *controls, rig_real *outputs, rig_real *jacobian", true},
    {"solve",
     "Moves the free controls, within their ranges, until the outputs meet the goals. is_free may be NULL "
     "for all.",
     "const rig_goal *goals, size_t count, const bool *is_free, rig_real *controls", true},
};

void declare_model(Text *header, const Plan *plan) {
    const AssetNames *names = plan->names;
    text_format(header, "/* ---- In %s.model.c ---- */\n\n", names->file);
    for (size_t i = 0; i < COUNT_OF(entries); i++) {
        if (entries[i].needs_jacobian && !has_jacobian(plan->program->rig)) continue;
        add_link_name(header, names->lower, entries[i].symbol, names->layout);
        text_format(header, "/* %s */\nrig_status %s_%s(%s);\n\n", entries[i].comment, names->lower,
                    entries[i].symbol, entries[i].parameters);
    }
}

static void add_solver_tables(Text *out, const Plan *plan) {
    const Rig *rig = plan->program->rig;
    text_add(
        out,
        "    static const rig_freedom freedoms[] = { /* min, max, whether it takes any real number */\n");
    for (size_t i = 0; i < rig->control_count; i++) {
        text_add(out, "        {");
        add_table_real(out, rig->controls[i].min);
        text_add(out, ", ");
        add_table_real(out, rig->controls[i].max);
        text_format(out, ", %s}, /* %s */\n", rig->controls[i].type == CONTROL_FLOAT ? "true" : "false",
                    plan->names->controls[i].constant);
    }
    text_add(
        out,
        "    };\n    static const bool can_move[] = { /* as the Jacobian: 0 where it is always zero */\n");
    for (size_t row = 0; row < rig->output_count; row++) {
        text_add(out, "       ");
        for (size_t i = 0; i < rig->control_count; i++)
            text_add(out, plan->jacobian[row * rig->control_count + i] == IR_ZERO ? " 0," : " 1,");
        text_format(out, " /* %s */\n", plan->names->outputs[row].constant);
    }
    text_add(out, "    };\n");
}

static void add_solver(Text *out, const Plan *plan) {
    const char *lower = plan->names->lower, *upper = plan->names->upper;
    text_format(out,
                "\nrig_status %s_solve(const rig_goal *goals, size_t count, const bool *is_free, rig_real "
                "*controls) {\n",
                lower);
    add_solver_tables(out, plan);
    text_format(out,
                "    static const rig_model model = {%s_CONTROL_COUNT, %s_OUTPUT_COUNT, freedoms, can_move, "
                "%s_jacobian};\n"
                "    rig_real work[RIG_MODEL_WORK_SIZE(%s_CONTROL_COUNT, %s_OUTPUT_COUNT)];\n"
                "    return rig_meet_goals(&model, goals, count, is_free, controls, work);\n}\n",
                upper, upper, lower, upper, upper);
}

void emit_model(Text *source, const Plan *plan) {
    const char *lower = plan->names->lower;
    text_format(source, "#include \"%s.h\"\n\n#include \"rigc_generated.h\"\n#include \"rigc_model.h\"\n",
                plan->names->file);
    write_functions(source, plan, IN_MODEL_FILE);
    text_format(source,
                "\nrig_status %s_find_fault(const rig_real *controls, int *bone) {\n"
                "    *bone = -1;\n    return faults_of_%s(controls, bone);\n}\n\n"
                "rig_status %s_evaluate_checked(const rig_real *controls, rig_rigid *deform) {\n"
                "    int bone = -1;\n    %s_evaluate(controls, deform);\n    return faults_of_%s(controls, "
                "&bone);\n}\n",
                lower, lower, lower, lower, lower);
    if (has_jacobian(plan->program->rig)) add_solver(source, plan);
}
