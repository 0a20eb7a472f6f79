// Sampling, looping and blending. "raise" takes lift_deg from 0 to 80 and gear from 0 to 4 in two seconds;
// "lower" takes lift_deg from 40 to 20 and stretch from 2 to 3 in one.
#include "toy_crane.h"

static rig_playhead playhead(const char *name, double seconds, bool loops) {
    return (rig_playhead){rig_find_sequence(&toy_crane, name), (rig_real)seconds, loops};
}

static rig_real sampled(rig_playhead at, int control) {
    rig_real controls[TOY_CONTROLS] = {7};
    assert_true(rig_sequence_sample(&toy_crane, at, controls, TOY_CONTROLS));
    return controls[control];
}

static void a_held_sequence_keeps_its_ends(void **state) {
    (void)state;
    assert_near(sampled(playhead("raise", -3, false), LIFT), 0);
    assert_near(sampled(playhead("raise", 0.55, false), LIFT), 22);
    assert_near(sampled(playhead("raise", 2, false), LIFT), 80);
    assert_near(sampled(playhead("raise", 1e30, false), LIFT), 80);
}

static void a_looped_sequence_wraps_both_ways(void **state) {
    (void)state;
    assert_near(sampled(playhead("raise", 2, true), LIFT), 0);
    assert_near(sampled(playhead("raise", 1000.5, true), LIFT), 20);
    assert_near(sampled(playhead("raise", -0.5, true), LIFT), 60);
    assert_near(sampled(playhead("still", 3, true), LIFT), 30);
}

static void other_controls_are_left_and_whole_ones_rounded(void **state) {
    (void)state;
    assert_near(sampled(playhead("raise", 1, false), TRAVEL), 7);
    assert_near(sampled(playhead("raise", 0.7, false), GEAR), 1);
    assert_near(sampled(playhead("raise", 0.8, false), GEAR), 2);
}

static void a_blend_takes_the_default_where_one_side_has_no_track(void **state) {
    (void)state;
    rig_real controls[TOY_CONTROLS] = {7};
    rig_playhead from = playhead("raise", 2, false), to = playhead("lower", 1, false);
    for (int repeat = 0; repeat < 2; repeat++) {
        assert_true(rig_sequence_blend(&toy_crane, from, to, RIG_R(0.3), controls, TOY_CONTROLS));
        assert_near(controls[LIFT], 62);
        assert_near(controls[STRETCH], 1.6);
        assert_near(controls[GEAR], 3);
        assert_near(controls[TRAVEL], 7);
    }
    assert_true(rig_sequence_blend(&toy_crane, from, to, 9, controls, TOY_CONTROLS));
    assert_near(controls[LIFT], 20);
}

static void bad_arguments_write_nothing(void **state) {
    (void)state;
    rig_real controls[TOY_CONTROLS] = {0};
    rig_playhead good = playhead("raise", 1, false), past_last = {3, 0, false};
    assert_false(rig_sequence_sample(&toy_crane, playhead("slew", 1, false), controls, TOY_CONTROLS));
    assert_false(rig_sequence_sample(&toy_crane, past_last, controls, TOY_CONTROLS));
    assert_false(rig_sequence_sample(&toy_crane, playhead("raise", NAN, true), controls, TOY_CONTROLS));
    assert_false(rig_sequence_sample(&toy_crane, good, controls, TOY_CONTROLS - 1));
    assert_false(rig_sequence_blend(&toy_crane, good, past_last, 0, controls, TOY_CONTROLS));
    assert_false(rig_sequence_blend(&toy_crane, good, good, NAN, controls, TOY_CONTROLS));
    assert_true(controls[LIFT] == 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_held_sequence_keeps_its_ends),
        cmocka_unit_test(a_looped_sequence_wraps_both_ways),
        cmocka_unit_test(other_controls_are_left_and_whole_ones_rounded),
        cmocka_unit_test(a_blend_takes_the_default_where_one_side_has_no_track),
        cmocka_unit_test(bad_arguments_write_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
