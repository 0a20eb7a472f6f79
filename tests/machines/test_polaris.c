#include "polaris.h"
#include "posed.h"

static void both_front_axles_meet_on_the_rear_axles_line(void **state) {
    (void)state;
    Posed vehicle = at_rest(&polaris_rig);
    for (int steering = -32; steering <= 32; steering += 4) {
        if (steering == 0) continue;
        set_control(&vehicle, "steering_deg", steering);
        double radius = 2.06 / tan(RADIANS(steering));
        assert_near(turn_centre_y(&vehicle, "wheel_FL"), radius, TOLERANCE_M);
        assert_near(turn_centre_y(&vehicle, "wheel_FR"), radius, TOLERANCE_M);
    }
}

static void the_wheels_roll_without_slipping(void **state) {
    (void)state;
    Posed vehicle = at_rest(&polaris_rig);
    const char *const wheels[] = {"wheel_FL", "wheel_FR", "wheel_RL", "wheel_RR"};
    set_control(&vehicle, "wheel_roll_m", 0.5);
    for (int i = 0; i < 4; i++) {
        double radius = head_of(&vehicle, wheels[i]).z;
        assert_near(RADIANS(pitch_deg(&vehicle, wheels[i])) * radius, 0.5, TOLERANCE_M);
    }
}

static void a_wheel_rises_by_its_control_and_stays_upright(void **state) {
    (void)state;
    const char *const corners[][2] = {{"wheel_FL", "suspension_FL_m"},
                                      {"wheel_FR", "suspension_FR_m"},
                                      {"wheel_RL", "suspension_RL_m"},
                                      {"wheel_RR", "suspension_RR_m"}};
    for (unsigned seed = 0; seed < SCATTERED_POSES; seed++) {
        Posed vehicle = scattered(&polaris_rig, seed);
        const char *const *corner = corners[seed % 4];
        double rise = fmin(fmax(control_value(&vehicle, corner[1]), -0.1), 0.1);
        assert_near(head_of(&vehicle, corner[0]).z, 0.36 + rise, TOLERANCE_M);
        assert_near(turned_by(&vehicle, corner[0], (Point){0, 1, 0}).z, 0, RADIANS(TOLERANCE_DEG));
    }
}

static void the_bed_tips_backwards(void **state) {
    (void)state;
    Posed vehicle = at_rest(&polaris_rig);
    set_control(&vehicle, "bed_tilt_deg", 60);
    assert_same_angle(pitch_deg(&vehicle, "bed"), -45);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_front_axles_meet_on_the_rear_axles_line),
        cmocka_unit_test(the_wheels_roll_without_slipping),
        cmocka_unit_test(a_wheel_rises_by_its_control_and_stays_upright),
        cmocka_unit_test(the_bed_tips_backwards),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
