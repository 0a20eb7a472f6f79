// What the solutions by hand share. They are written as an engineer would who knows the machine: in float, in
// the plane where there is one, with no angles where roots will do, and with no guard that the machine does
// not need.
#ifndef BENCH_LINKAGES_BY_HAND_H
#define BENCH_LINKAGES_BY_HAND_H

#include <math.h>

#include "rigc.h"
#include "rigc_math.h"

#define INLINE static inline __attribute__((always_inline, unused))

// Gives what the rig's generated _evaluate does.
void pose_by_hand(const float *controls, rig_rigid *deform);

typedef struct {
    float x, z;
} Flat;

// About +Y: the cosine and sine of the angle, and of half of it.
typedef struct {
    float c, s, half_c, half_s;
} Turn;

// A turn about the origin, and then a shift.
typedef struct {
    Turn turn;
    Flat shift;
} Motion;

#define STILL ((Motion){.turn = {.c = 1, .half_c = 1}})

// libm's fmaxf is a call, unless the compiler may forget about NaNs.
INLINE float larger(float a, float b) {
    return rig_max(a, b);
}

INLINE float clamped(float value, float low, float high) {
    return rig_min(rig_max(value, low), high);
}

INLINE Flat plus(Flat a, Flat b) {
    return (Flat){a.x + b.x, a.z + b.z};
}

INLINE Flat minus(Flat a, Flat b) {
    return (Flat){a.x - b.x, a.z - b.z};
}

INLINE Flat times(float factor, Flat a) {
    return (Flat){factor * a.x, factor * a.z};
}

INLINE float dot(Flat a, Flat b) {
    return a.x * b.x + a.z * b.z;
}

INLINE float cross(Flat a, Flat b) {
    return a.z * b.x - a.x * b.z;
}

INLINE Flat turned(Turn turn, Flat a) {
    return (Flat){turn.c * a.x + turn.s * a.z, turn.c * a.z - turn.s * a.x};
}

INLINE Turn turn_of_half(float half_c, float half_s) {
    return (Turn){1 - 2 * half_s * half_s, 2 * half_s * half_c, half_c, half_s};
}

INLINE Turn turn_of_angle(float angle) {
    return turn_of_half(cosf(angle / 2), sinf(angle / 2));
}

// For less than half a turn.
INLINE Turn turn_of(float c, float s) {
    float half_c = sqrtf(0.5F + 0.5F * c);
    return (Turn){c, s, half_c, 0.5F * s / half_c};
}

// For a bar that keeps its length, and for one that need not.
INLINE Turn bar_turn(Flat rest, Flat posed) {
    Flat scaled = times(1 / dot(rest, rest), rest);
    return turn_of(dot(scaled, posed), cross(scaled, posed));
}

INLINE Turn aim_turn(Flat rest, Flat posed) {
    float sine = cross(rest, posed), sum = sqrtf(dot(rest, rest) * dot(posed, posed)) + dot(rest, posed);
    float scale = 1 / sqrtf(sum * sum + sine * sine);
    return turn_of_half(sum * scale, sine * scale);
}

INLINE Turn after(Turn a, Turn b) {
    return turn_of_half(a.half_c * b.half_c - a.half_s * b.half_s, a.half_s * b.half_c + a.half_c * b.half_s);
}

INLINE Flat moved(Motion motion, Flat point) {
    return plus(turned(motion.turn, point), motion.shift);
}

// The motion with this turn that takes `rest` to `posed`.
INLINE Motion pinned(Turn turn, Flat rest, Flat posed) {
    return (Motion){turn, minus(posed, turned(turn, rest))};
}

// Where two bars from `from` and `to` meet. `side` is 1 or -1.
INLINE Flat knee_between(Flat from, Flat to, float first_squared, float second_squared, float side) {
    Flat span = minus(to, from);
    float inverse = 1 / dot(span, span), along = 0.5F + 0.5F * (first_squared - second_squared) * inverse;
    float aside = side * sqrtf(larger(first_squared * inverse - along * along, 0));
    return plus(from, (Flat){along * span.x + aside * span.z, along * span.z - aside * span.x});
}

INLINE rig_rigid rigid_of(Motion motion) {
    return (rig_rigid){{0, motion.turn.half_s, 0, motion.turn.half_c}, {motion.shift.x, 0, motion.shift.z}};
}

// The same, and then a turn about +Z.
INLINE rig_rigid yawed(Turn yaw, Motion motion) {
    float y = motion.turn.half_s, w = motion.turn.half_c;
    return (rig_rigid){{-yaw.half_s * y, yaw.half_c * y, yaw.half_s * w, yaw.half_c * w},
                       {yaw.c * motion.shift.x, yaw.s * motion.shift.x, motion.shift.z}};
}

#endif
