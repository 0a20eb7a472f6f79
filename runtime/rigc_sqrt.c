/* The square root, for processors that have no instruction for it. */
#include "rigc_exponent.h"

rig_real rig_sqrt_by_digits(rig_real x) {
    rig_real_bits value;
    if (x < 0) {
        value.bits = RIG_EXPONENT_MASK | RIG_MANTISSA_MASK;
        return value.real;
    }
    if (x == 0 || !rig_is_finite(x)) return x;

    int exponent;
    value.real = rig_split_exponent(x, &exponent);
    int odd = exponent % 2 != 0;

    /* long-hand root of the mantissa, to one bit more than fits; a root is never exactly half way */
    rig_bits remainder = ((value.bits & RIG_MANTISSA_MASK) + RIG_MANTISSA_MASK + 1) << (1 + odd), root = 0;
    for (rig_bits bit = (RIG_MANTISSA_MASK + 1) << 1; bit; bit >>= 1) {
        if (2 * root + bit <= remainder) {
            remainder -= 2 * root + bit;
            root += bit;
        }
        remainder <<= 1;
    }
    value.real = rig_power_of_two((exponent - odd) / 2 - 1);
    value.bits += (root + 1) >> 1;
    return value.real;
}
