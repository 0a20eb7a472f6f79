/* Internal. The sines and cosines of four angles of one pose, with the bits of the scalar functions.
 * Each is a solver that needs no table: `out` gets the four sines, then the four cosines. */
#ifndef RIGC_SINCOS4_H
#define RIGC_SINCOS4_H

#include "rigc_math.h"

#if !defined(RIG_NO_SIMD) && (defined(RIG_ASM_X86) || defined(RIG_ASM_AARCH64))
#if defined(RIG_FLOAT) || defined(__AVX__)
typedef rig_real rig_four __attribute__((vector_size(4 * sizeof(rig_real))));
#define RIG_SINCOS4(tier, TIER)                                                                              \
    const rig_four x = {in[0], in[1], in[2], in[3]};                                                         \
    const rig_four sines = RIG_SIN_OF(TIER, x), cosines = RIG_COS_OF(TIER, x);                               \
    out[0] = sines[0], out[1] = sines[1], out[2] = sines[2], out[3] = sines[3];                              \
    out[4] = cosines[0], out[5] = cosines[1], out[6] = cosines[2], out[7] = cosines[3]
#else
/* compilers split a vector that is too wide for the registers through memory */
typedef rig_real rig_two __attribute__((vector_size(2 * sizeof(rig_real))));
#define RIG_SINCOS4(tier, TIER)                                                                              \
    const rig_two x = {in[0], in[1]}, y = {in[2], in[3]};                                                    \
    const rig_two sin_x = RIG_SIN_OF(TIER, x), cos_x = RIG_COS_OF(TIER, x);                                  \
    const rig_two sin_y = RIG_SIN_OF(TIER, y), cos_y = RIG_COS_OF(TIER, y);                                  \
    out[0] = sin_x[0], out[1] = sin_x[1], out[2] = sin_y[0], out[3] = sin_y[1];                              \
    out[4] = cos_x[0], out[5] = cos_x[1], out[6] = cos_y[0], out[7] = cos_y[1]
#endif
#else
#define RIG_SINCOS4(tier, TIER)                                                                              \
    out[0] = rig_sin_##tier(in[0]), out[4] = rig_cos_##tier(in[0]);                                          \
    out[1] = rig_sin_##tier(in[1]), out[5] = rig_cos_##tier(in[1]);                                          \
    out[2] = rig_sin_##tier(in[2]), out[6] = rig_cos_##tier(in[2]);                                          \
    out[3] = rig_sin_##tier(in[3]), out[7] = rig_cos_##tier(in[3])
#endif

#define RIG_DEFINE_SINCOS4(tier, TIER)                                                                       \
    RIG_KERNEL void rig_sincos4_##tier(const rig_real *table, const rig_real *in, rig_real *out) {           \
        (void)table;                                                                                         \
        RIG_SINCOS4(tier, TIER);                                                                             \
    }
RIG_DEFINE_SINCOS4(wide, WIDE)
RIG_DEFINE_SINCOS4(narrow, NARROW)
RIG_DEFINE_SINCOS4(slight, SLIGHT)
#undef RIG_DEFINE_SINCOS4
#undef RIG_SINCOS4

#endif
