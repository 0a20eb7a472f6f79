// Walks a schedule: one C function, or one that calls its chunks in turn. spelling.c writes each value.
#include "emit/writer.h"

#include <string.h>

#include "emit/comments.h"
#include "emit/locals.h"
#include "emit/spelling.h"

typedef struct {
    const CFunction *function;
    Arena *arena;
    NameScope locals;
    Speller speller;
    Commentary *commentary;
    const IrStep *const *step_of; // by value
    const IrStep *next_step;

    // of the chunk being written
    uint32_t chunk;
    Text loads, body;
    uint32_t *fetched_in; // by value: the last chunk, plus one, that loaded it or took it from `carry`
    bool uses_parameter[MAX_PARAMETERS + 1], uses_carry;
} Writer;

// Reading every input before the first store spares the compiler any doubt about aliasing.
static void load_input(Writer *writer, IrValue value) {
    const Load *load = &writer->function->loads[(size_t)writer->speller.ir->nodes[value].number];
    const char **identifier = &writer->speller.identifiers[value];
    if (!*identifier) *identifier = scope_identifier(&writer->locals, load->name);
    text_format(&writer->loads, "    const %s %s = %s;\n", spell_type(&writer->speller, value), *identifier,
                load->source);
    writer->uses_parameter[load->parameter] = true;
}

static void start_statement(Writer *writer, IrValue value) {
    text_format(&writer->body, "    const %s %s = ", spell_type(&writer->speller, value),
                writer->speller.identifiers[value]);
}

// Declares what these values read and the chunk does not have yet: inputs, and earlier chunks' values.
static void fetch(Writer *writer, const IrValue *values, size_t count) {
    const Ir *ir = writer->speller.ir;
    FOR_EACH (const IrValue, value, values, count) {
        const IrStep *step = writer->step_of[*value];
        if (writer->fetched_in[*value] == writer->chunk + 1) continue;
        writer->fetched_in[*value] = writer->chunk + 1;
        if (ir->nodes[*value].op == OP_INPUT) {
            load_input(writer, *value);
        } else if (!step) {
            fetch(writer, ir->nodes[*value].args, (size_t)ir_ops[ir->nodes[*value].op].operand_count);
        } else if (step->chunk != writer->chunk) {
            start_statement(writer, *value);
            spell_carry_load(&writer->speller, *value, step->carry_slot);
            text_add(&writer->body, ";\n");
            writer->uses_carry = true;
        }
    }
}

static void write_statement(Writer *writer, IrValue value) {
    const Speller *speller = &writer->speller;
    const IrNode *node = &speller->ir->nodes[value];
    if (node->op == OP_CALL) {
        spell_solver_call(speller, value);
        return;
    }
    start_statement(writer, value);
    spell_definition(speller, value);
    text_add(&writer->body, ";\n");

    int slot = writer->step_of[value]->carry_slot;
    if (slot >= 0) spell_carry_store(speller, value, slot);
    writer->uses_carry |= slot >= 0;
}

static const IrCall *storing_solver(const CFunction *function, size_t group) {
    return function->storing_solvers ? function->storing_solvers[group] : NULL;
}

static void write_store(Writer *writer, size_t index) {
    const Store *store = &writer->function->stores[index];
    const IrGroup *group = &writer->function->outputs.groups[index];
    const IrValue *values = &writer->function->outputs.values[group->first];
    writer->uses_parameter[store->parameter] = true;
    const IrCall *solver = storing_solver(writer->function, index);
    if (solver) {
        spell_solver_block(&writer->speller, solver, store->before, store->after);
        return;
    }
    text_format(&writer->body, "    %s", store->before);
    for (size_t i = 0; i < group->count; i++) {
        if (i > 0) text_add(&writer->body, ", ");
        spell_value(&writer->speller, values[i]);
    }
    text_format(&writer->body, "%s;\n", store->after);
}

static void write_step(Writer *writer, const IrStep *step) {
    size_t count;
    const IrValue *reads = ir_step_reads(writer->speller.ir, &writer->function->outputs, step, &count);
    comment_on_place(&writer->body, writer->commentary, step);
    fetch(writer, reads, count);
    comment_on_drivers(&writer->body, writer->commentary, step);
    if (step->is_output)
        write_store(writer, step->index);
    else
        write_statement(writer, step->index);
}

static size_t parameter_count(const CFunction *function) {
    size_t count = 0;
    while (count < MAX_PARAMETERS && function->parameters[count].name)
        count++;
    return count;
}

static const char *result_type(const CFunction *function) {
    return function->returns_status ? "rig_status" : "void";
}

static void add_parameters(Text *out, const CFunction *function, bool with_types) {
    for (size_t i = 0; i < parameter_count(function); i++)
        text_format(out, "%s%s%s", i ? ", " : "", with_types ? function->parameters[i].type : "",
                    function->parameters[i].name);
}

static void write_chunk(Text *out, Writer *writer, uint32_t index) {
    const CFunction *function = writer->function;
    const IrStep *end = function->schedule.steps + function->schedule.step_count;
    writer->chunk = index;
    writer->uses_carry = false;
    memset(writer->uses_parameter, 0, sizeof writer->uses_parameter);
    while (writer->next_step < end && writer->next_step->chunk == index)
        write_step(writer, writer->next_step++);

    text_add(out, text_finish(&writer->loads, writer->arena));
    for (size_t i = 0; i < parameter_count(function); i++)
        if (!writer->uses_parameter[i]) text_format(out, "    (void)%s;\n", function->parameters[i].name);
    if (!writer->uses_carry && function->schedule.chunk_count > 1) text_add(out, "    (void)carry;\n");
    if (function->returns_status) text_add(out, "    rig_status status = RIG_OK;\n");
    text_add(out, text_finish(&writer->body, writer->arena));
    if (function->returns_status) text_add(out, "    return status;\n");
}

static void write_chunk_functions(Text *out, Writer *writer) {
    for (uint32_t i = 0; i < writer->function->schedule.chunk_count; i++) {
        text_format(out, "\nRIG_CHUNK %s chunk%u_of_%s(", result_type(writer->function), i + 1,
                    writer->function->name);
        add_parameters(out, writer->function, true);
        text_format(out, ", %s *carry) {\n", spell_type(&writer->speller, IR_ZERO));
        write_chunk(out, writer, i);
        text_add(out, "}\n");
    }
}

static void write_chunk_calls(Text *out, const Writer *writer) {
    const IrSchedule *schedule = &writer->function->schedule;
    text_format(out, "    %s carry[%zu]; /* values that one chunk leaves for a later one */\n",
                spell_type(&writer->speller, IR_ZERO), schedule->carry_count ? schedule->carry_count : 1);
    bool returns_status = writer->function->returns_status;
    if (returns_status) text_add(out, "    rig_status status = RIG_OK;\n");
    for (size_t i = 0; i < schedule->chunk_count; i++) {
        text_format(out, "    %schunk%zu_of_%s(", returns_status ? "status |= " : "", i + 1,
                    writer->function->name);
        add_parameters(out, writer->function, false);
        text_add(out, ", carry);\n");
    }
    if (returns_status) text_add(out, "    return status;\n");
}

static void write_function(Text *out, const Plan *plan, const CFunction *function, const char *table_suffix) {
    const Ir *ir = plan->program->ir;
    Arena arena = {0};
    Writer writer = {.function = function, .arena = &arena, .locals = {.arena = &arena}};
    writer.speller = (Speller){&writer.body, ir, function->lanes,
                               ARENA_NEW(&arena, const char *, ir_size(ir)), table_suffix};
    writer.fetched_in = ARENA_NEW(&arena, uint32_t, ir_size(ir));
    writer.step_of = ir_defining_steps(ir, &function->schedule, &arena);
    writer.commentary = commentary_new(plan, function, &arena);
    writer.next_step = function->schedule.steps;
    for (size_t i = 0; i < parameter_count(function); i++)
        scope_reserve(&writer.locals, function->parameters[i].name);
    name_statements(plan, function, writer.step_of, &writer.locals, writer.speller.identifiers);

    bool is_split = function->schedule.chunk_count > 1;
    if (is_split) write_chunk_functions(out, &writer);
    comment_on_function(out, function, function == plan->pose);
    const char *linkage = function->is_public ? "" : function->is_rare ? "RIG_CHUNK " : "static ";
    text_format(out, "%s%s %s(", linkage, result_type(function), function->name);
    add_parameters(out, function, true);
    text_add(out, ") {\n");
    if (function->opening) text_add(out, function->opening);
    if (is_split)
        write_chunk_calls(out, &writer);
    else
        write_chunk(out, &writer, 0);
    text_add(out, "}\n");
    arena_free(&arena);
}

// The solver that a step calls, or NULL.
static const IrCall *call_in(const Ir *ir, const CFunction *function, const IrStep *step) {
    if (step->is_output) return storing_solver(function, step->index);
    const IrNode *node = &ir->nodes[step->index];
    return node->op == OP_CALL ? &ir->calls[(size_t)node->number] : NULL;
}

// Each solver's header, and then each shared table, once.
static void write_preamble(Text *out, const Plan *plan, FunctionFile file, const char *table_suffix,
                           Arena *arena) {
    NameScope written = {.arena = arena};
    Text tables = {0};
    for (size_t i = 0; i < plan->function_count; i++) {
        const CFunction *function = plan->functions[i];
        for (size_t k = 0; function->file == file && k < function->schedule.step_count; k++) {
            const IrCall *call = call_in(plan->program->ir, function, &function->schedule.steps[k]);
            if (call && scope_reserve(&written, call->solver->header))
                text_format(out, "#include \"%s\"\n", call->solver->header);
            if (call && call->shared_table && scope_reserve(&written, call->shared_table))
                spell_shared_table(&tables, call, table_suffix);
        }
    }
    text_add(out, text_finish(&tables, arena));
}

void write_functions(Text *out, const Plan *plan, FunctionFile file) {
    Arena arena = {0};
    static const char *const kinds[] = {
        [IN_POSE_FILE] = "", [IN_BATCH_FILE] = "batch_", [IN_MODEL_FILE] = "model_"};
    const char *table_suffix = arena_format(&arena, "_%stable_of_%s", kinds[file], plan->names->lower);
    write_preamble(out, plan, file, table_suffix, &arena);
    for (size_t i = 0; i < plan->function_count; i++)
        if (plan->functions[i]->file == file) write_function(out, plan, plan->functions[i], table_suffix);
    arena_free(&arena);
}
