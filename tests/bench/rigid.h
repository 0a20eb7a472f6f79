// Textbook rigid transforms in double, for the baseline and the checks. They share no code with rigc.
#ifndef BENCH_RIGID_H
#define BENCH_RIGID_H

#include <math.h>

#include "map/rig.h"

typedef struct {
    double x, y, z;
} Point;

typedef struct {
    Point v;
    double w;
} Rotation;

typedef struct {
    Rotation q;
    Point t;
} Rigid;

static inline Point point_of(const double *xyz) {
    return (Point){xyz[0], xyz[1], xyz[2]};
}

static inline Point point_add(Point a, Point b) {
    return (Point){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline Point point_sub(Point a, Point b) {
    return (Point){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline Point point_scale(double factor, Point a) {
    return (Point){factor * a.x, factor * a.y, factor * a.z};
}

static inline double point_dot(Point a, Point b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline Point point_cross(Point a, Point b) {
    return (Point){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double point_length(Point a) {
    return sqrt(point_dot(a, a));
}

static inline Rotation rotation_unit(Rotation q) {
    double factor = 1 / sqrt(point_dot(q.v, q.v) + q.w * q.w);
    return (Rotation){point_scale(factor, q.v), factor * q.w};
}

static inline Rotation rotation_mul(Rotation a, Rotation b) {
    Point v = point_add(point_add(point_scale(a.w, b.v), point_scale(b.w, a.v)), point_cross(a.v, b.v));
    return (Rotation){v, a.w * b.w - point_dot(a.v, b.v)};
}

static inline Point rotation_apply(Rotation q, Point p) {
    Point twice = point_scale(2, point_cross(q.v, p));
    return point_add(point_add(p, point_scale(q.w, twice)), point_cross(q.v, twice));
}

static inline Point rigid_apply(Rigid a, Point p) {
    return point_add(rotation_apply(a.q, p), a.t);
}

// b applies first.
static inline Rigid rigid_mul(Rigid a, Rigid b) {
    return (Rigid){rotation_mul(a.q, b.q), rigid_apply(a, b.t)};
}

static inline Rigid rigid_inverse(Rigid a) {
    Rotation back = {point_scale(-1, a.q.v), a.q.w};
    return (Rigid){back, point_scale(-1, rotation_apply(back, a.t))};
}

// Of a frame without scale. Each row of `products` is a multiple of the quaternion; the largest is the
// most accurate.
static inline Rigid rigid_of_frame(const Frame *frame) {
    Point x = point_of(frame->axis[0]), y = point_of(frame->axis[1]), z = point_of(frame->axis[2]);
    const double products[4][4] = {
        {1 + x.x - y.y - z.z, x.y + y.x, x.z + z.x, y.z - z.y},
        {x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z},
        {x.z + z.x, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x},
        {y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z},
    };
    int best = 0;
    for (int i = 1; i < 4; i++)
        if (products[i][i] > products[best][best]) best = i;
    return (Rigid){rotation_unit((Rotation){point_of(products[best]), products[best][3]}),
                   point_of(frame->origin)};
}

#endif
