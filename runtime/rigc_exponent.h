/* Internal. A real as a mantissa and a power of two. */
#ifndef RIGC_EXPONENT_H
#define RIGC_EXPONENT_H

#include "rigc_math_primitives.h"

#define RIG_MANTISSA_MASK (((rig_bits)1 << RIG_MANTISSA_BITS) - 1)

static inline rig_real rig_power_of_two(int exponent) {
    rig_real_bits value;
    value.bits = (rig_bits)(exponent + RIG_EXPONENT_BIAS) << RIG_MANTISSA_BITS;
    return value.real;
}

/* Splits a finite, positive x into a mantissa in 1..2 and its exponent. */
static inline rig_real rig_split_exponent(rig_real x, int *exponent) {
    rig_real_bits value;
    int shift = x < rig_power_of_two(1 - RIG_EXPONENT_BIAS) ? RIG_MANTISSA_BITS : 0; /* a subnormal */
    value.real = x * rig_power_of_two(shift);
    *exponent = (int)(value.bits >> RIG_MANTISSA_BITS) - RIG_EXPONENT_BIAS - shift;
    value.bits = (value.bits & RIG_MANTISSA_MASK) | (rig_bits)RIG_EXPONENT_BIAS << RIG_MANTISSA_BITS;
    return value.real;
}

#endif
