#include "pipeline.h"

#include <assert.h>
#include <string.h>

#include "analysis/float_check.h"
#include "analysis/pose_choice.h"
#include "emit/dump.h"
#include "emit/model.h"
#include "emit/runs.h"
#include "emit/shortcut.h"
#include "ir/invariants.h"
#include "ir/passes.h"
#include "lower/lower.h"
#include "map/map.h"

static void read_map(Compilation *c) {
    if (!c->rig) c->rig = map_read_file(c->path, lower_constraint_catalog, &c->arena, &c->diag);
}

static void lower(Compilation *c) {
    c->ir = ir_new(true);
    c->program = lower_rig(c->rig, c->ir, &c->arena, &c->diag);
}

static void polish_set(Ir *ir, const OutputSet *set, Arena *arena) {
    IrValue *roots = ARENA_NEW(arena, IrValue, set->count + set->faults.count),
            *conditions = roots + set->count;
    memcpy(roots, set->values, set->count * sizeof *roots);
    for (size_t i = 0; i < set->faults.count; i++)
        conditions[i] = set->faults.at[i].condition;
    ir_polish(ir, roots, set->count + set->faults.count);
    memcpy(set->values, roots, set->count * sizeof *roots);
    for (size_t i = 0; i < set->faults.count; i++)
        set->faults.at[i].condition = conditions[i];
}

// Before the plan, so that all functions of one set of outputs round alike.
static void polish(Compilation *c) {
    OutputSets sets = program_output_sets(c->program);
    for (size_t i = 0; i < sets.count; i++)
        polish_set(c->ir, &sets.at[i], &c->arena);
}

static void plan(Compilation *c) {
    c->plan = plan_functions(c->program, &c->arena);
}

// A batch fills its vectors with instances instead.
static void bundle(Compilation *c) {
    for (size_t i = 0; i < c->plan.function_count; i++) {
        CFunction *function = c->plan.functions[i];
        if (c->options.tuning == TUNE_SPEED && !function->lanes)
            ir_bundle_angles(c->ir, function->outputs.values, function->outputs.value_count);
    }
}

// No later stage changes the bits of these functions, so this judges the operations that are shipped.
static void check(Compilation *c) {
    Program shipped = *c->program;
    shipped.rigids = c->plan.pose->outputs.values;
    if (c->plan.matrices) shipped.matrices = c->plan.matrices->outputs.values;
    if (c->plan.outputs) shipped.outputs = c->plan.outputs->outputs.values;
    c->plan.poses = (PoseList){c->rig->poses, c->rig->pose_count};
    c->check = check_program(&shipped, c->plan.poses, &c->arena);
    if (!check_has_culprit(&c->check)) c->float_fault = find_float_fault(&shipped, &c->arena);
    c->plan.float_refusal = float_refusal(c->rig, c->float_fault, &c->arena);
    if (c->options.most_poses)
        c->plan.poses = choose_poses(c->rig, c->options.most_poses, &c->arena, &c->diag);
}

// After the check, which has no rates to give the graph.
static void derive(Compilation *c) {
    if (c->options.standalone.count == 0) plan_model(&c->plan, c->options.batches_jacobian, &c->arena);
}

static void shorten(Compilation *c) {
    plan_shortcuts(&c->plan, &c->arena);
}

static void schedule(Compilation *c) {
    IrOrder order = c->options.tuning == TUNE_SIZE ? ORDER_BY_SCOPE : ORDER_IN_ROUNDS;
    for (size_t i = 0; i < c->plan.function_count; i++) {
        CFunction *function = c->plan.functions[i];
        store_runs(&c->plan, function, &c->arena);
        function->schedule = ir_schedule(c->ir, &function->outputs, order, &c->arena);
    }
}

static void emit(Compilation *c) {
    c->emitted = emit_rig(&c->plan, &c->options, &c->arena);
}

static const struct {
    const char *name;
    void (*run)(Compilation *compilation);
} stages[STAGE_COUNT] = {
    [STAGE_READ] = {"read", read_map},         // JSON to a checked Rig
    [STAGE_LOWER] = {"lower", lower},          // to a graph, which simplifies as it is built
    [STAGE_POLISH] = {"polish", polish},       // leftover signs and factors move into constants
    [STAGE_PLAN] = {"plan", plan},             // which functions there are, and what each one stores
    [STAGE_BUNDLE] = {"bundle", bundle},       // independent angles go in fours
    [STAGE_CHECK] = {"check", check},          // the graph against the map's tests, in both precisions
    [STAGE_DERIVE] = {"derive", derive},       // status and derivatives, as more functions
    [STAGE_SHORTEN] = {"shorten", shorten},    // fewer guards for controls within their ranges
    [STAGE_SCHEDULE] = {"schedule", schedule}, // the order of each function's statements
    [STAGE_EMIT] = {"emit", emit},             // C, in memory
};

static void assert_invariants(const Compilation *c) {
    if (!c->program) return;
    assert(!ir_broken_invariant(c->ir));
    OutputSets sets = program_output_sets(c->program);
    for (size_t i = 0; i < sets.count; i++)
        assert(ir_are_numbers(c->ir, sets.at[i].values, sets.at[i].count));
    for (size_t i = 0; i < c->plan.function_count; i++) {
        const CFunction *function = c->plan.functions[i];
        assert(function->returns_status ||
               ir_are_numbers(c->ir, function->outputs.values, function->outputs.value_count));
        assert(c->next <= STAGE_SCHEDULE ||
               !ir_broken_schedule(c->ir, &function->outputs, &function->schedule));
    }
}

bool compile_through(Compilation *compilation, Stage last) {
    while (compilation->next <= last && compilation->diag.error_count == 0) {
        stages[compilation->next++].run(compilation);
        assert_invariants(compilation);
    }
    return compilation->diag.error_count == 0;
}

void compilation_free(Compilation *compilation) {
    emitted_free(&compilation->emitted);
    ir_free(compilation->ir);
    arena_free(&compilation->arena);
}

const char *stage_name(Stage stage) {
    return stages[stage].name;
}

void dump_stage(Text *out, const Compilation *compilation) {
    switch (compilation->next - 1) {
    case STAGE_READ: dump_rig(out, compilation->rig); break;
    case STAGE_LOWER:
    case STAGE_POLISH: dump_program(out, compilation->program); break;
    case STAGE_PLAN:
    case STAGE_DERIVE:
    case STAGE_SHORTEN:
    case STAGE_BUNDLE: dump_plan(out, &compilation->plan); break;
    case STAGE_CHECK: text_add(out, compilation->check.lines); break;
    case STAGE_SCHEDULE: dump_schedules(out, &compilation->plan); break;
    default: dump_files(out, &compilation->emitted); break;
    }
}
