// A crane written by hand, so that the engine layer is tested apart from the compiler.
//
// The base travels along X. The arm is hinged 1 m above it and lies along X at rest; lifting it 90 degrees
// stands it upright. The ram starts 2 m along the arm and slides outward, with the hook 1 m further on.
#ifndef TESTS_RUNTIME_TOY_CRANE_H
#define TESTS_RUNTIME_TOY_CRANE_H

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "rigc.h"

enum { TRAVEL, LIFT, REACH, STRETCH, GEAR, BUCKET, FORKS, GRAB, TRACKS, WHEELS, TOY_CONTROLS };
enum { BASE, ARM, RAM, HOOK, TOY_BONES };
enum { TOY_PARTS = 6, TOY_STORAGE = 2 * TOY_CONTROLS + 19 * TOY_BONES };

extern const rig_def toy_crane;

// The same, but STRETCH scales the arm and all on it along its length.
rig_def stretching_crane(void);

extern _Thread_local int toy_evaluations;

typedef struct {
    rig_instance instance;
    rig_real storage[TOY_STORAGE];
} Toy;

rig_instance *toy_posed(Toy *toy, const rig_def *rig, rig_real travel, rig_real lift_deg, rig_real reach);

#define HALF_ROOT_2 RIG_R(0.70710678118654752)

// Within 1e-5 of the expected value's size, or of 1.
bool is_near(double actual, double expected);

#define assert_near(actual, expected) assert_true(is_near(actual, expected))
#define assert_point(point, ex, ey, ez) assert_true(is_point(point, ex, ey, ez))
#define assert_turn(q, ex, ey, ez, ew) assert_true(is_turn(q, ex, ey, ez, ew))
bool is_point(rig_vec3 point, double x, double y, double z);
bool is_turn(rig_quat q, double x, double y, double z, double w);

#endif
