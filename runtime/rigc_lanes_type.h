/* Internal. The widest vector that the compiler's flags allow. RIG_NO_SIMD selects plain C, with one lane. */
#ifndef RIGC_LANES_TYPE_H
#define RIGC_LANES_TYPE_H

#include "rigc_math.h"

#if defined(RIG_NO_SIMD)
#elif defined(RIG_ASM_X86) && defined(__AVX512F__)
#define RIG_LANE_BYTES 64
#elif defined(RIG_ASM_X86) && defined(__AVX__)
#define RIG_LANE_BYTES 32
#elif defined(RIG_ASM_X86) || defined(RIG_ASM_AARCH64)
#define RIG_LANE_BYTES 16
#endif

#ifdef RIG_LANE_BYTES
#include "rigc_lanes_vector.h"
#else
#include "rigc_lanes_plain.h"
#endif

#define RIG_LANE_COUNT (sizeof(rig_lanes) / sizeof(rig_real))

#endif
