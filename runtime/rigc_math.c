#include "rigc_math.h"

#include "rigc_exponent.h"

/* ln 2 in two parts; the first has few enough bits to multiply by any exponent exactly. */
#define LN2_HIGH RIG_R(0.693145751953125)
#define LN2_LOW RIG_R(1.4286068203094173e-06)

#ifdef RIG_FLOAT
enum { EXP_TERMS = 7, LOG_TERMS = 5 };
#else
enum { EXP_TERMS = 13, LOG_TERMS = 11 };
#endif

rig_real rig_wrap_angle(rig_real angle) {
    const rig_real limit = (rig_real)(2 * RIG_WIDE_LIMIT);
    rig_real turns = rig_round(angle * RIG_R(0.15915494309189535));
    angle = rig_reduce(angle, turns, RIG_R(6.28125));
    angle = rig_reduce(angle, turns, RIG_R(0.0019378662109375));
    angle = rig_reduce(angle, turns, RIG_R(-2.5590313510230748e-06));
    return rig_min(rig_max(angle, -limit), limit);
}

rig_real rig_sin(rig_real angle) {
    rig_real half = rig_wrap_angle(angle) / 2;
    return 2 * rig_sin_wide(half) * rig_cos_wide(half);
}

rig_real rig_cos(rig_real angle) {
    rig_real half = rig_wrap_angle(angle) / 2;
    rig_real sine = rig_sin_wide(half), cosine = rig_cos_wide(half);
    return (cosine - sine) * (cosine + sine);
}

static rig_real other_leg(rig_real leg) {
    return rig_sqrt(rig_max((1 - leg) * (1 + leg), 0));
}

rig_real rig_asin(rig_real x) {
    return rig_atan2(x, other_leg(x));
}

rig_real rig_acos(rig_real x) {
    return rig_atan2(other_leg(x), x);
}

rig_real rig_exp(rig_real x) {
    /* e^x = 2^n e^r; the bound is past both overflow and underflow */
    const rig_real bound = (rig_real)RIG_EXPONENT_BIAS;
    x = rig_min(rig_max(x, -bound), bound);
    if (!rig_is_finite(x)) return 0;
    rig_real doublings = rig_round(x * RIG_R(1.4426950408889634));
    rig_real rest = rig_reduce(rig_reduce(x, doublings, LN2_HIGH), doublings, LN2_LOW);

    rig_real series = 1;
    for (int term = EXP_TERMS; term > 0; term--)
        series = 1 + series * (rest / (rig_real)term);
    int first = (int)doublings / 2;
    return rig_opaque(series * rig_power_of_two(first)) * rig_power_of_two((int)doublings - first);
}

rig_real rig_log(rig_real x) {
    if (!rig_is_finite(x) || x <= 0) return 0;
    int exponent;
    rig_real mantissa = rig_split_exponent(x, &exponent);
    if (mantissa > RIG_R(1.4142135623730951)) {
        mantissa /= 2;
        exponent++;
    }

    /* ln m = 2 atanh((m - 1) / (m + 1)) */
    rig_real ratio = (mantissa - 1) / (mantissa + 1), series = 0;
    for (int term = LOG_TERMS - 1; term >= 0; term--)
        series = series * (ratio * ratio) + 2 / (rig_real)(2 * term + 1);
    return (rig_real)exponent * LN2_HIGH + (ratio * series + (rig_real)exponent * LN2_LOW);
}

/* By squaring, so that 2 ** 9 is exactly 512. */
static rig_real whole_power(rig_real base, int exponent) {
    rig_real result = 1;
    for (int rest = exponent < 0 ? -exponent : exponent; rest; rest /= 2) {
        if (rest % 2) result *= base;
        base *= base;
    }
    return exponent < 0 ? 1 / result : result;
}

rig_real rig_pow(rig_real base, rig_real exponent) {
    if (exponent == 0) return 1;
    if (base == 0 || !rig_is_finite(base) || !rig_is_finite(exponent)) return 0;
    bool whole = rig_floor(exponent) == exponent;
    if (whole && rig_abs(exponent) <= 64) return whole_power(base, (int)exponent);
    if (base < 0 && !whole) return 0;
    if (exponent == RIG_R(0.5)) return rig_sqrt(base);

    rig_real size = rig_exp(exponent * rig_log(rig_abs(base)));
    return base < 0 && rig_floor(exponent / 2) != exponent / 2 ? -size : size;
}

rig_real rig_fmod(rig_real x, rig_real divisor) {
    if (divisor == 0 || !rig_is_finite(x)) return 0;
    if (!rig_is_finite(divisor)) return x;

    /* long division in binary: every subtraction is exact */
    rig_real rest = rig_abs(x), step = rig_abs(divisor);
    int doublings = 0;
    for (; step <= rest / 2 && doublings < 4 * RIG_EXPONENT_BIAS; doublings++)
        step *= 2;
    for (; doublings >= 0; doublings--) {
        if (rest >= step) rest -= step;
        step /= 2;
    }
    return x < 0 ? -rest : rest;
}
