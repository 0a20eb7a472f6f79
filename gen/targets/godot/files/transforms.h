// Between the rig's matrices and what Godot takes.
#ifndef GODOT_TRANSFORMS_H
#define GODOT_TRANSFORMS_H

#include "engine.h"
#include "rigc_math.h"

static inline rig_affine affine_from_godot(const GodotTransform *t) {
    const float(*r)[3] = t->rows, *o = t->origin;
    return (rig_affine){{r[0][0], r[1][0], r[2][0]},
                        {r[0][1], r[1][1], r[2][1]},
                        {r[0][2], r[1][2], r[2][2]},
                        {o[0], o[1], o[2]}};
}

static inline GodotTransform affine_to_godot(const rig_affine *a) {
    return (GodotTransform){{{(float)a->x.x, (float)a->y.x, (float)a->z.x},
                             {(float)a->x.y, (float)a->y.y, (float)a->z.y},
                             {(float)a->x.z, (float)a->y.z, (float)a->z.z}},
                            {(float)a->origin.x, (float)a->origin.y, (float)a->origin.z}};
}

// Without scale, and with the local axes of an imported object: Blender's Z becomes Y.
static inline rig_affine affine_as_frame(const rig_affine *a) {
    rig_affine rigid;
    rig_affine_set(&rigid, rig_affine_orientation(a), a->origin);
    return (rig_affine){rigid.x, rigid.z, rig_vec3_scale(rigid.y, -1), rigid.origin};
}

// Turns two columns in their plane.
static inline void turn_columns(rig_vec3 *a, rig_vec3 *b, double cosine, double sine) {
    rig_vec3 first = rig_vec3_sub(rig_vec3_scale(*a, cosine), rig_vec3_scale(*b, sine));
    *b = rig_vec3_add(rig_vec3_scale(*a, sine), rig_vec3_scale(*b, cosine));
    *a = first;
}

// A joint cannot shear, but a scaled joint with a turned child can: a = outer * scale * inner. This is the
// singular value decomposition, by turning pairs of columns until all are at right angles.
static inline void affine_split(rig_affine a, rig_rigid *outer, rig_vec3 *scale, rig_quat *inner) {
    enum { MOST_TURNS = 24 };
    const double right_angle = 1e-9; // its largest cosine
    rig_affine turn = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}};
    rig_vec3 *columns[] = {&a.x, &a.y, &a.z}, *turned[] = {&turn.x, &turn.y, &turn.z};
    for (int step = 0, square = 0; step < MOST_TURNS && square < 3; step++) {
        int i = step % 3, k = (step + 1) % 3;
        double ii = rig_vec3_dot(*columns[i], *columns[i]), kk = rig_vec3_dot(*columns[k], *columns[k]);
        double ik = rig_vec3_dot(*columns[i], *columns[k]);
        square = ik * ik <= right_angle * right_angle * ii * kk ? square + 1 : 0;
        if (square) continue;
        double ratio = (kk - ii) / (2 * ik), root = rig_sqrt(1 + ratio * ratio);
        double tangent = 1 / (ratio < 0 ? ratio - root : ratio + root);
        double cosine = 1 / rig_sqrt(1 + tangent * tangent);
        turn_columns(columns[i], columns[k], cosine, cosine * tangent);
        turn_columns(turned[i], turned[k], cosine, cosine * tangent);
    }
    rig_affine axes;
    *outer = (rig_rigid){rig_affine_orientation(&a), a.origin};
    rig_affine_set(&axes, outer->q, outer->t);
    *scale = rig_vec3_make(rig_vec3_dot(a.x, axes.x), rig_vec3_dot(a.y, axes.y), rig_vec3_dot(a.z, axes.z));
    *inner = rig_quat_inverse(rig_affine_orientation(&turn));
}

#endif
