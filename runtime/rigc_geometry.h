/* Vectors, quaternions and rigid transforms. In every product the right side applies first. */
#ifndef RIGC_GEOMETRY_H
#define RIGC_GEOMETRY_H

#include "rigc_types.h"

static inline rig_vec3 rig_vec3_make(rig_real x, rig_real y, rig_real z) {
    const rig_vec3 v = {x, y, z};
    return v;
}

/* Internal. For a Cortex-M0, gcc turns an assignment from memory to memory into a call to memcpy. */
static inline void rig_vec3_set(rig_vec3 *to, rig_vec3 from) {
    to->x = from.x;
    to->y = from.y;
    to->z = from.z;
}

static inline rig_vec3 rig_vec3_add(rig_vec3 a, rig_vec3 b) {
    return rig_vec3_make(a.x + b.x, a.y + b.y, a.z + b.z);
}

static inline rig_vec3 rig_vec3_sub(rig_vec3 a, rig_vec3 b) {
    return rig_vec3_make(a.x - b.x, a.y - b.y, a.z - b.z);
}

static inline rig_vec3 rig_vec3_scale(rig_vec3 v, rig_real factor) {
    return rig_vec3_make(v.x * factor, v.y * factor, v.z * factor);
}

static inline rig_real rig_vec3_dot(rig_vec3 a, rig_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline rig_vec3 rig_vec3_cross(rig_vec3 a, rig_vec3 b) {
    return rig_vec3_make(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

static inline rig_quat rig_quat_make(rig_real x, rig_real y, rig_real z, rig_real w) {
    const rig_quat q = {x, y, z, w};
    return q;
}

static inline rig_quat rig_quat_mul(rig_quat a, rig_quat b) {
    return rig_quat_make(
        a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y, a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
        a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w, a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z);
}

static inline rig_quat rig_quat_inverse(rig_quat q) {
    return rig_quat_make(-q.x, -q.y, -q.z, q.w);
}

static inline rig_vec3 rig_quat_rotate(rig_quat q, rig_vec3 v) {
    const rig_vec3 axis = rig_vec3_make(q.x, q.y, q.z);
    const rig_vec3 twice = rig_vec3_scale(rig_vec3_cross(axis, v), 2);
    return rig_vec3_add(rig_vec3_add(v, rig_vec3_scale(twice, q.w)), rig_vec3_cross(axis, twice));
}

static inline rig_rigid rig_rigid_make(rig_quat q, rig_vec3 t) {
    const rig_rigid transform = {{q.x, q.y, q.z, q.w}, {t.x, t.y, t.z}};
    return transform;
}

static inline rig_vec3 rig_rigid_apply(rig_rigid transform, rig_vec3 point) {
    return rig_vec3_add(rig_quat_rotate(transform.q, point), transform.t);
}

static inline rig_rigid rig_rigid_mul(rig_rigid a, rig_rigid b) {
    return rig_rigid_make(rig_quat_mul(a.q, b.q), rig_vec3_add(rig_quat_rotate(a.q, b.t), a.t));
}

static inline rig_rigid rig_rigid_inverse(rig_rigid transform) {
    const rig_quat back = rig_quat_inverse(transform.q);
    return rig_rigid_make(back, rig_vec3_scale(rig_quat_rotate(back, transform.t), -1));
}

#endif
