// A machine in some pose, and measurements of it. They use libm in double, and none of the runtime's maths.
#ifndef MACHINES_POSED_H
#define MACHINES_POSED_H

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "rigc.h"

#define TOLERANCE_M 1e-4
#define TOLERANCE_DEG 0.01
#define RADIANS(degrees) ((degrees) * (M_PI / 180))

enum { MOST_CONTROLS = 32, MOST_BONES = 128, SCATTERED_POSES = 200 };

typedef struct {
    double x, y, z;
} Point;

typedef struct {
    const rig_def *rig;
    rig_real controls[MOST_CONTROLS];
    rig_rigid deform[MOST_BONES];
} Posed;

Posed at_rest(const rig_def *rig);

// Every control at a seeded random value, up to a quarter of its range beyond either end.
Posed scattered(const rig_def *rig, unsigned seed);

void set_control(Posed *posed, const char *name, double value);
double control_value(const Posed *posed, const char *name);

// Each fails the test if the name is unknown.
Point head_of(const Posed *posed, const char *bone);
Point tail_of(const Posed *posed, const char *bone);
Point socket_of(const Posed *posed, const char *socket);
Point turned_by(const Posed *posed, const char *bone, Point rest_direction);

// How far a bone has turned about +Y or +Z, within half a turn either way.
double pitch_deg(const Posed *posed, const char *bone);
double yaw_deg(const Posed *posed, const char *bone);

// Where, seen from above, a front wheel's axle crosses the line of the axle of wheel_RL.
double turn_centre_y(const Posed *vehicle, const char *wheel);

double distance(Point a, Point b);

// A NaN fails.
#define assert_near(actual, expected, tolerance)                                                             \
    check_near(actual, expected, tolerance, #actual, __FILE__, __LINE__)
#define assert_same_point(a, b) assert_near(distance(a, b), 0, TOLERANCE_M)
#define assert_same_angle(a_deg, b_deg) assert_near(remainder((a_deg) - (b_deg), 360), 0, TOLERANCE_DEG)
void check_near(double actual, double expected, double tolerance, const char *text, const char *file,
                int line);

#endif
