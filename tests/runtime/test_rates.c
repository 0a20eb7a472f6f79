// The derivatives that the runtime's solvers state, against central differences of those solvers.
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#include "rigc_curve.h"
#include "rigc_ik.h"

#define IS_FLOAT (sizeof(rig_real) == sizeof(float))
#define STEP (IS_FLOAT ? RIG_R(1e-3) : RIG_R(1e-6))

static void assert_slope(rig_real before, rig_real after, rig_real slope, double in_double) {
    double central = (double)((after - before) / (2 * STEP));
    if (!(fabs(central - (double)slope) <= (IS_FLOAT ? 1e-2 : in_double) * fmax(fabs(central), 1)))
        fail_msg("the slope is %g, not %g", (double)slope, central);
}

static void assert_curve(const rig_real *table) {
    for (int i = 0; i < 16; i++) {
        const rig_real x = RIG_R(-2.36) + RIG_R(0.41) * (rig_real)i; // clear of every bounce
        rig_real slope;
        rig_curve_slope(table, &x, &slope);
        assert_slope(rig_curve_value(table, x - STEP), rig_curve_value(table, x + STEP), slope, 1e-6);
    }
}

static void every_shape_of_key_has_its_slope(void **state) {
    (void)state;
    for (int kind = 0; kind < 3 * (RIG_SHAPE_ELASTIC + 1); kind++) {
        rig_real table[RIG_CURVE_HEADING_SIZE + 2 * RIG_KEY_SIZE] = {
            [RIG_CURVE_KEYS] = 2, [RIG_CURVE_SLOPE_BEFORE] = 3, [RIG_CURVE_CYCLE_AFTER] = RIG_CYCLE_MIRROR};
        const int shape = kind / 3, ends = kind % 3;
        const rig_real eased[] = {0, 1, (rig_real)shape, (rig_real)ends, RIG_R(1.7) * (rig_real)ends, 1, 0};
        const rig_real bezier[] = {0, 1, RIG_SHAPE_BEZIER, RIG_R(0.3), 1, RIG_R(1.1), -1}, last[] = {2, 3};
        memcpy(table + RIG_CURVE_HEADING_SIZE, shape == RIG_SHAPE_BEZIER ? bezier : eased, sizeof eased);
        memcpy(table + RIG_CURVE_HEADING_SIZE + RIG_KEY_SIZE, last, sizeof last);
        assert_curve(table);
    }
}

static void samples_have_their_slope(void **state) {
    (void)state;
    const rig_real table[] = {[RIG_CURVE_NUMBERS] = 3,
                              [RIG_CURVE_FORM] = RIG_FORM_SAMPLES,
                              [RIG_CURVE_FIRST_X] = -1,
                              [RIG_CURVE_X_STEP] = 2,
                              [RIG_CURVE_HEADING_SIZE] = 1,
                              4,
                              2};
    assert_curve(table);
}

static void polynomials_and_waves_have_their_slope(void **state) {
    (void)state;
    rig_real table[] = {[RIG_CURVE_NUMBERS] = 4,
                        [RIG_CURVE_FORM] = RIG_FORM_POLYNOMIAL,
                        [RIG_CURVE_HEADING_SIZE] = 2,
                        3,
                        -1,
                        RIG_R(0.5)};
    assert_curve(table);
    table[RIG_CURVE_FORM] = RIG_FORM_WAVE;
    assert_curve(table);
}

enum {
    ELBOW = RIG_IK_CHAIN_INPUT + RIG_IK_JOINT_INPUT_SIZE,
    GOAL = ELBOW + RIG_IK_JOINT_INPUT_SIZE,
    POLE = GOAL + RIG_IK_GOAL_INPUT_SIZE,
    MOST_INPUTS = POLE + RIG_IK_POLE_INPUT_SIZE,
    OUTPUTS = 2 * RIG_IK_JOINT_OUTPUT_SIZE,
    ELBOW_ROW = RIG_IK_HEADER_SIZE + RIG_IK_JOINT_ROW_SIZE,
    GOAL_ROW = ELBOW_ROW + RIG_IK_JOINT_ROW_SIZE
};

typedef struct {
    rig_real table[GOAL_ROW + RIG_IK_GOAL_ROW_SIZE], in[MOST_INPUTS];
} Arm;

// Two hinges about X, bent at the elbow.
static Arm arm_new(void) {
    return (Arm){
        .table = {[RIG_IK_JOINT_COUNT] = 2,
                  [RIG_IK_GOAL_COUNT] = 1,
                  [RIG_IK_ITERATIONS] = 500,
                  [RIG_IK_HEADER_SIZE + RIG_IK_PARENT] = -1,
                  [RIG_IK_HEADER_SIZE + RIG_IK_MOBILITY] = 1,
                  [ELBOW_ROW + RIG_IK_REST + 3] = 1,
                  [ELBOW_ROW + RIG_IK_MOBILITY] = 1,
                  [GOAL_ROW + RIG_IK_TIP] = 1,
                  [GOAL_ROW + RIG_IK_USES_POSITION] = 1},
        .in = {[RIG_IK_IS_WANTED] = 1,
               [RIG_IK_CHAIN_INPUT + RIG_IK_TURN + 3] = 1,
               [RIG_IK_CHAIN_INPUT + RIG_IK_LENGTH] = 1,
               [ELBOW + RIG_IK_TURN] = RIG_R(0.6),
               [ELBOW + RIG_IK_TURN + 3] = RIG_R(0.8),
               [ELBOW + RIG_IK_LENGTH] = RIG_R(0.8),
               [GOAL + 1] = RIG_R(1.1),
               [GOAL + 2] = RIG_R(0.7),
               [GOAL + RIG_IK_ROTATION + 3] = 1,
               [GOAL + RIG_IK_POSITION_WEIGHT] = 1,
               [POLE] = 1,
               [POLE + 1] = RIG_R(0.2),
               [POLE + 2] = -2,
               [POLE + RIG_IK_POLE_SIDE + 2] = -1},
    };
}

// By one input. Returns whether the rates claim to be exact, and checks them if so.
static bool has_exact_rates(Arm arm, int input) {
    const size_t count = arm.table[RIG_IK_HAS_POLE] > 0 ? MOST_INPUTS : POLE;
    rig_real all[2 * MOST_INPUTS + OUTPUTS] = {0}, rates[OUTPUTS + 1], before[OUTPUTS], after[OUTPUTS];
    memcpy(all, arm.in, count * sizeof *all);
    all[count + (size_t)input] = 1;
    rig_solve_ik_short(arm.table, arm.in, all + 2 * count);
    rig_ik_rates_short(arm.table, all, rates);
    if (rates[OUTPUTS] > 0) return false;

    arm.in[input] -= STEP;
    rig_solve_ik_short(arm.table, arm.in, before);
    arm.in[input] += 2 * STEP;
    rig_solve_ik_short(arm.table, arm.in, after);
    for (int i = 0; i < OUTPUTS; i++)
        assert_slope(before[i], after[i], rates[i], 1e-4); // the iteration stops a little short
    return true;
}

static void a_chain_follows_its_goal_its_lengths_and_its_pole(void **state) {
    (void)state;
    Arm arm = arm_new();
    const int inputs[] = {GOAL + 1, GOAL + 2, ELBOW + RIG_IK_LENGTH, ELBOW + RIG_IK_OFFSET + 2};
    for (size_t i = 0; i < sizeof inputs / sizeof *inputs; i++)
        assert_true(has_exact_rates(arm, inputs[i]));

    Arm slider = arm;
    slider.table[ELBOW_ROW + RIG_IK_MOBILITY] = 0;
    slider.table[ELBOW_ROW + RIG_IK_MOBILITY + RIG_IK_STRETCH] = 1;
    assert_true(has_exact_rates(slider, GOAL + 1) && has_exact_rates(slider, ELBOW + RIG_IK_LENGTH));

    arm.table[RIG_IK_HAS_POLE] = 1;
    assert_true(has_exact_rates(arm, GOAL) && has_exact_rates(arm, POLE) &&
                has_exact_rates(arm, POLE + RIG_IK_POLE_SIDE));
}

static void a_chain_says_when_its_rates_are_not_exact(void **state) {
    (void)state;
    Arm far = arm_new(), loose = arm_new();
    far.in[GOAL + 1] = 5;
    loose.table[ELBOW_ROW + RIG_IK_MOBILITY + RIG_IK_STRETCH] = 1;
    assert_false(has_exact_rates(far, GOAL + 1));
    assert_false(has_exact_rates(loose, GOAL + 1));
    assert_false(has_exact_rates(arm_new(), GOAL)); // out of the hinges' plane
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_shape_of_key_has_its_slope),
        cmocka_unit_test(samples_have_their_slope),
        cmocka_unit_test(polynomials_and_waves_have_their_slope),
        cmocka_unit_test(a_chain_follows_its_goal_its_lengths_and_its_pole),
        cmocka_unit_test(a_chain_says_when_its_rates_are_not_exact),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
