/* The number type and the small geometric types. Define RIG_FLOAT, in every file, for single precision. */
#ifndef RIGC_TYPES_H
#define RIGC_TYPES_H

#include <float.h>
#include <stdbool.h>
#include <stddef.h>

/* Rises with each release. Generated code builds only with the runtime of the rigc that wrote it. */
#define RIG_RUNTIME_VERSION 2

#if !defined(RIG_FLOAT) && DBL_MANT_DIG != 53
#error "this compiler's double does not have 64 bits; define RIG_FLOAT in every file"
#endif

/* Internal: RIG_R spells a literal of type rig_real. RIG_LINK_NAME gives a symbol another name in
 * single precision, so that mixing precisions fails to link. */
#ifdef RIG_FLOAT
typedef float rig_real;
#define RIG_R(literal) literal##f
#define RIG_LINK_NAME(name) name##_f32
#else
typedef double rig_real;
#define RIG_R(literal) literal
#define RIG_LINK_NAME(name) name
#endif

typedef struct {
    rig_real x, y, z;
} rig_vec3;

/* A unit quaternion. q and -q are the same rotation, and either may be returned. */
typedef struct {
    rig_real x, y, z, w;
} rig_quat;

/* Takes the point p to q p + t. */
typedef struct {
    rig_quat q;
    rig_vec3 t;
} rig_rigid;

#endif
