// The self-test's verdicts and lines, on one pose of the toy crane: travelled 2 m, with its arm upright.
#include <stdlib.h>
#include <string.h>

#include "toy_crane.h"

typedef struct {
    rig_def rig;
    rig_bone bones[TOY_BONES];
    rig_real controls[TOY_CONTROLS];
    float expected[TOY_BONES * 12];
    rig_poses poses;
    char report[1024];
} Trial;

static void start(Trial *trial, rig_def rig, const float *expected, int floats_per_bone) {
    *trial = (Trial){.rig = rig, .controls = {2, 90, 0, 3}};
    trial->rig.bones = memcpy(trial->bones, rig.bones, sizeof trial->bones);
    memcpy(trial->expected, expected, sizeof(float) * TOY_BONES * (size_t)floats_per_bone);
    trial->poses =
        (rig_poses){&trial->rig, 1, trial->controls, trial->expected, .floats_per_bone = floats_per_bone};
}

static void start_rigid(Trial *trial) {
    const float h = (float)HALF_ROOT_2;
    const float expected[TOY_BONES][7] = {
        {0, 0, 0, 1, 2, 0, 0}, {0, -h, 0, h, 2, 0, 1}, {0, h, 0, -h, 2, 0, 3}, {0, -h, 0, h, 2, 0, 4}};
    start(trial, toy_crane, &expected[0][0], 7);
}

static void start_stretched(Trial *trial, rig_def rig) {
    const float expected[TOY_BONES][12] = {{1, 0, 0, 0, 1, 0, 0, 0, 1, 2, 0, 0},
                                           {0, 0, -1, 0, 1, 0, 3, 0, 0, 2, 0, 1},
                                           {0, 0, -1, 0, 1, 0, 3, 0, 0, 2, 0, 7},
                                           {0, 0, -1, 0, 1, 0, 3, 0, 0, 2, 0, 10}};
    start(trial, rig, &expected[0][0], 12);
}

static void add_to_report(void *context, const char *text) {
    Trial *trial = context;
    strncat(trial->report, text, sizeof trial->report - strlen(trial->report) - 1);
}

static bool passes(Trial *trial) {
    rig_real scratch[RIG_SELFTEST_SCRATCH(TOY_BONES)];
    trial->report[0] = '\0';
    return rig_selftest(&trial->poses, scratch, RIG_SELFTEST_SCRATCH(TOY_BONES), add_to_report, trial);
}

static double figure(const Trial *trial, const char *label) {
    const char *found = strstr(trial->report, label);
    assert_non_null(found);
    return found ? strtod(found + strlen(label), NULL) : NAN;
}

static void a_matching_rig_passes_in_one_line(void **state) {
    (void)state;
    Trial trial;
    start_rigid(&trial);
    assert_true(passes(&trial));
    assert_float_equal(
        figure(&trial, "ACRES_RIG_SELFTEST toy crane PASS poses=1 bones=4 max_position_error_mm="), 0, 1e-3);
    assert_float_equal(figure(&trial, " max_angle_error_deg="), 0, 1e-4);
    assert_string_equal(strchr(trial.report, '\n'), "\n");
}

static void a_tenth_of_a_millimetre_is_the_limit(void **state) {
    (void)state;
    Trial trial;
    start_rigid(&trial);
    trial.expected[RAM * 7 + 5] = 0.000098F;
    assert_true(passes(&trial));
    trial.expected[RAM * 7 + 5] = 0.000102F;
    assert_false(passes(&trial));
    assert_float_equal(figure(&trial, "FAIL poses=1 bones=4 max_position_error_mm="), 0.102, 5e-4);
    assert_non_null(strstr(
        trial.report, "\n  worst: bone \"Ram tip\" in test pose 0: travel_m=2.000000 lift_deg=90.000000 "));
}

// A roll about the bone moves neither its head nor its tail.
static void a_hundredth_of_a_degree_is_the_limit(void **state) {
    (void)state;
    Trial trial;
    start_rigid(&trial);
    trial.expected[1] = (float)(0.0098 * M_PI / 360);
    assert_true(passes(&trial));
    trial.expected[1] = (float)(0.0102 * M_PI / 360);
    assert_false(passes(&trial));
    assert_float_equal(figure(&trial, "max_angle_error_deg="), 0.0102, 1e-5);
}

static void the_tail_counts(void **state) {
    (void)state;
    Trial trial;
    start_rigid(&trial);
    trial.expected[0] = (float)(0.009 * M_PI / 360);
    assert_false(passes(&trial));
    assert_float_equal(figure(&trial, "max_position_error_mm="), 0.157, 1e-3);
}

static void a_nan_fails_even_when_later_bones_match(void **state) {
    (void)state;
    Trial trial;
    start_rigid(&trial);
    trial.expected[4] = NAN;
    assert_false(passes(&trial));
    assert_non_null(strstr(trial.report, "max_position_error_mm=nan "));
    start_rigid(&trial);
    trial.controls[LIFT] = NAN;
    assert_false(passes(&trial));
    assert_non_null(strstr(trial.report, "max_angle_error_deg=nan\n  worst: bone \"arm.L\""));
}

static void scale_is_compared(void **state) {
    (void)state;
    Trial trial;
    start_stretched(&trial, stretching_crane());
    assert_true(passes(&trial));
    trial.expected[ARM * 12 + 4] = 1.0002F; // the arm's width
    assert_false(passes(&trial));
    start_stretched(&trial, toy_crane);
    assert_false(passes(&trial));
}

static void the_rigid_output_of_a_scaled_rig_is_compared_too(void **state) {
    (void)state;
    Trial trial;
    start_stretched(&trial, stretching_crane());
    trial.rig.evaluate = toy_crane.evaluate;
    assert_false(passes(&trial));
}

static void ik_bones_have_their_own_limits_and_line(void **state) {
    (void)state;
    Trial trial;
    start_rigid(&trial);
    trial.bones[RAM].ik_reach = 2;
    trial.expected[RAM * 7 + 5] = 0.0039F;
    assert_true(passes(&trial));
    assert_float_equal(figure(&trial, "max_position_error_mm="), 0, 1e-3);
    assert_float_equal(figure(&trial, "\n  IK: 1 bone, off by at most "), 3.9, 1e-3);
    trial.expected[RAM * 7 + 5] = 0.0041F;
    assert_false(passes(&trial));
}

static void no_poses_and_short_scratch_fail_and_are_counted(void **state) {
    (void)state;
    Trial trial;
    rig_real scratch[RIG_SELFTEST_SCRATCH(TOY_BONES)];
    const size_t size = RIG_SELFTEST_SCRATCH(TOY_BONES);
    start_rigid(&trial);
    trial.rig.name = "two\nlines";
    const rig_poses none = {.rig = &trial.rig}, *const list[] = {&none, &trial.poses, NULL};
    assert_false(rig_selftest_all(list, scratch, size, add_to_report, &trial));
    assert_non_null(strstr(trial.report, "ACRES_RIG_SELFTEST two?lines FAIL poses=0 bones=4 "));
    assert_non_null(strstr(trial.report, "\nACRES_RIG_SELFTEST_DONE passed=1 of 2\n"));
    assert_true(rig_selftest_all(list + 1, scratch, size, NULL, NULL));
    assert_false(rig_selftest_all(list + 1, scratch, size - 1, NULL, NULL));
    assert_false(rig_selftest_all(list + 2, scratch, size, NULL, NULL));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_matching_rig_passes_in_one_line),
        cmocka_unit_test(a_tenth_of_a_millimetre_is_the_limit),
        cmocka_unit_test(a_hundredth_of_a_degree_is_the_limit),
        cmocka_unit_test(the_tail_counts),
        cmocka_unit_test(a_nan_fails_even_when_later_bones_match),
        cmocka_unit_test(scale_is_compared),
        cmocka_unit_test(the_rigid_output_of_a_scaled_rig_is_compared_too),
        cmocka_unit_test(ik_bones_have_their_own_limits_and_line),
        cmocka_unit_test(no_poses_and_short_scratch_fail_and_are_counted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
