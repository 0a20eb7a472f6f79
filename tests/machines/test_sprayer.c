#include <stdio.h>
#include <string.h>

#include "boom_sprayer.h"
#include "maxxum_150.h"
#include "posed.h"

static Point mirrored(Point point) {
    return (Point){point.x, -point.y, point.z};
}

static void the_booms_are_mirror_images(void **state) {
    (void)state;
    int pairs = 0;
    for (int bone = 0; bone < BOOM_SPRAYER_BONE_COUNT; bone++) {
        const char *left = boom_sprayer_rig.bones[bone].name, *side = strstr(left, "_L");
        if (!side) continue;
        char right[64];
        (void)snprintf(right, sizeof right, "%.*s_R%s", (int)(side - left), left, side + 2);
        for (unsigned seed = 0; seed < SCATTERED_POSES; seed++) {
            Posed sprayer = scattered(&boom_sprayer_rig, seed);
            assert_same_point(head_of(&sprayer, left), mirrored(head_of(&sprayer, right)));
            assert_same_point(tail_of(&sprayer, left), mirrored(tail_of(&sprayer, right)));
            assert_same_angle(yaw_deg(&sprayer, left), -yaw_deg(&sprayer, right));
        }
        pairs++;
    }
    assert_int_equal(pairs, 9); // three sections, each with a barrel and a rod
}

static void the_booms_fold_in_a_zigzag_and_rise(void **state) {
    (void)state;
    Posed sprayer = at_rest(&boom_sprayer_rig);
    assert_same_point(socket_of(&sprayer, "boom_tip_L"), ((Point){-1.56, 0.85 + 3 * 1.7, 0.05}));
    set_control(&sprayer, "boom_deg", 90);
    set_control(&sprayer, "boom_height_m", 0.5);
    Point folded = {-1.56 + 1.7 * (2 - cos(RADIANS(18))), 0.85 + 1.7 * sin(RADIANS(18)), 0.55};
    assert_same_point(socket_of(&sprayer, "boom_tip_L"), folded);
}

static void its_top_pin_meets_the_tractors_top_link_at_any_lift(void **state) {
    (void)state;
    Posed sprayer = at_rest(&boom_sprayer_rig);
    for (unsigned seed = 0; seed < SCATTERED_POSES; seed++) {
        Posed tractor = scattered(&maxxum_150_rig, seed);
        Point mount = head_of(&tractor, "rear_attachment");
        Point pin = turned_by(&tractor, "rear_attachment", socket_of(&sprayer, "top_link_pin"));
        Point placed = {mount.x + pin.x, mount.y + pin.y, mount.z + pin.z};
        assert_same_point(placed, tail_of(&tractor, "top_link"));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_booms_are_mirror_images),
        cmocka_unit_test(the_booms_fold_in_a_zigzag_and_rise),
        cmocka_unit_test(its_top_pin_meets_the_tractors_top_link_at_any_lift),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
