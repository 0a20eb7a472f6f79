/* Internal. Transforms that may scale, shear and mirror.
 * Large structs go by pointer and are copied by member, since compilers would otherwise call memcpy. */
#ifndef RIGC_AFFINE_H
#define RIGC_AFFINE_H

#include "rigc_geometry.h"

#ifdef __cplusplus
extern "C" {
#endif

/* By columns. */
typedef struct {
    rig_vec3 x, y, z, origin;
} rig_affine;

#define rig_vec3_length RIG_LINK_NAME(rig_vec3_length)
#define rig_affine_load RIG_LINK_NAME(rig_affine_load)
#define rig_affine_store RIG_LINK_NAME(rig_affine_store)
#define rig_affine_set RIG_LINK_NAME(rig_affine_set)
#define rig_affine_mul RIG_LINK_NAME(rig_affine_mul)
#define rig_affine_invert RIG_LINK_NAME(rig_affine_invert)
#define rig_affine_orientation RIG_LINK_NAME(rig_affine_orientation)

rig_real rig_vec3_length(rig_vec3 v);

/* From and to a 3x4 matrix by rows. */
void rig_affine_load(rig_affine *out, const rig_real *matrix);
void rig_affine_store(rig_real *matrix, const rig_affine *a);

void rig_affine_set(rig_affine *out, rig_quat rotation, rig_vec3 origin);

/* `out` may be either operand. */
void rig_affine_mul(rig_affine *out, const rig_affine *a, const rig_affine *b);

/* False, with nothing written, if `a` flattens space. `out` must not be `a`. */
bool rig_affine_invert(rig_affine *out, const rig_affine *a);

/* The rotation whose Y is the frame's, and whose X is the frame's made perpendicular to that. An axis of
 * no length is made up from the others. */
rig_quat rig_affine_orientation(const rig_affine *a);

static inline rig_vec3 rig_affine_turn(const rig_affine *a, rig_vec3 v) {
    return rig_vec3_add(rig_vec3_add(rig_vec3_scale(a->x, v.x), rig_vec3_scale(a->y, v.y)),
                        rig_vec3_scale(a->z, v.z));
}

static inline rig_vec3 rig_affine_apply(const rig_affine *a, rig_vec3 point) {
    return rig_vec3_add(rig_affine_turn(a, point), a->origin);
}

static inline rig_real rig_affine_volume(const rig_affine *a) {
    return rig_vec3_dot(rig_vec3_cross(a->x, a->y), a->z);
}

#ifdef __cplusplus
}
#endif

#endif
