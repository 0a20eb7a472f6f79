// Curves in drivers. tests/blender/test_sequences.py compares every kind of curve with Blender.
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "lower/drivers/curve.h"
#include "rigc_curve.h"

// The value from the graph, which must be the table's too.
static double value_at(const Curve *curve, double x, size_t expected_calls) {
    Arena arena = {0};
    Ir *ir = ir_new(true);
    IrValue value = lower_curve(ir, curve, ir_input(ir, 0));
    double *values = ARENA_NEW(&arena, double, ir_size(ir));
    ir_evaluate(ir, &x, values);
    double result = values[value];
    assert_int_equal(ir_count(ir, &value, 1).calls, expected_calls);
    assert_true(fabs(result - rig_curve_value(curve_table(curve, &arena).numbers, x)) < 1e-6);
    ir_free(ir);
    arena_free(&arena);
    return result;
}

#define assert_curve(curve, x, expected, calls)                                                              \
    assert_true(fabs(value_at(curve, x, calls) - (expected)) < 1e-6)

static void a_polynomial_is_inlined(void **state) {
    (void)state;
    Curve curve = {.form = CURVE_POLYNOMIAL, .numbers = (double[]){1, -2, 3}, .number_count = 3};
    assert_curve(&curve, 2, 9, 0);
}

static void the_two_key_identity_is_inlined_and_snaps_only_between_its_keys(void **state) {
    (void)state;
    const double third = 0.33333334F;
    CurveKey keys[] = {{.at = {0, 0}, .left = {-third, -third}, .right = {third, third}},
                       {.at = {1, 1}, .left = {1 - third, 1 - third}, .right = {1 + third, 1 + third}}};
    Curve curve = {.keys = keys, .key_count = 2, .extrapolates = true};
    const double cases[][2] = {{-7, -7},   {-5e-5, -5e-5}, {9.9e-5, 0},        {1.1e-4, 1.1e-4},
                               {0.3, 0.3}, {0.99995, 1},   {1.00005, 1.00005}, {40, 40}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_curve(&curve, cases[i][0], cases[i][1], 0);
}

static void straight_lines_are_inlined(void **state) {
    (void)state;
    CurveKey keys[] = {{.at = {-1, 4}, .interpolation = INTERPOLATION_LINEAR},
                       {.at = {1, 0}, .interpolation = INTERPOLATION_LINEAR},
                       {.at = {2, 5}, .interpolation = INTERPOLATION_LINEAR}};
    Curve curve = {.keys = keys, .key_count = 3};
    const double cases[][2] = {{-9, 4}, {0, 2}, {0.99995, 0}, {1.00005, 0}, {1.5, 2.5}, {9, 5}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_curve(&curve, cases[i][0], cases[i][1], 0);
    curve.key_count = 1;
    assert_curve(&curve, 3, 4, 0);
}

// With both handles at the full width, x(t) stands still half way.
static void a_bezier_with_a_vertical_tangent_is_one_call(void **state) {
    (void)state;
    CurveKey keys[] = {{.at = {0, 0}, .right = {5, 0}}, {.at = {1, 1}, .left = {0, 1}}};
    Curve curve = {.keys = keys, .key_count = 2};
    for (int step = 1; step < 100; step++) {
        double t = step / 100.0, x = 3 * t * (1 - t) * (1 - t) + t * t * t;
        assert_curve(&curve, x, t * t * (3 - 2 * t), 1);
    }
}

static void any_input_gives_a_finite_value(void **state) {
    (void)state;
    CurveKey keys[] = {
        {.at = {0, 0}, .interpolation = INTERPOLATION_ELASTIC}, {.at = {1, 9}}, {.at = {1, 3}}};
    Curve curve = {
        .keys = keys, .key_count = 3, .before = {CYCLE_MIRROR, 0}, .after = {CYCLE_REPEAT_OFFSET, 0}};
    Arena arena = {0};
    const double inputs[] = {NAN, INFINITY, -1e308, 1e308, 0.5, 1};
    for (size_t i = 0; i < COUNT_OF(inputs); i++)
        assert_true(isfinite(rig_curve_value(curve_table(&curve, &arena).numbers, inputs[i])));
    arena_free(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_polynomial_is_inlined),
        cmocka_unit_test(the_two_key_identity_is_inlined_and_snaps_only_between_its_keys),
        cmocka_unit_test(straight_lines_are_inlined),
        cmocka_unit_test(a_bezier_with_a_vertical_tangent_is_one_call),
        cmocka_unit_test(any_input_gives_a_finite_value),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
