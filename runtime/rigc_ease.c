/* Robert Penner's easing equations, in the forms that Blender's keys were measured to follow. Each shape is
 * given easing in, from 0 to 1; easing out is the same turned end for end. */
#include "rigc_curve.h"
#include "rigc_math.h"

#define LOG_OF_TWO RIG_R(0.69314718055994531)

/* A value, and its derivative by t. */
typedef struct {
    rig_real value, slope;
} eased;

static eased eased_as(rig_real value, rig_real slope) {
    const eased result = {value, slope};
    return result;
}

static rig_real two_to_the(rig_real exponent) {
    return rig_exp(exponent * LOG_OF_TWO);
}

/* Four parabolas of one curvature, each half as wide as the last. */
static eased bounce(rig_real t) {
    rig_real from_top = (1 - t) * RIG_R(2.75), half_width = 1;
    for (int i = 0; i < 3 && from_top > half_width; i++) {
        from_top -= RIG_R(1.5) * half_width;
        half_width /= 2;
    }
    return eased_as(half_width * half_width - from_top * from_top, RIG_R(5.5) * from_top);
}

/* A sine that swells toward t = 1. One whose amplitude is less than the rise is blended into the key over
 * its last quarter period. `span` is the length in x of what is eased. */
static eased elastic(const rig_real *key, rig_real t, rig_real span, rig_real default_period) {
    const rig_real rise = key[RIG_KEY_SIZE + RIG_KEY_Y] - key[RIG_KEY_Y];
    const rig_real amplitude = key[RIG_KEY_SETTINGS + 1], given_period = key[RIG_KEY_SETTINGS + 2];
    const rig_real period = given_period != 0 ? given_period : default_period * span;
    const rig_real left = (1 - t) * span;
    if (rise == 0) return eased_as(0, 0);

    rig_real size = amplitude / rise, growth = 0, phase = RIG_PI / 2;
    if (amplitude >= rig_abs(rise)) {
        phase = rig_asin(1 / size);
    } else {
        const rig_real blend = rig_min(left / rig_abs(period / 4), 1);
        size = 1 + (amplitude / rig_abs(rise) - 1) * blend;
        if (blend < 1) growth = (1 - amplitude / rig_abs(rise)) * span / rig_abs(period / 4);
    }
    const rig_real swell = two_to_the(10 * (t - 1)), angle = 2 * RIG_PI * left / period + phase,
                   sine = rig_sin(angle);
    return eased_as(size * swell * sine, swell * ((growth + size * 10 * LOG_OF_TWO) * sine -
                                                  size * rig_cos(angle) * 2 * RIG_PI * span / period));
}

static eased ease_in(const rig_real *key, rig_real t, bool both_ends) {
    const rig_real overshoot = key[RIG_KEY_SETTINGS + 1] * (both_ends ? RIG_R(1.525) : 1);
    const rig_real span = key[RIG_KEY_SIZE + RIG_KEY_X] - key[RIG_KEY_X];
    switch ((int)key[RIG_KEY_SHAPE]) {
    case RIG_SHAPE_SINE: return eased_as(1 - rig_cos(t * RIG_PI / 2), rig_sin(t * RIG_PI / 2) * RIG_PI / 2);
    case RIG_SHAPE_QUAD: return eased_as(t * t, 2 * t);
    case RIG_SHAPE_CUBIC: return eased_as(t * t * t, 3 * t * t);
    case RIG_SHAPE_QUART: return eased_as(t * t * t * t, 4 * t * t * t);
    case RIG_SHAPE_QUINT: return eased_as(t * t * t * t * t, 5 * t * t * t * t);
    case RIG_SHAPE_EXPO:
        return eased_as((two_to_the(10 * t) - 1) / 1023, two_to_the(10 * t) * 10 * LOG_OF_TWO / 1023);
    case RIG_SHAPE_CIRC:
        return eased_as(1 - rig_sqrt(rig_max(1 - t * t, 0)), t / rig_sqrt(rig_max(1 - t * t, 0)));
    case RIG_SHAPE_BACK:
        return eased_as(t * t * ((overshoot + 1) * t - overshoot),
                        t * (3 * (overshoot + 1) * t - 2 * overshoot));
    case RIG_SHAPE_BOUNCE: return bounce(t);
    default: return elastic(key, t, span, both_ends ? RIG_R(0.45) : RIG_R(0.3));
    }
}

static eased ease(const rig_real *key, rig_real t) {
    const int ends = (int)key[RIG_KEY_SETTINGS];
    const bool both_ends = ends == RIG_EASE_IN_OUT,
               is_out = both_ends ? t >= RIG_R(0.5) : ends == RIG_EASE_OUT;
    const rig_real pace = both_ends ? 2 : 1;
    const eased inward = ease_in(key, pace * (is_out ? 1 - t : t), both_ends);
    return eased_as(is_out ? 1 - inward.value / pace : inward.value / pace, inward.slope);
}

rig_real rig_ease(const rig_real *key, rig_real t) {
    return ease(key, t).value;
}

rig_real rig_ease_slope(const rig_real *key, rig_real t) {
    return ease(key, t).slope;
}
