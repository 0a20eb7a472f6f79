// The graph's derivatives against its central differences, on all saved rigs. The pytest suites do the same
// with the generated C.
#include <glob.h>
#include <string.h>

#include "analysis/derivatives.h"
#include "analysis/tables.h"
#include "pipeline.h"
#include "support/differences.h"
#include "support/quoted_map.h"

enum { POSES = 5 };
static const double TOLERANCE = 1e-6;
static const double ITERATED_TOLERANCE = 1e-2; // the iteration stops short of the solution

// A rig_def holds plain functions.
static struct {
    const Program *program;
    Derivatives twists, jacobian;
    double *inputs, *values; // the inputs are the controls, and then their rates
} graph;

static void run(const double *controls, const IrValue *wanted, size_t count, double *results) {
    memcpy(graph.inputs, controls, graph.program->rig->control_count * sizeof *controls);
    ir_evaluate(graph.program->ir, graph.inputs, graph.values);
    for (size_t i = 0; i < count; i++)
        results[i] = graph.values[wanted[i]];
}

static void pose(const double *controls, rig_rigid *deform) {
    run(controls, graph.program->rigids, graph.program->rig->bone_count * RIGID_SIZE, (double *)deform);
}

static rig_status measure(const double *controls, double *outputs) {
    run(controls, graph.program->outputs, graph.program->rig->output_count, outputs);
    return RIG_OK;
}

static rig_status velocities(const double *controls, const double *rates, rig_twist *twists) {
    const Rig *rig = graph.program->rig;
    memcpy(graph.inputs + rig->control_count, rates, rig->control_count * sizeof *rates);
    run(controls, graph.twists.values, rig->bone_count * TWIST_SIZE, (double *)twists);
    return status_of_faults(graph.twists.faults, graph.values);
}

static rig_status jacobian(const double *controls, double *outputs, double *cells) {
    const Rig *rig = graph.program->rig;
    measure(controls, outputs);
    run(controls, graph.jacobian.values, rig->output_count * rig->control_count, cells);
    return status_of_faults(graph.jacobian.faults, graph.values);
}

static bool iterates(const Program *program) {
    for (size_t i = 0; i < program->chain_count; i++)
        if (program->chains[i].choice.method <= IK_GUARDED) return true;
    return false;
}

static void assert_agrees(const char *path, Agreement agreement, double tolerance) {
    if (agreement.worst > tolerance) fail_msg("%s, %s: off by %g", path, agreement.name, agreement.worst);
    assert_true(agreement.kinks <= agreement.compared / 20);
}

static Agreements check(Compilation *map) {
    Arena *arena = &map->arena;
    assert_true(compile_through(map, STAGE_POLISH));
    rig_def rig = *build_def(map->program, arena);
    rig.evaluate = pose;
    rig.evaluate_outputs = measure;
    graph.program = map->program;
    graph.twists = derive_twists(map->program, arena);
    graph.jacobian = derive_jacobian(map->program, NULL, arena);
    graph.inputs = ARENA_NEW(arena, double, 2 * map->rig->control_count);
    graph.values = ARENA_NEW(arena, double, ir_size(map->ir));

    Agreements found = compare_with_differences((Differentiable){&rig, velocities, jacobian}, POSES);
    double ik_tolerance = iterates(map->program) ? ITERATED_TOLERANCE : TOLERANCE;
    assert_agrees(map->diag.file, found.plain, TOLERANCE);
    assert_agrees(map->diag.file, found.by_ik, ik_tolerance);
    assert_agrees(map->diag.file, found.outputs, ik_tolerance);
    compilation_free(map);
    return found;
}

static void saved_rigs_match_their_differences(void **state) {
    (void)state;
    static const char *const patterns[] = {"tests/lower/*/*.json", "tests/compat/format1/*.json",
                                           "rigs/*.json", "tests/bench/linkages/*.json",
                                           "examples/loader/loader.json"};
    glob_t maps;
    int compared = 0;
    for (size_t i = 0; i < COUNT_OF(patterns); i++)
        assert_int_equal(glob(patterns[i], i ? GLOB_APPEND : 0, NULL, &maps), 0);
    for (char **path = maps.gl_pathv; *path; path++)
        compared +=
            check(&(Compilation){.path = *path, .diag = {.file = *path, .stream = stderr}}).plain.compared;
    globfree(&maps);
    assert_true(compared > 10000);
}

static void the_rarer_functions_have_their_slopes(void **state) {
    static const char *const expressions[] = {"log1p(v + 2)",
                                              "expm1(v)",
                                              "cbrt(v)",
                                              "erf(v)",
                                              "erfc(v)",
                                              "gamma(v + 3)",
                                              "lgamma(v / 9 - 2.5)",
                                              "lgamma(v + 30)",
                                              "asinh(v)",
                                              "acosh(v + 3)",
                                              "atanh(v / 2)",
                                              "frexp(v)[0]",
                                              "ldexp(v, 3)",
                                              "remainder(v, 0.7)",
                                              "hypot(v, 2)",
                                              "pow(v + 2, v)"};
    Messages *messages = *state;
    for (size_t i = 0; i < COUNT_OF(expressions); i++) {
        const char *members =
            arena_format(&messages->arena,
                         "'asset': 'a', 'blender_version': '5.2.0', 'controls': [{'name': 'c', 'min': -1, "
                         "'max': 1}], 'bones': [{'name': 'b', 'location': "
                         "[{'expression': '%s', 'variables': {'v': 'c'}}, 0, 0]}]",
                         expressions[i]);
        Compilation map = {.rig = read_clean_map(messages, members),
                           .diag = {.file = expressions[i], .stream = stderr}};
        assert_int_equal(check(&map).plain.compared, POSES * TWIST_SIZE);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(saved_rigs_match_their_differences),
                                       MESSAGES_TEST(the_rarer_functions_have_their_slopes)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
