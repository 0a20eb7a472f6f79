// Seeded random graphs, built with and without the optimiser, against the same operations done with libm.
#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "ir/node.h"
#include "ir/passes.h"
#include "support/dice.h"
#include "support/messages.h"

enum { GRAPHS = 3000, INPUTS = 3, STEPS = 40, TRIALS = 8 };

typedef enum {
    CONSTANT,
    ADD,
    SUB,
    MUL,
    SCALE,
    NEG,
    CLAMP,
    MIN,
    MAX,
    ABS,
    SQRT,
    DIV,
    SIN,
    COS,
    ATAN,
    HALF_TURN,
    ARCSINE,
    CUBE,
    EXP,
    LOG,
    SELECT,
    KINDS
} Kind;

typedef struct {
    Kind kind;
    int a, b;
    double number;
} Step;

// Steps 0 to INPUTS - 1 are the inputs.
static void draw_steps(Dice *dice, Step *steps) {
    static const double round_numbers[] = {0, 1, -1, 2, 0.5, -3};
    for (int i = INPUTS; i < STEPS; i++) {
        Step *step = &steps[i];
        step->kind = (Kind)dice_below(dice, dice_below(dice, 2) ? KINDS : CLAMP + 1);
        step->a = i - 1 - dice_below(dice, i < 5 ? i : 5);
        step->b = dice_below(dice, i);
        step->number = dice_below(dice, 2) ? round_numbers[dice_below(dice, 6)] : dice_between(dice, -3, 3);
    }
}

static IrValue one_plus_square(Ir *ir, IrValue a) {
    return ir_add(ir, IR_ONE, ir_mul(ir, a, a));
}

static IrValue build_step(Ir *ir, Step step, IrValue a, IrValue b) {
    IrHalfAngle half;
    switch (step.kind) {
    case CONSTANT: return ir_const(ir, step.number);
    case ADD: return ir_add(ir, a, b);
    case SUB: return ir_sub(ir, a, b);
    case MUL: return ir_mul(ir, a, b);
    case SCALE: return ir_scale(ir, step.number, a);
    case NEG: return ir_neg(ir, a);
    case CLAMP: return ir_clamp(ir, a, step.number - 1, step.number + 0.5);
    case MIN: return ir_min(ir, a, b);
    case MAX: return ir_max(ir, a, b);
    case ABS: return ir_abs(ir, a);
    case SQRT: return ir_sqrt(ir, one_plus_square(ir, a));
    case DIV: return ir_div(ir, a, one_plus_square(ir, b));
    case SIN: return ir_sin(ir, a);
    case COS: return ir_cos(ir, a);
    case ATAN: return ir_atan2(ir, a, IR_ONE);
    case HALF_TURN:
        half = ir_half_angle(ir, ir_atan2(ir, one_plus_square(ir, a), b));
        return ir_mul(ir, half.sin, half.cos);
    case ARCSINE: return ir_asin(ir, ir_clamp(ir, a, -0.9, 0.9));
    case CUBE: return ir_pow(ir, ir_clamp(ir, a, -2, 2), ir_const(ir, 3));
    case EXP: return ir_exp(ir, ir_clamp(ir, a, -2, 2));
    case LOG: return ir_log(ir, one_plus_square(ir, a));
    default: return ir_select(ir, ir_less(ir, ir_input(ir, 0), ir_const(ir, step.number)), a, b);
    }
}

static double compute_step(Step step, double a, double b, double first_input) {
    switch (step.kind) {
    case CONSTANT: return step.number;
    case ADD: return a + b;
    case SUB: return a - b;
    case MUL: return a * b;
    case SCALE: return step.number * a;
    case NEG: return -a;
    case CLAMP: return fmin(fmax(a, step.number - 1), step.number + 0.5);
    case MIN: return fmin(a, b);
    case MAX: return fmax(a, b);
    case ABS: return fabs(a);
    case SQRT: return sqrt(1 + a * a);
    case DIV: return a / (1 + b * b);
    case SIN: return sin(a);
    case COS: return cos(a);
    case ATAN: return atan(a);
    case HALF_TURN: return sin(atan2(1 + a * a, b)) / 2;
    case ARCSINE: return asin(fmin(fmax(a, -0.9), 0.9));
    case CUBE: return pow(fmin(fmax(a, -2), 2), 3);
    case EXP: return exp(fmin(fmax(a, -2), 2));
    case LOG: return log(1 + a * a);
    default: return first_input < step.number ? a : b;
    }
}

static Ir *build(const Step *steps, bool optimise, IrValue *values) {
    Ir *ir = ir_new(optimise);
    for (int i = 0; i < STEPS; i++) {
        values[i] = i < INPUTS ? ir_input(ir, (size_t)i)
                               : build_step(ir, steps[i], values[steps[i].a], values[steps[i].b]);
        ir_refine_range(ir, values[i]);
    }

    // only the last few are roots, so that polishing finds values with one user
    ir_polish(ir, values + STEPS - 4, 4);
    return ir;
}

static void compare_with_libm(const Step *steps, bool optimise, Dice *dice, int graph) {
    IrValue values[STEPS];
    Ir *ir = build(steps, optimise, values);
    double *numbers = calloc(ir_size(ir), sizeof *numbers);
    for (int trial = 0; trial < TRIALS; trial++) {
        double expected[STEPS], largest = 1;
        for (int i = 0; i < STEPS; i++) {
            expected[i] =
                i < INPUTS ? dice_between(dice, -5, 5)
                           : compute_step(steps[i], expected[steps[i].a], expected[steps[i].b], expected[0]);
            largest = fmax(largest, fabs(expected[i]));
        }
        ir_evaluate(ir, expected, numbers);
        for (int i = 0; i < STEPS; i++)
            if (!(fabs(numbers[values[i]] - expected[i]) < 1e-10 * largest * largest))
                fail_msg("graph %d, step %d: %.17g, not %.17g", graph, i, numbers[values[i]], expected[i]);
    }
    free(numbers);
    ir_free(ir);
}

static void optimised_and_plain_graphs_agree_with_libm(void **state) {
    (void)state;
    Dice dice = {1};
    for (int graph = 0; graph < GRAPHS; graph++) {
        Step steps[STEPS];
        draw_steps(&dice, steps);
        compare_with_libm(steps, true, &dice, graph);
        compare_with_libm(steps, false, &dice, graph);
    }
}

static void assert_within(IrRange range, double number, int graph, IrValue value) {
    if (isnan(number) ? !range.maybe_nan : number < range.low || number > range.high)
        fail_msg("graph %d, value %u: %g is outside %g..%g", graph, value, number, range.low, range.high);
}

static void intervals_hold_for_inputs_of_any_size(void **state) {
    (void)state;
    Dice dice = {2};
    for (int graph = 0; graph < GRAPHS; graph++) {
        Step steps[STEPS];
        IrValue values[STEPS];
        draw_steps(&dice, steps);
        Ir *ir = build(steps, true, values);
        double *numbers = calloc(ir_size(ir), sizeof *numbers);
        IrRange *boxed = calloc(ir_size(ir), sizeof *boxed);
        for (int trial = 0; trial < TRIALS; trial++) {
            double inputs[INPUTS];
            IrRange box[INPUTS];
            for (int i = 0; i < INPUTS; i++) {
                inputs[i] = dice_between(&dice, -1.7, 1.7);
                inputs[i] *= pow(10, dice_below(&dice, trial % 2 ? 309 : 3));
                box[i] = (IrRange){inputs[i] - 0.3, inputs[i] + 0.2, false};
            }
            ir_evaluate(ir, inputs, numbers);
            ir_evaluate_ranges(ir, box, boxed);
            for (IrValue value = 0; value < ir_size(ir); value++) {
                assert_within(ir_range(ir, value), numbers[value], graph, value);
                if (trial % 2 == 0) assert_within(boxed[value], numbers[value], graph, value);
            }
        }
        free(boxed);
        free(numbers);
        ir_free(ir);
    }
}

static void bundling_angles_keeps_every_bit(void **state) {
    (void)state;
    enum { MORE = 2 * 7, ROOTS = STEPS + MORE };
    Dice dice = {3};
    for (int graph = 0; graph < GRAPHS; graph++) {
        Step steps[STEPS];
        IrValue plain[ROOTS], bundled[ROOTS];
        draw_steps(&dice, steps);
        Ir *ir = build(steps, true, plain);
        for (int i = 0; i < MORE; i += 2) {
            IrValue angle = ir_scale(ir, dice_between(&dice, 1, 2), plain[i % INPUTS]);
            plain[STEPS + i] = ir_sin(ir, angle);
            plain[STEPS + i + 1] = ir_cos(ir, angle);
        }
        memcpy(bundled, plain, sizeof plain);
        ir_bundle_angles(ir, bundled, ROOTS);
        assert_int_not_equal(bundled[STEPS], plain[STEPS]);

        double inputs[INPUTS], *numbers = calloc(ir_size(ir), sizeof *numbers);
        for (int i = 0; i < INPUTS; i++)
            inputs[i] = dice_between(&dice, -5, 5);
        ir_evaluate(ir, inputs, numbers);
        for (int i = 0; i < ROOTS; i++)
            assert_memory_equal(&numbers[bundled[i]], &numbers[plain[i]], sizeof *numbers);
        free(numbers);
        ir_free(ir);
    }
}

static void pruning_keeps_every_value_within_its_box(void **state) {
    (void)state;
    Dice dice = {4};
    size_t before = 0, after = 0;
    for (int graph = 0; graph < GRAPHS; graph++) {
        Step steps[STEPS];
        IrValue whole[STEPS], pruned[STEPS];
        IrRange box[INPUTS];
        draw_steps(&dice, steps);
        Ir *ir = build(steps, true, whole);
        for (int i = 0; i < INPUTS; i++) {
            double low = dice_between(&dice, -3, 3);
            box[i] = (IrRange){low, low + dice_between(&dice, 0, 2), false};
        }
        memcpy(pruned, whole, sizeof whole);
        ir_prune(ir, box, pruned, STEPS);
        before += ir_count(ir, whole, STEPS).comparisons;
        after += ir_count(ir, pruned, STEPS).comparisons;

        double inputs[INPUTS], *numbers = calloc(ir_size(ir), sizeof *numbers);
        for (int trial = 0; trial < TRIALS; trial++) {
            for (int i = 0; i < INPUTS; i++)
                inputs[i] = dice_between(&dice, box[i].low, box[i].high);
            ir_evaluate(ir, inputs, numbers);
            for (int i = 0; i < STEPS; i++)
                assert_true(numbers[pruned[i]] == numbers[whole[i]]);
        }
        free(numbers);
        ir_free(ir);
    }
    assert_true(after < before / 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(optimised_and_plain_graphs_agree_with_libm),
        cmocka_unit_test(intervals_hold_for_inputs_of_any_size),
        cmocka_unit_test(bundling_angles_keeps_every_bit),
        cmocka_unit_test(pruning_keeps_every_value_within_its_box),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
