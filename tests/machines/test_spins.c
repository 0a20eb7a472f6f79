// Spin controls grow without bound. fmod is exact, so it gives the true angle after any number of turns.
#include "maxxum_150.h"
#include "polaris.h"
#include "posed.h"
#include "square_baler.h"

#ifdef RIG_FLOAT
static const double LARGEST_DEG = 1e6;
#else
static const double LARGEST_DEG = 1e12;
#endif

enum { SAMPLES = 400 };

// Sets a control to a value off any round grid, of either sign, from `largest` down. Gives what was stored.
static double spin(Posed *posed, const char *control, double largest, int sample) {
    set_control(posed, control, largest * pow(-0.9931, sample));
    return control_value(posed, control);
}

static void tractor_wheels(void **state) {
    (void)state;
    const char *const wheels[][2] = {{"wheel_FL", "wheel_spin_FL"},
                                     {"wheel_FR", "wheel_spin_FR"},
                                     {"wheel_RL", "wheel_spin_RL"},
                                     {"wheel_RR", "wheel_spin_RR"}};
    Posed tractor = at_rest(&maxxum_150_rig);
    for (int i = 0; i < SAMPLES; i++) {
        const char *const *wheel = wheels[i % 4];
        Point hub = head_of(&tractor, wheel[0]);
        double degrees = spin(&tractor, wheel[1], LARGEST_DEG, i);
        assert_same_angle(pitch_deg(&tractor, wheel[0]), fmod(degrees, 360));
        assert_same_point(head_of(&tractor, wheel[0]), hub);
    }
}

static void the_balers_gears_and_plunger(void **state) {
    (void)state;
    Posed baler = at_rest(&square_baler_rig);
    double start = head_of(&baler, "plunger").x;
    for (int i = 0; i < SAMPLES; i++) {
        double degrees = spin(&baler, "pto_spin_deg", LARGEST_DEG, i);
        double crank_deg = 0.048 * fmod(degrees, 7500), crank = RADIANS(crank_deg);
        double plunger = 0.355 * cos(crank) - sqrt(pow(1.255, 2) - pow(0.355 * sin(crank), 2)) + 0.9;
        assert_same_angle(pitch_deg(&baler, "crank"), crank_deg);
        assert_same_angle(pitch_deg(&baler, "pickup_reel"), -0.24 * fmod(degrees, 1500));
        assert_near(head_of(&baler, "plunger").x - start, plunger, TOLERANCE_M);
        assert_same_point(tail_of(&baler, "connecting_rod"), head_of(&baler, "plunger"));
    }
}

static void wheels_that_roll_by_distance(void **state) {
    (void)state;
    Posed vehicle = at_rest(&polaris_rig);
    for (int i = 0; i < SAMPLES; i++) {
        double radians = spin(&vehicle, "wheel_roll_m", RADIANS(LARGEST_DEG) * 0.36, i) / 0.36;
        assert_same_angle(pitch_deg(&vehicle, "wheel_RL"), atan2(sin(radians), cos(radians)) * 180 / M_PI);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tractor_wheels),
        cmocka_unit_test(the_balers_gears_and_plunger),
        cmocka_unit_test(wheels_that_roll_by_distance),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
