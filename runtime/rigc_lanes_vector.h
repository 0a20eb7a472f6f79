/* Internal; part of rigc_lanes_type.h. SSE2, AVX, AVX-512 and NEON, through the vector types of gcc and
 * clang. */
#ifndef RIGC_LANES_VECTOR_H
#define RIGC_LANES_VECTOR_H

#include "rigc_math.h"

#ifndef RIG_LANE_BYTES
#define RIG_LANE_BYTES 16
#endif

typedef rig_real rig_lanes __attribute__((vector_size(RIG_LANE_BYTES)));
typedef rig_real rig_unaligned_lanes
    __attribute__((vector_size(RIG_LANE_BYTES), aligned(sizeof(rig_real)), may_alias));
typedef rig_bits rig_mask __attribute__((vector_size(RIG_LANE_BYTES)));

#define RIG_LANE(lanes, index) (lanes)[index]

/* A macro of each lane's index, with commas between. */
#define RIG_FOUR_LANES(macro, first) macro(first), macro((first) + 1), macro((first) + 2), macro((first) + 3)
#if RIG_LANE_BYTES == 64 && defined(RIG_FLOAT)
#define RIG_EACH_LANE(macro)                                                                                 \
    RIG_FOUR_LANES(macro, 0), RIG_FOUR_LANES(macro, 4), RIG_FOUR_LANES(macro, 8), RIG_FOUR_LANES(macro, 12)
#elif RIG_LANE_BYTES == 64 || (RIG_LANE_BYTES == 32 && defined(RIG_FLOAT))
#define RIG_EACH_LANE(macro) RIG_FOUR_LANES(macro, 0), RIG_FOUR_LANES(macro, 4)
#elif RIG_LANE_BYTES == 32 || defined(RIG_FLOAT)
#define RIG_EACH_LANE(macro) RIG_FOUR_LANES(macro, 0)
#else
#define RIG_EACH_LANE(macro) macro(0), macro(1)
#endif

#if RIG_LANE_BYTES == 64
#define RIG_LANE_REGISTER "v"
#else
#define RIG_LANE_REGISTER RIG_ASM_REGISTER
#endif

#ifdef RIG_FLOAT
#define RIG_X86_PACKED(instruction) instruction "ps"
#define RIG_NEON_SHAPE ".4s"
#else
#define RIG_X86_PACKED(instruction) instruction "pd"
#define RIG_NEON_SHAPE ".2d"
#endif

RIG_PRIMITIVE rig_lanes rig_lanes_splat(rig_real x) {
    const rig_lanes zero = {0};
    return x - zero;
}

RIG_PRIMITIVE rig_lanes rig_lanes_opaque(rig_lanes a) {
    __asm__("" : "+" RIG_LANE_REGISTER(a));
    return a;
}

#define rig_lanes_less(a, b) ((rig_mask)((a) < (b)))
#define rig_lanes_less_equal(a, b) ((rig_mask)((a) <= (b)))
#define rig_lanes_equal(a, b) ((rig_mask)((a) == (b)))
#define rig_lanes_not(a) (~(a))
#define rig_lanes_and(a, b) ((a) & (b))
#define rig_lanes_or(a, b) ((a) | (b))

RIG_PRIMITIVE rig_lanes rig_lanes_select(rig_mask condition, rig_lanes if_true, rig_lanes if_false) {
    return (rig_lanes)((condition & (rig_mask)if_true) | (~condition & (rig_mask)if_false));
}

RIG_PRIMITIVE rig_lanes rig_lanes_abs(rig_lanes a) {
    return (rig_lanes)((rig_mask)a & (~(rig_bits)0 >> 1));
}

RIG_PRIMITIVE rig_mask rig_lanes_is_finite(rig_lanes a) {
    return (rig_mask)(((rig_mask)rig_lanes_opaque(a) & RIG_EXPONENT_MASK) != RIG_EXPONENT_MASK);
}

RIG_PRIMITIVE rig_lanes rig_lanes_finite(rig_lanes a) {
    const rig_mask bits = (rig_mask)rig_lanes_opaque(a);
    return (rig_lanes)(bits & (rig_mask)((bits & RIG_EXPONENT_MASK) != RIG_EXPONENT_MASK));
}

#if defined(RIG_ASM_X86) && defined(__AVX__)
#define RIG_LANES_PICK(instruction, comparison, a, b)                                                        \
    __asm__(RIG_X86_PACKED("v" instruction) " {%2, %1, %0|%0, %1, %2}"                                       \
            : "=" RIG_LANE_REGISTER(a)                                                                       \
            : RIG_LANE_REGISTER(a), RIG_LANE_REGISTER(b))
#elif defined(RIG_ASM_X86)
#define RIG_LANES_PICK(instruction, comparison, a, b)                                                        \
    __asm__(RIG_X86_PACKED(instruction) " {%1, %0|%0, %1}" : "+x"(a) : "x"(b))
#else
#define RIG_LANES_PICK(instruction, comparison, a, b) ((a) = rig_lanes_select((rig_mask)(comparison), a, b))
#endif

RIG_PRIMITIVE rig_lanes rig_lanes_min(rig_lanes a, rig_lanes b) {
    RIG_LANES_PICK("min", a < b, a, b);
    return a;
}

RIG_PRIMITIVE rig_lanes rig_lanes_max(rig_lanes a, rig_lanes b) {
    RIG_LANES_PICK("max", a > b, a, b);
    return a;
}

RIG_PRIMITIVE rig_lanes rig_lanes_sqrt(rig_lanes a) {
#if defined(RIG_ASM_X86) && defined(__AVX__)
    __asm__(RIG_X86_PACKED("vsqrt") " %0, %0" : "+" RIG_LANE_REGISTER(a));
#elif defined(RIG_ASM_X86)
    __asm__(RIG_X86_PACKED("sqrt") " %0, %0" : "+x"(a));
#else
    __asm__("fsqrt %0" RIG_NEON_SHAPE ", %1" RIG_NEON_SHAPE : "=w"(a) : "w"(a));
#endif
    return a;
}

#endif
