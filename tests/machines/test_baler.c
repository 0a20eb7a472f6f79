#include "posed.h"
#include "square_baler.h"

static double plunger_travel(double pto_deg) {
    Posed baler = at_rest(&square_baler_rig);
    Point start = head_of(&baler, "plunger");
    set_control(&baler, "pto_spin_deg", pto_deg);
    return distance(head_of(&baler, "plunger"), start);
}

static void the_plunger_makes_its_stroke_and_returns(void **state) {
    (void)state;
    assert_near(plunger_travel(3750), 0.71, TOLERANCE_M);
    assert_near(plunger_travel(7500), 0, TOLERANCE_M);
    assert_near(plunger_travel(-3750), 0.71, TOLERANCE_M);
}

static void the_rod_keeps_its_length_and_stays_on_both_pins(void **state) {
    (void)state;
    for (unsigned seed = 0; seed < SCATTERED_POSES; seed++) {
        Posed baler = scattered(&square_baler_rig, seed);
        double angle = RADIANS(0.048 * control_value(&baler, "pto_spin_deg"));
        Point shaft = head_of(&baler, "crank"), wrist_pin = head_of(&baler, "plunger");
        Point crank_pin = {shaft.x + 0.355 * cos(angle), 0, shaft.z - 0.355 * sin(angle)};
        assert_near(distance(crank_pin, wrist_pin), 1.255, TOLERANCE_M);
        assert_near(wrist_pin.z, shaft.z, TOLERANCE_M);
        assert_same_point(head_of(&baler, "connecting_rod"), crank_pin);
        assert_same_point(tail_of(&baler, "connecting_rod"), wrist_pin);
    }
}

static void the_pickup_lifts(void **state) {
    (void)state;
    Posed baler = at_rest(&square_baler_rig);
    set_control(&baler, "pickup_lift_deg", 18);
    double height = 0.72 + 0.8 * sin(RADIANS(18)) - 0.4 * cos(RADIANS(18));
    assert_near(head_of(&baler, "pickup_reel").z, height, TOLERANCE_M);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_plunger_makes_its_stroke_and_returns),
        cmocka_unit_test(the_rod_keeps_its_length_and_stays_on_both_pins),
        cmocka_unit_test(the_pickup_lifts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
