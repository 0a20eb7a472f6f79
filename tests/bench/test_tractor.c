// Rigs that use nothing new must pay nothing for it.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "pipeline.h"

// Lower this when the compiler improves.
enum { MOST_OPERATIONS = 715 };

static void benchmark_tractor_keeps_its_shape_and_cost(void **state) {
    (void)state;
    const char *path = "tests/bench/bench_tractor.json";
    Compilation tractor = {.path = path, .diag = {.file = path, .stream = stderr}};
    assert_true(compile_through(&tractor, STAGE_PLAN));
    assert_int_equal(tractor.rig->control_count, 13);
    assert_int_equal(tractor.rig->bone_count, 40);
    assert_null(tractor.plan.matrices);
    IrCounts counts = tractor.plan.pose->counts;
    assert_int_equal(counts.calls, 0);
    assert_in_range(counts.total, 1, MOST_OPERATIONS);
    compilation_free(&tractor);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(benchmark_tractor_keeps_its_shape_and_cost)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
