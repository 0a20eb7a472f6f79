// Part groups and their fade.
#include "toy_crane.h"

typedef struct {
    rig_def rig;
    rig_real controls[TOY_CONTROLS], opacities[TOY_PARTS];
} Parts;

static Parts started(void) {
    Parts parts = {.rig = toy_crane};
    assert_true(rig_parts_reset(&parts.rig, parts.opacities, TOY_PARTS));
    return parts;
}

static void step(Parts *parts, const char *chosen, double seconds) {
    if (chosen) assert_true(rig_parts_choose(&parts->rig, chosen, parts->controls, TOY_CONTROLS));
    assert_true(rig_parts_step(&parts->rig, parts->controls, TOY_CONTROLS, (rig_real)seconds,
                               parts->opacities, TOY_PARTS));
}

static rig_real opacity(const Parts *parts, const char *name) {
    return parts->opacities[rig_find_part(&parts->rig, name)];
}

static rig_vec3 tools(const Parts *parts) {
    return rig_vec3_make(opacity(parts, "bucket"), opacity(parts, "forks"), opacity(parts, "grab"));
}

static void hidden_parts_keep_enough_to_cover_the_background(void **state) {
    (void)state;
    const double pairs[][2] = {{0, 1},     {0.1, 0.9}, {0.25, 0.8}, {0.5, 0.7}, {0.75, 0.4},
                               {0.9, 0.1}, {1, 0},     {7, 0},      {-1, 1}};
    for (size_t i = 0; i < sizeof pairs / sizeof *pairs; i++)
        assert_near(rig_hidden_opacity((rig_real)pairs[i][0]), pairs[i][1]);
}

static void the_first_of_each_group_shows_at_the_start(void **state) {
    (void)state;
    Parts parts = started();
    assert_point(tools(&parts), 1, 0, 0);
    assert_near(opacity(&parts, "pallet"), 0);
    assert_near(opacity(&parts, "tracks"), 1);
    assert_near(opacity(&parts, "wheels"), 0);
}

static void a_chosen_part_fades_in_with_its_link(void **state) {
    (void)state;
    Parts parts = started();
    const double steps[][3] = {{0.05, 0.1, 0.9}, {0.075, 0.25, 0.8}, {0.125, 0.5, 0.7}, {0.4, 1, 0}};
    for (int i = 0; i < 4; i++) {
        step(&parts, "forks", steps[i][0]);
        assert_point(tools(&parts), steps[i][2], steps[i][1], 0);
        assert_near(opacity(&parts, "pallet"), steps[i][1]);
        assert_near(opacity(&parts, "tracks"), 1);
    }
}

static void a_switch_in_mid_fade_goes_on_from_where_it_is(void **state) {
    (void)state;
    Parts parts = started();
    step(&parts, "forks", 0.25);
    step(&parts, "bucket", 0.1);
    assert_point(tools(&parts), 0.9, 0.1, 0);
}

static void a_third_part_fades_both_of_the_others(void **state) {
    (void)state;
    Parts parts = started();
    step(&parts, "forks", 0.25);
    step(&parts, "grab", 0.125);
    assert_point(tools(&parts), 0.7, 0.5, 0.25);
    step(&parts, NULL, 0.25);
    assert_point(tools(&parts), 0.4, 0.4, 0.75);
}

static void the_first_control_above_a_thousandth_wins_and_with_none_the_first_at_once(void **state) {
    (void)state;
    Parts parts = started();
    parts.controls[BUCKET] = RIG_R(0.001);
    parts.controls[FORKS] = RIG_R(0.0011);
    parts.controls[GRAB] = 1;
    step(&parts, NULL, 1);
    assert_point(tools(&parts), 0, 1, 0);
    parts.controls[FORKS] = parts.controls[GRAB] = 0;
    step(&parts, NULL, 0);
    assert_point(tools(&parts), 1, 0, 0);
}

static void a_fade_time_of_zero_switches_at_once(void **state) {
    (void)state;
    Parts parts = started();
    parts.rig.fade_time = 0;
    step(&parts, "grab", 0);
    assert_point(tools(&parts), 0, 0, 1);
}

static void negative_time_counts_as_none(void **state) {
    (void)state;
    Parts parts = started();
    step(&parts, "forks", 0.25);
    step(&parts, NULL, -5);
    assert_point(tools(&parts), 0.7, 0.5, 0);
}

static void unknown_parts_and_short_arrays_are_refused(void **state) {
    (void)state;
    Parts parts = started();
    parts.controls[GRAB] = 1;
    assert_int_equal(rig_find_part(&toy_crane, "winch"), -1);
    assert_false(rig_parts_choose(&toy_crane, "winch", parts.controls, TOY_CONTROLS));
    assert_false(rig_parts_choose(&toy_crane, "pallet", parts.controls, TOY_CONTROLS));
    assert_false(rig_parts_choose(&toy_crane, "forks", parts.controls, TOY_CONTROLS - 1));
    assert_false(rig_parts_reset(&toy_crane, parts.opacities, TOY_PARTS - 1));
    assert_false(rig_parts_step(&toy_crane, parts.controls, TOY_CONTROLS, 1, parts.opacities, TOY_PARTS - 1));
    assert_false(rig_parts_step(&toy_crane, parts.controls, TOY_CONTROLS - 1, 1, parts.opacities, TOY_PARTS));
    assert_false(rig_parts_step(&toy_crane, parts.controls, TOY_CONTROLS, NAN, parts.opacities, TOY_PARTS));
    assert_true(parts.controls[GRAB] == 1);
    assert_point(tools(&parts), 1, 0, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hidden_parts_keep_enough_to_cover_the_background),
        cmocka_unit_test(the_first_of_each_group_shows_at_the_start),
        cmocka_unit_test(a_chosen_part_fades_in_with_its_link),
        cmocka_unit_test(a_switch_in_mid_fade_goes_on_from_where_it_is),
        cmocka_unit_test(a_third_part_fades_both_of_the_others),
        cmocka_unit_test(the_first_control_above_a_thousandth_wins_and_with_none_the_first_at_once),
        cmocka_unit_test(a_fade_time_of_zero_switches_at_once),
        cmocka_unit_test(negative_time_counts_as_none),
        cmocka_unit_test(unknown_parts_and_short_arrays_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
