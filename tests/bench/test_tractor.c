// Rigs that use nothing new must pay nothing for it.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "lower/lower.h"
#include "map/map.h"

// Lower this when the compiler improves.
enum { MOST_OPERATIONS = 715 };

static void benchmark_tractor_keeps_its_shape_and_cost(void **state) {
    (void)state;
    Arena arena = {0};
    Diag diag = {.file = "tests/bench/bench_tractor.json", .stream = stderr};
    const Rig *rig = map_read_file(diag.file, lower_constraint_catalog, &arena, &diag);
    assert_non_null(rig);
    assert_int_equal(rig->control_count, 13);
    assert_int_equal(rig->bone_count, 40);

    Ir *ir = ir_new(true);
    const Program *program = lower_rig(rig, ir, &arena, &diag);
    assert_non_null(program);
    assert_null(program->matrices);
    IrCounts counts = ir_count(ir, program->rigids, rig->bone_count * RIGID_SIZE);
    assert_int_equal(counts.calls, 0);
    assert_in_range(counts.total, 1, MOST_OPERATIONS);
    ir_free(ir);
    arena_free(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(benchmark_tractor_keeps_its_shape_and_cost)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
