// Each stage does its job, leaves the graph's invariants whole, and can be printed.
#include <string.h>

#include "ir/invariants.h"
#include "pipeline.h"
#include "support/quoted_map.h"

static const char TRACTOR[] = "tests/bench/bench_tractor.json";

static Compilation compiled(const char *path, Tuning tuning, Stage last) {
    Compilation map = {.path = path, .options.tuning = tuning, .diag = {.file = path, .stream = stderr}};
    assert_true(compile_through(&map, last));
    return map;
}

static IrCounts counts_of(const Compilation *map, const CFunction *function) {
    return ir_count(map->ir, function->outputs.values, function->outputs.value_count);
}

static void assert_invariants(const Compilation *map) {
    if (map->ir) assert_null(ir_broken_invariant(map->ir));
    for (size_t i = 0; i < map->plan.function_count && map->next > STAGE_SCHEDULE; i++)
        assert_null(
            ir_broken_schedule(map->ir, &map->plan.functions[i]->outputs, &map->plan.functions[i]->schedule));
}

static void invariants_hold_after_every_stage(void **state) {
    (void)state;
    const char *const paths[] = {TRACTOR, "tests/lower/ik/scaled.json",
                                 "tests/lower/saved/transformation.json"};
    for (size_t i = 0; i < 2 * COUNT_OF(paths); i++) {
        Compilation map = compiled(paths[i / 2], i % 2 ? TUNE_SIZE : TUNE_SPEED, STAGE_READ);
        for (Stage stage = STAGE_READ; stage < STAGE_COUNT; stage++) {
            assert_true(compile_through(&map, stage));
            assert_invariants(&map);
        }
        compilation_free(&map);
    }
}

static void every_stage_can_be_printed(void **state) {
    (void)state;
    static const char *const expected[STAGE_COUNT] = {
        [STAGE_READ] = "  DAMPED_TRACK: bone \"",
        [STAGE_LOWER] = " = SQRT %",
        [STAGE_POLISH] = "  rigids[39] =",
        [STAGE_PLAN] = "packed_pose_of_bench_tractor:\n",
        [STAGE_BUNDLE] = " = CALL rig_sincos4_",
        [STAGE_CHECK] = "bench_tractor PASS",
        [STAGE_DERIVE] = "bench_tractor_velocities:\n",
        [STAGE_SHORTEN] = "bench_tractor_evaluate:\n",
        [STAGE_SCHEDULE] = "bench_tractor_evaluate, chunk 1, round 2:\n",
        [STAGE_EMIT] = "bench_tractor.batch.h:\n/* Generated",
    };
    Compilation map = compiled(TRACTOR, TUNE_SPEED, STAGE_READ);
    for (Stage stage = STAGE_READ; stage < STAGE_COUNT; stage++) {
        Text dump = {0};
        compile_through(&map, stage);
        dump_stage(&dump, &map);
        assert_contains(dump.bytes, expected[stage]);
        text_free(&dump);
    }
    compilation_free(&map);
}

static void polishing_saves_operations(void **state) {
    (void)state;
    Compilation map = compiled(TRACTOR, TUNE_SPEED, STAGE_LOWER);
    OutputSet rigids = program_output_sets(map.program).at[0];
    size_t before = ir_count(map.ir, rigids.values, rigids.count).total;
    compile_through(&map, STAGE_POLISH);
    assert_in_range(ir_count(map.ir, rigids.values, rigids.count).total, 1, before - 1);
    compilation_free(&map);
}

static void angles_are_bundled_only_for_one_pose_at_speed(void **state) {
    (void)state;
    Compilation fast = compiled(TRACTOR, TUNE_SPEED, STAGE_BUNDLE),
                small = compiled(TRACTOR, TUNE_SIZE, STAGE_BUNDLE);
    assert_in_range(counts_of(&fast, fast.plan.pose).calls, 2, 4);
    assert_int_equal(counts_of(&fast, fast.plan.packed_batch).calls, 0);
    assert_int_equal(counts_of(&small, small.plan.pose).calls, 0);
    compilation_free(&fast);
    compilation_free(&small);
}

static void the_check_judges_what_is_shipped(void **state) {
    (void)state;
    Compilation map = compiled(TRACTOR, TUNE_SPEED, STAGE_BUNDLE);
    IrValue *last = &map.plan.pose->outputs.values[map.plan.pose->outputs.value_count - 1];
    *last = ir_add(map.ir, *last, ir_const(map.ir, 2e-4));
    compile_through(&map, STAGE_CHECK);
    assert_contains(map.check.lines, "bench_tractor FAIL");
    assert_false(map.check.passes);
    compilation_free(&map);
}

static void a_stage_that_reports_an_error_is_the_last(void **state) {
    Messages *messages = *state;
    const Rig *rig = read_clean_map(
        messages,
        "'bones': [{'name': 'a', 'constraints': [{'type': 'COPY_ROTATION', 'target': {'bone': 'a'}}]}]");
    Compilation map = {.rig = rig, .diag = messages->diag};
    assert_false(compile_through(&map, STAGE_EMIT));
    assert_contains(messages_take(messages), "dependency cycle");
    assert_int_equal(map.next, STAGE_POLISH);
    compilation_free(&map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(invariants_hold_after_every_stage),
        cmocka_unit_test(every_stage_can_be_printed),
        cmocka_unit_test(polishing_saves_operations),
        cmocka_unit_test(angles_are_bundled_only_for_one_pose_at_speed),
        cmocka_unit_test(the_check_judges_what_is_shipped),
        MESSAGES_TEST(a_stage_that_reports_an_error_is_the_last),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
