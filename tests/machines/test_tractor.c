#include "maxxum_150.h"
#include "posed.h"

static const double WHEELBASE = 2.6416;

static void has_the_stated_size(void **state) {
    (void)state;
    Posed tractor = at_rest(&maxxum_150_rig);
    assert_true(MAXXUM_150_BONE_COUNT >= 35);
    assert_near(head_of(&tractor, "wheel_FL").x - head_of(&tractor, "wheel_RL").x, WHEELBASE, TOLERANCE_M);
}

static void both_front_axles_meet_on_the_rear_axles_line_and_stop_at_full_lock(void **state) {
    (void)state;
    Posed tractor = at_rest(&maxxum_150_rig);
    assert_near(head_of(&tractor, "knuckle_L").y - head_of(&tractor, "knuckle_R").y, 1.95, TOLERANCE_M);
    for (int steering = -49; steering <= 49; steering += 2) {
        set_control(&tractor, "steering_deg", steering);
        double right_deg = fmin(fmax(steering, -38), 38);
        double centre = WHEELBASE / tan(RADIANS(right_deg)) - 1.95 / 2;
        assert_same_angle(yaw_deg(&tractor, "knuckle_R"), right_deg);
        assert_near(turn_centre_y(&tractor, "wheel_FL") / centre, 1, 1e-5);
        assert_near(turn_centre_y(&tractor, "wheel_FR") / centre, 1, 1e-5);
    }
}

static void the_axle_rocks_about_its_middle(void **state) {
    (void)state;
    Posed tractor = at_rest(&maxxum_150_rig);
    set_control(&tractor, "axle_oscillation_deg", 6);
    double rise = 1.06 * sin(RADIANS(6));
    assert_near(head_of(&tractor, "wheel_FL").z, 0.68 + rise, TOLERANCE_M);
    assert_near(head_of(&tractor, "wheel_FR").z, 0.68 - rise, TOLERANCE_M);
}

static void the_hitch_frame_rises_on_an_arc_and_stays_level(void **state) {
    (void)state;
    for (unsigned seed = 0; seed < SCATTERED_POSES; seed++) {
        Posed tractor = scattered(&maxxum_150_rig, seed);
        double lift = RADIANS(fmin(fmax(control_value(&tractor, "rear_hitch_lift_deg"), -15), 35));
        Point expected = {-0.45 - 0.95 * cos(lift), 0, 0.6 + 0.95 * sin(lift)};
        assert_same_point(head_of(&tractor, "rear_attachment"), expected);
        assert_same_angle(pitch_deg(&tractor, "rear_attachment"), 0);
        assert_same_angle(yaw_deg(&tractor, "rear_attachment"), 0);
    }
}

static void the_rigid_hitch_links_reach_their_pins(void **state) {
    (void)state;
    for (unsigned seed = 0; seed < SCATTERED_POSES; seed++) {
        Posed tractor = scattered(&maxxum_150_rig, seed);
        assert_same_point(tail_of(&tractor, "top_link"), socket_of(&tractor, "top_link_end_pin"));
        assert_same_point(tail_of(&tractor, "lift_link_L"), socket_of(&tractor, "lift_link_L_end_pin"));
        assert_same_point(tail_of(&tractor, "lift_link_R"), socket_of(&tractor, "lift_link_R_end_pin"));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(has_the_stated_size),
        cmocka_unit_test(both_front_axles_meet_on_the_rear_axles_line_and_stop_at_full_lock),
        cmocka_unit_test(the_axle_rocks_about_its_middle),
        cmocka_unit_test(the_hitch_frame_rises_on_an_arc_and_stays_level),
        cmocka_unit_test(the_rigid_hitch_links_reach_their_pins),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
