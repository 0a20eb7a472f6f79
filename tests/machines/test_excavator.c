// IK moves the idler and the link. The compiler's closed form is exact, so the strict tolerance holds.
#include "excavator.h"
#include "posed.h"

// Where the pins rest, as the modelling script places them.
static const Point IDLER_PIVOT = {4.21, 0, 1.47}, KNEE = {4.66, 0, 1.52}, BUCKET_EAR = {4.6, 0, 1.08};

// Where circles about `a` and `b` cross in the XZ plane, on the left of the way from a to b.
static Point crossing(Point a, double a_radius, Point b, double b_radius) {
    double span = distance(a, b);
    double opening = acos((a_radius * a_radius + span * span - b_radius * b_radius) / (2 * a_radius * span));
    double angle = atan2(b.z - a.z, b.x - a.x) + opening;
    return (Point){a.x + a_radius * cos(angle), 0, a.z + a_radius * sin(angle)};
}

static void the_knee_is_where_the_four_bar_puts_it(void **state) {
    (void)state;
    for (unsigned seed = 0; seed < SCATTERED_POSES; seed++) {
        Posed digger = scattered(&excavator_rig, seed);
        set_control(&digger, "house.rotation_euler.y", 0);
        Point knee = crossing(head_of(&digger, "bucket_idler"), distance(IDLER_PIVOT, KNEE),
                              socket_of(&digger, "bucket_ear_pin"), distance(KNEE, BUCKET_EAR));
        assert_same_point(tail_of(&digger, "bucket_idler"), knee);
        assert_same_point(head_of(&digger, "bucket_link"), knee);
    }
}

static void the_link_reaches_the_buckets_ear(void **state) {
    (void)state;
    for (unsigned seed = 0; seed < SCATTERED_POSES; seed++) {
        Posed digger = scattered(&excavator_rig, seed);
        assert_same_point(tail_of(&digger, "bucket_link"), socket_of(&digger, "bucket_ear_pin"));
    }
}

static void handles_stop_at_their_limits(void **state) {
    (void)state;
    Posed digger = at_rest(&excavator_rig);
    set_control(&digger, "boom.rotation_euler.x", RADIANS(10));
    assert_same_angle(pitch_deg(&digger, "boom"), 10);
    set_control(&digger, "boom.rotation_euler.x", RADIANS(70));
    assert_same_angle(pitch_deg(&digger, "boom"), 22);
    set_control(&digger, "blade_handle.location.y", 1);
    assert_same_angle(pitch_deg(&digger, "blade"), -atan2(0.3, 1.15) * 180 / M_PI);
}

static void the_hose_stretches_to_its_far_end(void **state) {
    (void)state;
    const rig_vec3 end = excavator_rig.sockets[EXCAVATOR_SOCKET_HOSE_END_PIN].rest.t;
    for (unsigned seed = 0; seed < SCATTERED_POSES; seed++) {
        Posed digger = scattered(&excavator_rig, seed);
        rig_real matrices[EXCAVATOR_BONE_COUNT][RIG_MATRIX_SIZE];
        rig_evaluate_matrices(&excavator_rig, digger.controls, &matrices[0][0]);
        const rig_real *m = matrices[EXCAVATOR_BONE_HOSE];
        Point stretched = {m[0] * end.x + m[1] * end.y + m[2] * end.z + m[3],
                           m[4] * end.x + m[5] * end.y + m[6] * end.z + m[7],
                           m[8] * end.x + m[9] * end.y + m[10] * end.z + m[11]};
        assert_same_point(stretched, socket_of(&digger, "hose_end_pin"));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_knee_is_where_the_four_bar_puts_it),
        cmocka_unit_test(the_link_reaches_the_buckets_ear),
        cmocka_unit_test(handles_stop_at_their_limits),
        cmocka_unit_test(the_hose_stretches_to_its_far_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
