// A cylinder x has the bones x_barrel and x_rod, and the sockets x_base_pin and x_rod_pin.
#include <stdio.h>
#include <string.h>

#include "boom_sprayer.h"
#include "crawler_loader.h"
#include "excavator.h"
#include "maxxum_150.h"
#include "polaris.h"
#include "posed.h"
#include "square_baler.h"

typedef struct {
    char text[80];
} Name;

static Name with_suffix(const char *barrel, const char *suffix) {
    Name name;
    (void)snprintf(name.text, sizeof name.text, "%.*s%s", (int)(strrchr(barrel, '_') - barrel), barrel,
                   suffix);
    return name;
}

// Gives the half's length.
static double check_half(const Posed *posed, const char *bone, Point seat, Point aim) {
    Point head = head_of(posed, bone), tail = tail_of(posed, bone);
    double length = distance(head, tail), share = length / distance(seat, aim);
    Point on_line = {seat.x + (aim.x - seat.x) * share, seat.y + (aim.y - seat.y) * share,
                     seat.z + (aim.z - seat.z) * share};
    assert_same_point(head, seat);
    assert_same_point(tail, on_line);
    assert_true(share < 1); // it does not bottom out
    return length;
}

static void check_cylinder(const rig_def *rig, const char *barrel) {
    for (unsigned seed = 0; seed < SCATTERED_POSES; seed++) {
        Posed posed = scattered(rig, seed);
        Point base = socket_of(&posed, with_suffix(barrel, "_base_pin").text);
        Point end = socket_of(&posed, with_suffix(barrel, "_rod_pin").text);
        double both = check_half(&posed, barrel, base, end) +
                      check_half(&posed, with_suffix(barrel, "_rod").text, end, base);
        assert_true(both > distance(base, end)); // the rod never leaves the barrel
    }
}

static int check_cylinders(const rig_def *rig) {
    int count = 0;
    for (int bone = 0; bone < rig->bone_count; bone++) {
        if (!strstr(rig->bones[bone].name, "_barrel")) continue;
        check_cylinder(rig, rig->bones[bone].name);
        count++;
    }
    return count;
}

static void every_cylinder_stays_on_its_pins_and_in_one_piece(void **state) {
    (void)state;
    assert_int_equal(check_cylinders(&maxxum_150_rig), 7);
    assert_int_equal(check_cylinders(&square_baler_rig), 1);
    assert_int_equal(check_cylinders(&polaris_rig), 7);
    assert_int_equal(check_cylinders(&boom_sprayer_rig), 7);
    assert_int_equal(check_cylinders(&excavator_rig), 5);
    assert_int_equal(check_cylinders(&crawler_loader_rig), 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_cylinder_stays_on_its_pins_and_in_one_piece)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
