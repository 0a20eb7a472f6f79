#include <stdio.h>

#include "crawler_loader.h"
#include "posed.h"

// As the modelling script has them.
enum { SHOES = 32, CHORDS = 12, LOOP_POINTS = 1 + 2 * (CHORDS + 1) + 6 + 1 };
static const double TRACK_Y = 0.85, END_X = 1.1, AXLE_Z = 0.42, PIN_RADIUS = 0.36;
static const Point ARM_PIVOT = {0.45, 0, 1.75}, HOSE_PORT = {1.28, 0.22, 1.48};

// The corners of a track's path, from the middle of its top run round to there again. Gives its length.
static double trace_loop(const Posed *loader, char side, Point *loop) {
    static const char *const wheels[] = {"front", "middle", "rear"};
    const double y = side == 'L' ? TRACK_Y : -TRACK_Y;
    Point *next = loop;
    *next++ = (Point){0, y, AXLE_Z + PIN_RADIUS};
    for (int end = 1; end >= -1; end -= 2) {
        for (int i = 0; i <= CHORDS; i++)
            *next++ = (Point){end * (END_X + PIN_RADIUS * sin(M_PI * i / CHORDS)), y,
                              AXLE_Z + end * PIN_RADIUS * cos(M_PI * i / CHORDS)};
        for (int wheel = 0; wheel < 3 && end == 1; wheel++) {
            char name[32];
            snprintf(name, sizeof name, "suspension_%s_%c_m", wheels[wheel], side);
            double z = AXLE_Z - PIN_RADIUS + fmin(fmax(control_value(loader, name), -0.04), 0.08);
            *next++ = (Point){0.6 - 0.5 * wheel, y, z};
            *next++ = (Point){0.4 - 0.5 * wheel, y, z};
        }
    }
    *next = loop[0];
    double length = 0;
    for (int i = 1; i < LOOP_POINTS; i++)
        length += distance(loop[i - 1], loop[i]);
    return length;
}

static Point between(Point a, Point b, double share) {
    return (Point){a.x + share * (b.x - a.x), a.y + share * (b.y - a.y), a.z + share * (b.z - a.z)};
}

static Point along_loop(const Point *loop, double length, double way) {
    way -= length * floor(way / length);
    for (; way > distance(loop[0], loop[1]); loop++)
        way -= distance(loop[0], loop[1]);
    return between(loop[0], loop[1], way / distance(loop[0], loop[1]));
}

static void each_shoe_spans_two_pins_on_the_sprung_path(void **state) {
    (void)state;
    Point loop[LOOP_POINTS], rest_loop[LOOP_POINTS];
    const Posed resting = at_rest(&crawler_loader_rig);
    const double lap = trace_loop(&resting, 'L', rest_loop), pitch = lap / SHOES;
    for (unsigned seed = 0; seed < SCATTERED_POSES; seed++) {
        const Posed loader = scattered(&crawler_loader_rig, seed);
        const char side = seed % 2 ? 'L' : 'R';
        const double length = trace_loop(&loader, side, loop);
        const double travel = fmod(control_value(&loader, seed % 2 ? "travel_L_m" : "travel_R_m"), lap);
        for (int shoe = 0; shoe < SHOES; shoe++) {
            char name[32];
            snprintf(name, sizeof name, "shoe_%c %d", side, shoe + 1);
            Point rear = along_loop(loop, length, travel + shoe * pitch),
                  front = along_loop(loop, length, travel + (shoe + 1) * pitch);
            assert_same_point(head_of(&loader, name), between(rear, front, 0.5));
            Point rest_rear = along_loop(rest_loop, lap, shoe * pitch);
            Point rest_front = along_loop(rest_loop, lap, (shoe + 1) * pitch);
            double turn = atan2(rest_front.z - rest_rear.z, rest_front.x - rest_rear.x) -
                          atan2(front.z - rear.z, front.x - rear.x);
            assert_same_angle(pitch_deg(&loader, name), turn * 180 / M_PI);
        }
    }
}

static void a_hose_is_unbroken_and_ends_at_its_port(void **state) {
    (void)state;
    for (int lift = 0; lift <= 65; lift += 5) {
        Posed loader = at_rest(&crawler_loader_rig);
        rig_real matrices[CRAWLER_LOADER_BONE_COUNT][RIG_MATRIX_SIZE];
        set_control(&loader, "lift_deg", lift);
        rig_evaluate_matrices(loader.rig, loader.controls, &matrices[0][0]);
        const double x = HOSE_PORT.x - ARM_PIVOT.x, z = HOSE_PORT.z - ARM_PIVOT.z, angle = RADIANS(lift);
        const Point port = {ARM_PIVOT.x + x * cos(angle) - z * sin(angle), HOSE_PORT.y,
                            ARM_PIVOT.z + x * sin(angle) + z * cos(angle)};
        for (int bone = CRAWLER_LOADER_BONE_HOSE_L_1; bone <= CRAWLER_LOADER_BONE_HOSE_L_5; bone++) {
            const rig_real *m = matrices[bone];
            const rig_bone *own = &loader.rig->bones[bone];
            const rig_vec3 end = rig_rigid_apply(own->rest, rig_vec3_make(0, own->length, 0));
            const Point tail = {m[0] * end.x + m[1] * end.y + m[2] * end.z + m[3],
                                m[4] * end.x + m[5] * end.y + m[6] * end.z + m[7],
                                m[8] * end.x + m[9] * end.y + m[10] * end.z + m[11]};
            assert_same_point(tail,
                              bone == CRAWLER_LOADER_BONE_HOSE_L_5 ? port : head_of(&loader, own[1].name));
        }
    }
}

// The step is large for the sake of float, so the pose is one in which no pin is near a corner of the path.
static void velocities_match_differences_of_poses(void **state) {
    (void)state;
    const double step = 1e-3;
    rig_real rates[CRAWLER_LOADER_CONTROL_COUNT];
    rig_twist twists[CRAWLER_LOADER_BONE_COUNT];
    Posed before = at_rest(&crawler_loader_rig), now = before, after = before;
    for (int i = 0; i < CRAWLER_LOADER_CONTROL_COUNT; i++) {
        const rig_control *control = &now.rig->controls[i];
        const double value = 0.55 * control->min + 0.45 * control->max;
        rates[i] = (i % 2 ? 1 : -1) * (control->unit[0] == 'd' ? 30 : RIG_R(0.5));
        set_control(&before, control->name, value - step * rates[i]);
        set_control(&now, control->name, value);
        set_control(&after, control->name, value + step * rates[i]);
    }
    assert_int_equal(crawler_loader_velocities(now.controls, rates, twists), RIG_OK);
    for (int bone = 0; bone < CRAWLER_LOADER_BONE_COUNT; bone++) {
        const char *name = now.rig->bones[bone].name;
        const Point from = head_of(&before, name), to = head_of(&after, name);
        const double turn = remainder(pitch_deg(&after, name) - pitch_deg(&before, name), 360);
        assert_near(twists[bone].linear.x, (to.x - from.x) / (2 * step), 2e-3);
        assert_near(twists[bone].linear.z, (to.z - from.z) / (2 * step), 2e-3);
        assert_near(twists[bone].angular.y, RADIANS(turn) / (2 * step), 1e-2);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_shoe_spans_two_pins_on_the_sprung_path),
        cmocka_unit_test(a_hose_is_unbroken_and_ends_at_its_port),
        cmocka_unit_test(velocities_match_differences_of_poses),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
