/* Internal. The geometry of rigc_geometry.h on several links at once, one in each lane. */
#ifndef RIGC_LANES_GEOMETRY_H
#define RIGC_LANES_GEOMETRY_H

#include "rigc_lanes_type.h"

typedef struct {
    rig_lanes x, y, z;
} rig_lane_vec3;

typedef struct {
    rig_lane_vec3 v;
    rig_lanes w;
} rig_lane_quat;

typedef struct {
    rig_lane_quat q;
    rig_lane_vec3 t;
} rig_lane_rigid;

RIG_PRIMITIVE rig_lane_vec3 rig_lane_make(rig_lanes x, rig_lanes y, rig_lanes z) {
    const rig_lane_vec3 v = {x, y, z};
    return v;
}

RIG_PRIMITIVE rig_lane_vec3 rig_lane_add(rig_lane_vec3 a, rig_lane_vec3 b) {
    return rig_lane_make(a.x + b.x, a.y + b.y, a.z + b.z);
}

RIG_PRIMITIVE rig_lane_vec3 rig_lane_sub(rig_lane_vec3 a, rig_lane_vec3 b) {
    return rig_lane_make(a.x - b.x, a.y - b.y, a.z - b.z);
}

RIG_PRIMITIVE rig_lane_vec3 rig_lane_scale(rig_lane_vec3 v, rig_lanes factor) {
    return rig_lane_make(v.x * factor, v.y * factor, v.z * factor);
}

RIG_PRIMITIVE rig_lanes rig_lane_dot(rig_lane_vec3 a, rig_lane_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

RIG_PRIMITIVE rig_lane_vec3 rig_lane_cross(rig_lane_vec3 a, rig_lane_vec3 b) {
    return rig_lane_make(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

/* Zero where `v` is. */
RIG_PRIMITIVE rig_lane_vec3 rig_lane_unit(rig_lane_vec3 v) {
    return rig_lane_scale(
        v, 1 / rig_lanes_sqrt(rig_lanes_max(rig_lane_dot(v, v), rig_lanes_splat(RIG_R(1e-36)))));
}

RIG_PRIMITIVE rig_lane_quat rig_lane_quat_make(rig_lane_vec3 v, rig_lanes w) {
    const rig_lane_quat q = {{v.x, v.y, v.z}, w};
    return q;
}

RIG_PRIMITIVE rig_lane_quat rig_lane_quat_mul(rig_lane_quat a, rig_lane_quat b) {
    const rig_lane_vec3 along = rig_lane_add(rig_lane_scale(b.v, a.w), rig_lane_scale(a.v, b.w));
    return rig_lane_quat_make(rig_lane_add(along, rig_lane_cross(a.v, b.v)),
                              a.w * b.w - rig_lane_dot(a.v, b.v));
}

RIG_PRIMITIVE rig_lane_vec3 rig_lane_rotate(rig_lane_quat q, rig_lane_vec3 v) {
    const rig_lane_vec3 once = rig_lane_cross(q.v, v), twice = rig_lane_add(once, once);
    return rig_lane_add(rig_lane_add(v, rig_lane_scale(twice, q.w)), rig_lane_cross(q.v, twice));
}

/* Of a rotation's axes. It starts from a component that is large, and is a unit even if they vanish. */
RIG_PRIMITIVE rig_lane_quat rig_lane_quat_of(rig_lane_vec3 x, rig_lane_vec3 y, rig_lane_vec3 z) {
    const rig_lanes zero = rig_lanes_splat(0), one = rig_lanes_splat(1);
    const rig_mask is_x_or_y = rig_lanes_less(z.z, zero);
    const rig_lanes flip = rig_lanes_select(is_x_or_y, -one, one), flat = x.x + flip * y.y;
    const rig_mask is_y_or_z = rig_lanes_less(flat, zero);
    const rig_lanes side = rig_lanes_select(is_y_or_z, -one, one);

    /* the large component, and the others in the order of w, z, x, y, as they are if that is w */
    const rig_lanes a = one + rig_lanes_abs(z.z) + rig_lanes_abs(flat), b = x.y - flip * y.x;
    const rig_lanes c = y.z - side * z.y, d = z.x - flip * side * x.z;
    const rig_lanes inverse = 1 / rig_lanes_sqrt(a * a + b * b + (c * c + d * d));
    const rig_lanes first = rig_lanes_select(is_y_or_z, b, a) * inverse,
                    second = rig_lanes_select(is_y_or_z, a, b) * inverse;
    const rig_lanes third = rig_lanes_select(is_y_or_z, d, c) * inverse,
                    fourth = rig_lanes_select(is_y_or_z, c, d) * inverse;
    return rig_lane_quat_make(rig_lane_make(rig_lanes_select(is_x_or_y, first, third),
                                            rig_lanes_select(is_x_or_y, second, fourth),
                                            rig_lanes_select(is_x_or_y, fourth, second)),
                              rig_lanes_select(is_x_or_y, third, first));
}

/* From and to a row of numbers for each lane. */
RIG_PRIMITIVE rig_lanes rig_gather(const rig_real *const *rows, int at) {
#define RIG_TAKE(lane) rows[lane][at]
    const rig_lanes lanes = {RIG_EACH_LANE(RIG_TAKE)};
#undef RIG_TAKE
    return lanes;
}

RIG_PRIMITIVE rig_lane_vec3 rig_gather_vec3(const rig_real *const *rows, int at) {
    return rig_lane_make(rig_gather(rows, at), rig_gather(rows, at + 1), rig_gather(rows, at + 2));
}

RIG_PRIMITIVE rig_lane_quat rig_gather_quat(const rig_real *const *rows, int at) {
    return rig_lane_quat_make(rig_gather_vec3(rows, at), rig_gather(rows, at + 3));
}

RIG_PRIMITIVE void rig_scatter(rig_real *const *rows, int at, rig_lanes lanes) {
#define RIG_GIVE(lane) rows[lane][at] = RIG_LANE(lanes, lane)
    RIG_EACH_LANE(RIG_GIVE);
#undef RIG_GIVE
}

RIG_PRIMITIVE void rig_scatter_vec3(rig_real *const *rows, int at, rig_lane_vec3 v) {
    rig_scatter(rows, at, v.x);
    rig_scatter(rows, at + 1, v.y);
    rig_scatter(rows, at + 2, v.z);
}

#endif
