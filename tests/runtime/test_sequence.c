// Sampling, looping and blending. "raise" takes lift_deg from 0 to 80 and gear from 0 to 4 in two seconds;
// "lower" takes lift_deg from 40 to 20 and stretch from 2 to 3 in one.
#include "rigc_curve.h"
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

static rig_real curve_at(const rig_real *curve, double frames) {
    const rig_track track = {.curve = curve};
    const rig_sequence sequence = {
        .duration = 1, .fps = 30, .first_frame = 1, .tracks = &track, .track_count = 1};
    return rig_track_sample(&sequence, 0, (rig_real)((frames - 1) / 30));
}

static void curves_go_on_past_the_sequences_ends(void **state) {
    (void)state;
    const rig_real line[] = {0, 2, RIG_FORM_POLYNOMIAL, [RIG_CURVE_HEADING_SIZE] = 1, RIG_R(0.5)};
    const rig_real wave[] = {0, 4, RIG_FORM_WAVE, [RIG_CURVE_HEADING_SIZE] = 2, RIG_R(0.25), 1, 3};
    assert_near(curve_at(line, 100), 51);
    assert_near(curve_at(line, -10), -4);
    assert_near(curve_at(wave, 40), 2 * sin(11) + 3);
}

static void samples_are_joined_or_held(void **state) {
    (void)state;
    rig_real samples[] = {0, 3, RIG_FORM_SAMPLES, 5000, 2, [RIG_CURVE_HEADING_SIZE] = 1, 3, -1};
    assert_near(curve_at(samples, 0), 1);
    assert_near(curve_at(samples, 5003), 1);
    assert_near(curve_at(samples, 1e30), -1);
    samples[RIG_CURVE_FORM] = RIG_FORM_STEPS;
    for (int first = 5000; first < 5100; first++) {
        samples[RIG_CURVE_FIRST_X] = (rig_real)first;
        assert_near(curve_at(samples, first + 1.9), 1);
        assert_near(curve_at(samples, first + 2), 3);
    }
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
        cmocka_unit_test(curves_go_on_past_the_sequences_ends),
        cmocka_unit_test(samples_are_joined_or_held),
        cmocka_unit_test(a_looped_sequence_wraps_both_ways),
        cmocka_unit_test(other_controls_are_left_and_whole_ones_rounded),
        cmocka_unit_test(a_blend_takes_the_default_where_one_side_has_no_track),
        cmocka_unit_test(bad_arguments_write_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
