/* Internal. The look-ups that the functions on paths share. They are inline for the sake of their loops. */
#ifndef RIGC_PATH_LOOKUP_H
#define RIGC_PATH_LOOKUP_H

#include "rigc_math.h"
#include "rigc_path.h"

typedef struct {
    rig_rigid frame;
    rig_real radius, shortfall;
} rig_path_spot;

RIG_PRIMITIVE rig_vec3 rig_path_vec3(const rig_real *at) {
    return rig_vec3_make(at[0], at[1], at[2]);
}

RIG_PRIMITIVE rig_quat rig_path_quat(const rig_real *at) {
    return rig_quat_make(at[0], at[1], at[2], at[3]);
}

RIG_PRIMITIVE rig_rigid rig_path_rigid(const rig_real *at) {
    return rig_rigid_make(rig_path_quat(at), rig_path_vec3(at + 4));
}

RIG_PRIMITIVE void rig_path_put_vec3(rig_real *out, rig_vec3 v) {
    out[0] = v.x;
    out[1] = v.y;
    out[2] = v.z;
}

RIG_PRIMITIVE void rig_path_put_quat(rig_real *out, rig_quat q) {
    out[0] = q.x;
    out[1] = q.y;
    out[2] = q.z;
    out[3] = q.w;
}

RIG_PRIMITIVE void rig_path_put(rig_real *out, rig_rigid transform) {
    rig_path_put_quat(out, transform.q);
    rig_path_put_vec3(out + 4, transform.t);
}

RIG_PRIMITIVE rig_quat rig_path_mix(rig_real from, rig_quat a, rig_real to, rig_quat b) {
    return rig_quat_make(from * a.x + to * b.x, from * a.y + to * b.y, from * a.z + to * b.z,
                         from * a.w + to * b.w);
}

RIG_PRIMITIVE rig_real rig_path_dot(rig_quat a, rig_quat b) {
    return a.x * b.x + a.y * b.y + (a.z * b.z + a.w * b.w);
}

/* Any number, as a fraction that a look-up takes: 0..1 on a closed path, and finite on an open one. */
RIG_PRIMITIVE rig_real rig_path_fraction(const rig_real *table, rig_real fraction) {
    if (fraction >= 0 && fraction <= 1) return fraction;
    fraction = rig_max(rig_min(rig_finite(fraction), RIG_R(1e6)), -RIG_R(1e6));
    return table[RIG_PATH_IS_CLOSED] != 0 ? fraction - rig_floor(fraction) : fraction;
}

/* On a closed path, `lead` and `ahead` are both within 0..1. */
RIG_PRIMITIVE rig_real rig_path_ahead(const rig_real *table, rig_real lead, rig_real ahead) {
    const rig_real fraction = lead + ahead;
    return fraction - (fraction > 1 ? table[RIG_PATH_IS_CLOSED] : 0);
}

/* sin(share * angle) / sin(angle). */
#define RIG_PATH_WEIGHT(share, bend)                                                                         \
    ((share) + (share) * (bend) * (1 - (share) * (share)) *                                                  \
                   (1 + (bend) * (RIG_R(0.7) - RIG_R(0.3) * ((share) * (share)))))

/* The place and the radius between two spots. `share` is `along`, held within 0..1. */
RIG_PRIMITIVE void rig_path_between(const rig_real *a, const rig_real *b, rig_real along, rig_real share,
                                    rig_path_spot *spot) {
    const rig_vec3 from = rig_path_vec3(a + RIG_SPOT_PLACE), to = rig_path_vec3(b + RIG_SPOT_PLACE);
    spot->frame.t = rig_vec3_add(from, rig_vec3_scale(rig_vec3_sub(to, from), along));
    spot->radius = a[RIG_SPOT_RADIUS] + share * (b[RIG_SPOT_RADIUS] - a[RIG_SPOT_RADIUS]);
}

/* At a share of a segment, where the cosine between its quaternions is 1 - `gap`. */
RIG_PRIMITIVE rig_real rig_path_shortfall(rig_real share, rig_real gap) {
    return gap <= (rig_real)RIG_STRAIGHT_MIX_GAP ? 2 * share * (1 - share) * gap : 0;
}

RIG_PRIMITIVE void rig_path_put_point(rig_real *out, const rig_path_spot *spot) {
    rig_path_put(out, spot->frame);
    out[RIG_SPOT_RADIUS] = spot->radius;
    out[RIG_POINT_SHORTFALL] = spot->shortfall;
}

/* The knot that starts the segment of a fraction within 0..1. */
RIG_PRIMITIVE const rig_real *rig_path_knot(const rig_real *table, rig_real inside) {
    const int cell = (int)table[RIG_PATH_FIRST_CELL] + (int)(inside * table[RIG_PATH_CELL_COUNT]);
    const rig_real *knot = table + (int)table[cell];

    /* a cell holds one knot at most, but where segments are far shorter than the rest */
    knot += inside >= knot[RIG_KNOT_SIZE + RIG_KNOT_FRACTION] ? RIG_KNOT_SIZE : 0;
    while (inside >= knot[RIG_KNOT_SIZE + RIG_KNOT_FRACTION])
        knot += RIG_KNOT_SIZE;
    return knot;
}

/* At a fraction that rig_path_fraction gave. */
RIG_PRIMITIVE void rig_path_look_up(const rig_real *table, rig_real fraction, rig_path_spot *spot) {
    const rig_real inside = rig_max(rig_min(fraction, 1), 0);
    const rig_real *knot = rig_path_knot(table, inside);
    const rig_real *a = knot + RIG_KNOT_SPOT, *b = a + RIG_KNOT_SIZE;
    const rig_real along = (fraction - knot[RIG_KNOT_FRACTION]) * knot[RIG_KNOT_RATE];
    const rig_real share = rig_min((inside - knot[RIG_KNOT_FRACTION]) * knot[RIG_KNOT_RATE], 1);
    spot->frame.q = rig_path_mix(RIG_PATH_WEIGHT(1 - share, knot[RIG_KNOT_BEND]), rig_path_quat(a),
                                 RIG_PATH_WEIGHT(share, knot[RIG_KNOT_BEND]), rig_path_quat(b));
    spot->shortfall = rig_path_shortfall(share, 3 * knot[RIG_KNOT_BEND]);
    rig_path_between(a, b, along, share, spot);
}

#endif
