/* Robert Penner's easing equations, in the forms that Blender's keys were measured to follow. Each shape is
 * given easing in, from 0 to 1; easing out is the same turned end for end. */
#include "rigc_curve.h"
#include "rigc_math.h"

static rig_real two_to_the(rig_real exponent) {
    return rig_exp(exponent * RIG_R(0.69314718055994531));
}

/* Four parabolas of one curvature, each half as wide as the last. */
static rig_real bounce(rig_real t) {
    rig_real from_top = (1 - t) * RIG_R(2.75), half_width = 1;
    for (int i = 0; i < 3 && from_top > half_width; i++) {
        from_top -= RIG_R(1.5) * half_width;
        half_width /= 2;
    }
    return half_width * half_width - from_top * from_top;
}

/* A sine that swells toward t = 1. One whose amplitude is less than the rise is blended into the key over
 * its last quarter period. `span` is the length in x of what is eased. */
static rig_real elastic(const rig_real *key, rig_real t, rig_real span, rig_real default_period) {
    const rig_real rise = key[RIG_KEY_SIZE + RIG_KEY_Y] - key[RIG_KEY_Y];
    const rig_real amplitude = key[RIG_KEY_SETTINGS + 1], given_period = key[RIG_KEY_SETTINGS + 2];
    const rig_real period = given_period != 0 ? given_period : default_period * span;
    const rig_real left = (1 - t) * span;
    if (rise == 0) return 0;

    rig_real size = amplitude / rise, phase = RIG_PI / 2;
    if (amplitude >= rig_abs(rise)) {
        phase = rig_asin(1 / size);
    } else {
        const rig_real blend = rig_min(left / rig_abs(period / 4), 1);
        size = 1 + (amplitude / rig_abs(rise) - 1) * blend;
    }
    return size * two_to_the(10 * (t - 1)) * rig_sin(2 * RIG_PI * left / period + phase);
}

static rig_real ease_in(const rig_real *key, rig_real t, bool both_ends) {
    const rig_real overshoot = key[RIG_KEY_SETTINGS + 1] * (both_ends ? RIG_R(1.525) : 1);
    const rig_real span = key[RIG_KEY_SIZE + RIG_KEY_X] - key[RIG_KEY_X];
    switch ((int)key[RIG_KEY_SHAPE]) {
    case RIG_SHAPE_SINE: return 1 - rig_cos(t * RIG_PI / 2);
    case RIG_SHAPE_QUAD: return t * t;
    case RIG_SHAPE_CUBIC: return t * t * t;
    case RIG_SHAPE_QUART: return t * t * t * t;
    case RIG_SHAPE_QUINT: return t * t * t * t * t;
    case RIG_SHAPE_EXPO: return (two_to_the(10 * t) - 1) / 1023;
    case RIG_SHAPE_CIRC: return 1 - rig_sqrt(rig_max(1 - t * t, 0));
    case RIG_SHAPE_BACK: return t * t * ((overshoot + 1) * t - overshoot);
    case RIG_SHAPE_BOUNCE: return bounce(t);
    default: return elastic(key, t, span, both_ends ? RIG_R(0.45) : RIG_R(0.3));
    }
}

rig_real rig_ease(const rig_real *key, rig_real t) {
    switch ((int)key[RIG_KEY_SETTINGS]) {
    case RIG_EASE_IN: return ease_in(key, t, false);
    case RIG_EASE_OUT: return 1 - ease_in(key, 1 - t, false);
    default: return t < RIG_R(0.5) ? ease_in(key, 2 * t, true) / 2 : 1 - ease_in(key, 2 - 2 * t, true) / 2;
    }
}
