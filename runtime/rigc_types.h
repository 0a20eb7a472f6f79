/* The number type and the small geometric types. Define RIG_FLOAT, in every file, for single precision. */
#ifndef RIGC_TYPES_H
#define RIGC_TYPES_H

#include <stdbool.h>
#include <stddef.h>

/* Rises when generated code needs something new of the runtime. */
#define RIG_RUNTIME_VERSION 1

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
