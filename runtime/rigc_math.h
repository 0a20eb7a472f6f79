/* Internal. The maths that generated code and the solvers use in place of libm. Angles are radians. */
#ifndef RIGC_MATH_H
#define RIGC_MATH_H

#include "rigc_math_primitives.h"
#include "rigc_polynomials.h"

#define RIG_PI RIG_R(3.14159265358979323846)

#define RIG_T rig_real
#define RIG_FN(name) rig_##name
#include "rigc_math_kernels.h"

#ifdef __cplusplus
extern "C" {
#endif

#define rig_wrap_angle RIG_LINK_NAME(rig_wrap_angle)
#define rig_sin RIG_LINK_NAME(rig_sin)
#define rig_cos RIG_LINK_NAME(rig_cos)
#define rig_asin RIG_LINK_NAME(rig_asin)
#define rig_acos RIG_LINK_NAME(rig_acos)
#define rig_exp RIG_LINK_NAME(rig_exp)
#define rig_log RIG_LINK_NAME(rig_log)
#define rig_pow RIG_LINK_NAME(rig_pow)
#define rig_fmod RIG_LINK_NAME(rig_fmod)

/* The angle less its whole turns: -pi..pi, or a few percent beyond for a huge one. */
rig_real rig_wrap_angle(rig_real angle);
rig_real rig_sin(rig_real angle);
rig_real rig_cos(rig_real angle);

/* Both clamp x to -1..1. */
rig_real rig_asin(rig_real x);
rig_real rig_acos(rig_real x);

/* Infinite where the result overflows. */
rig_real rig_exp(rig_real x);

/* The remaining three give 0 outside their domains. */
rig_real rig_log(rig_real x);
rig_real rig_pow(rig_real base, rig_real exponent);

/* Exact, with the sign of x. */
rig_real rig_fmod(rig_real x, rig_real divisor);

#ifdef __cplusplus
}
#endif

#endif
