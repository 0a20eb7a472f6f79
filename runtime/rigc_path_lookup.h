/* Internal. The look-up that the functions of rigc_path.h share. It is inline for the sake of their loops. */
#ifndef RIGC_PATH_LOOKUP_H
#define RIGC_PATH_LOOKUP_H

#include "rigc_math.h"
#include "rigc_path.h"

typedef struct {
    rig_rigid frame;
    rig_real radius;
} rig_path_spot;

RIG_PRIMITIVE rig_vec3 rig_path_vec3(const rig_real *at) {
    return rig_vec3_make(at[0], at[1], at[2]);
}

RIG_PRIMITIVE rig_rigid rig_path_rigid(const rig_real *at) {
    return rig_rigid_make(rig_quat_make(at[0], at[1], at[2], at[3]), rig_path_vec3(at + 4));
}

RIG_PRIMITIVE void rig_path_put(rig_real *out, rig_rigid transform) {
    out[0] = transform.q.x;
    out[1] = transform.q.y;
    out[2] = transform.q.z;
    out[3] = transform.q.w;
    out[4] = transform.t.x;
    out[5] = transform.t.y;
    out[6] = transform.t.z;
}

/* Any number, as a fraction that a look-up takes: 0..1 on a closed path, and finite on an open one. */
RIG_PRIMITIVE rig_real rig_path_fraction(const rig_real *table, rig_real fraction) {
    if (fraction >= 0 && fraction <= 1) return fraction;
    fraction = rig_max(rig_min(rig_finite(fraction), RIG_R(1e6)), -RIG_R(1e6));
    return table[RIG_PATH_IS_CLOSED] != 0 ? fraction - rig_floor(fraction) : fraction;
}

/* sin(share * angle) / sin(angle). */
RIG_PRIMITIVE rig_real rig_path_weight(rig_real share, rig_real bend) {
    const rig_real square = share * share;
    return share + share * bend * (1 - square) * (1 + bend * (RIG_R(0.7) - RIG_R(0.3) * square));
}

RIG_PRIMITIVE void rig_path_look_up(const rig_real *table, rig_real fraction, rig_path_spot *spot) {
    const rig_real inside = rig_max(rig_min(fraction, 1), 0);
    const int cell = (int)table[RIG_PATH_FIRST_CELL] + (int)(inside * table[RIG_PATH_CELL_COUNT]);
    const rig_real *knot = table + (int)table[cell];

    /* a cell holds one knot at most, but where segments are far shorter than the rest */
    knot += inside >= knot[RIG_KNOT_SIZE + RIG_KNOT_FRACTION] ? RIG_KNOT_SIZE : 0;
    while (inside >= knot[RIG_KNOT_SIZE + RIG_KNOT_FRACTION])
        knot += RIG_KNOT_SIZE;

    const rig_real *a = knot + RIG_KNOT_TURN, *b = a + RIG_KNOT_SIZE;
    const rig_real along = (fraction - knot[RIG_KNOT_FRACTION]) * knot[RIG_KNOT_RATE];
    const rig_real share = rig_min((inside - knot[RIG_KNOT_FRACTION]) * knot[RIG_KNOT_RATE], 1);
    const rig_real from = rig_path_weight(1 - share, knot[RIG_KNOT_BEND]);
    const rig_real to = rig_path_weight(share, knot[RIG_KNOT_BEND]);
    spot->frame.q = rig_quat_make(from * a[0] + to * b[0], from * a[1] + to * b[1], from * a[2] + to * b[2],
                                  from * a[3] + to * b[3]);
    spot->frame.t = rig_vec3_make(a[4] + along * (b[4] - a[4]), a[5] + along * (b[5] - a[5]),
                                  a[6] + along * (b[6] - a[6]));
    spot->radius = a[7] + share * (b[7] - a[7]);
}

#endif
