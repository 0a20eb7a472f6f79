/* Internal. What the evaluators in generated files are written in. */
#ifndef RIGC_GENERATED_H
#define RIGC_GENERATED_H

#include "rigc_math.h"

/* A generated header defines this once it has found the runtime to be of its own version. */
#ifndef RIG_VERSION_MATCHES
#error "this file was generated for another version of the rigc runtime; run rigc gen again"
#endif

/* A large rig is cut into chunks to keep compile time linear, so they must not be merged again. */
#if defined(__GNUC__)
#define RIG_CHUNK static __attribute__((noinline))
#elif defined(_MSC_VER)
#define RIG_CHUNK static __declspec(noinline)
#else
#define RIG_CHUNK static
#endif

/* False for a NaN. It compares bits, so that this holds under -ffast-math too. */
RIG_PRIMITIVE bool rig_is_near(rig_real x, rig_real middle, rig_real reach) {
    rig_real_bits distance, most;
    distance.real = rig_abs(x - middle);
    most.real = reach;
    return distance.bits <= most.bits;
}

RIG_PRIMITIVE void rig_put_rigid(rig_rigid *out, rig_real qx, rig_real qy, rig_real qz, rig_real qw,
                                 rig_real tx, rig_real ty, rig_real tz) {
    out->q.x = qx;
    out->q.y = qy;
    out->q.z = qz;
    out->q.w = qw;
    out->t.x = tx;
    out->t.y = ty;
    out->t.z = tz;
}

/* The seven numbers of each bone from this one on, for a solver to write. */
RIG_PRIMITIVE rig_real *rig_numbers_from(rig_rigid *deform, size_t bone) {
    return (rig_real *)(void *)deform + 7 * bone;
}

RIG_PRIMITIVE void rig_put_row(rig_real *matrices, size_t bone, size_t row, rig_real x, rig_real y,
                               rig_real z, rig_real translation) {
    rig_real *out = matrices + 12 * bone + 4 * row;
    out[0] = x;
    out[1] = y;
    out[2] = z;
    out[3] = translation;
}

RIG_PRIMITIVE void rig_put_ray(rig_ray *out, rig_real x, rig_real y, rig_real z, rig_real dx, rig_real dy,
                               rig_real dz) {
    out->origin.x = x;
    out->origin.y = y;
    out->origin.z = z;
    out->direction.x = dx;
    out->direction.y = dy;
    out->direction.z = dz;
}

#endif
