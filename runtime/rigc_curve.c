#include "rigc_curve.h"

#include "rigc_math.h"

static rig_real polynomial(const rig_real *coefficients, size_t count, rig_real x) {
    rig_real sum = 0;
    while (count-- > 0)
        sum = sum * x + coefficients[count];
    return sum;
}

/* `place` counts samples from the first. */
static rig_real sampled_value(const rig_real *samples, size_t count, rig_real place, bool holds) {
    place = rig_min(rig_max(holds ? place + RIG_CURVE_SNAP : place, 0), (rig_real)(count - 1));
    const size_t index = (size_t)place;
    if (holds || index + 1 >= count) return samples[index];
    return samples[index] + (samples[index + 1] - samples[index]) * (place - (rig_real)index);
}

static rig_real unkeyed_value(const rig_real *table, const rig_real *numbers, rig_real x) {
    const size_t count = (size_t)table[RIG_CURVE_NUMBERS];
    const int form = (int)table[RIG_CURVE_FORM];
    if (form == RIG_FORM_POLYNOMIAL) return polynomial(numbers, count, x);
    if (form == RIG_FORM_WAVE) return numbers[0] * rig_sin(numbers[1] * x + numbers[2]) + numbers[3];
    return sampled_value(numbers, count, (x - table[RIG_CURVE_FIRST_X]) / table[RIG_CURVE_X_STEP],
                         form == RIG_FORM_STEPS);
}

/* One coordinate of a Bezier segment that starts at 0. */
static rig_real cubic(rig_real first, rig_real second, rig_real end, rig_real t) {
    const rig_real u = 1 - t;
    return t * (3 * u * (u * first + t * second) + t * t * end);
}

static rig_real cubic_slope(rig_real first, rig_real second, rig_real end, rig_real t) {
    const rig_real u = 1 - t;
    return 3 * (u * u * first + 2 * u * t * (second - first) + t * t * (end - second));
}

/* x never falls along the segment. Newton's method finds t, and halving takes over where it would leave
 * the bracket, as at a vertical tangent. */
static rig_real bezier_parameter(rig_real first, rig_real second, rig_real width, rig_real x) {
    rig_real low = 0, high = 1, t = x / width;
    for (int step = 0; step < RIG_MANTISSA_BITS; step++) {
        const rig_real miss = cubic(first, second, width, t) - x;
        if (rig_abs(miss) <= width / (rig_real)((rig_bits)2 << RIG_MANTISSA_BITS)) break;
        *(miss < 0 ? &low : &high) = t;

        const rig_real slope = cubic_slope(first, second, width, t);
        const rig_real next = rig_abs(miss) < slope * (high - low) ? t - miss / slope : (low + high) / 2;
        if (next == t) break;
        t = next;
    }
    return t;
}

static rig_real segment_value(const rig_real *key, rig_real x) {
    const rig_real *next = key + RIG_KEY_SIZE, *handles = key + RIG_KEY_SETTINGS;
    const rig_real along = x - key[RIG_KEY_X], width = next[RIG_KEY_X] - key[RIG_KEY_X];
    const rig_real start = key[RIG_KEY_Y], rise = next[RIG_KEY_Y] - start;
    if (along <= RIG_CURVE_SNAP) return start;
    if (next[RIG_KEY_X] - x <= RIG_CURVE_SNAP) return next[RIG_KEY_Y];

    switch ((int)key[RIG_KEY_SHAPE]) {
    case RIG_SHAPE_CONSTANT: return start;
    case RIG_SHAPE_LINEAR: return start + rise * (along / width);
    case RIG_SHAPE_BEZIER:
        return start +
               cubic(handles[1], handles[3], rise, bezier_parameter(handles[0], handles[2], width, along));
    default: return start + rise * rig_ease(key, along / width);
    }
}

static const rig_real *key_before(const rig_real *table, const rig_real *first, rig_real x) {
    size_t low = 0, high = (size_t)table[RIG_CURVE_KEYS] - 1;
    while (high - low > 1) {
        const size_t middle = (low + high) / 2;
        *(first[middle * RIG_KEY_SIZE + RIG_KEY_X] <= x ? &low : &high) = middle;
    }
    return first + low * RIG_KEY_SIZE;
}

static rig_real keyed_value(const rig_real *table, const rig_real *first, const rig_real *last, rig_real x) {
    if (x <= first[RIG_KEY_X])
        return first[RIG_KEY_Y] + (x - first[RIG_KEY_X]) * table[RIG_CURVE_SLOPE_BEFORE];
    if (x >= last[RIG_KEY_X]) return last[RIG_KEY_Y] + (x - last[RIG_KEY_X]) * table[RIG_CURVE_SLOPE_AFTER];

    return segment_value(key_before(table, first, x), x);
}

typedef struct {
    rig_real x, offset;
    bool mirrored;
} cycled_place;

/* The Cycles modifier: brings an x outside the keys back between them. */
static cycled_place cycled(const rig_real *table, const rig_real *first, const rig_real *last, rig_real x) {
    const bool before = x < first[RIG_KEY_X];
    const rig_real *cycle = table + (before ? RIG_CURVE_CYCLE_BEFORE : RIG_CURVE_CYCLE_AFTER);
    const rig_real *edge = before ? first : last, *opposite = before ? last : first;
    const rig_real period = last[RIG_KEY_X] - first[RIG_KEY_X], outward = before ? -1 : 1;
    const rig_real beyond = (x - edge[RIG_KEY_X]) * outward;
    const int mode = (int)cycle[0];
    cycled_place place = {x, 0, false};
    if (mode == RIG_CYCLE_NONE || beyond <= 0 || period <= 0 || (cycle[1] > 0 && beyond > cycle[1] * period))
        return place;

    /* a repeat includes its outer end */
    const rig_real remainder = rig_fmod(beyond, period), into = remainder > 0 ? remainder : period;
    const rig_real repeat = rig_floor((beyond - into) / period + RIG_R(1.5));
    place.mirrored = mode == RIG_CYCLE_MIRROR && rig_fmod(repeat, 2) > 0;
    place.x = place.mirrored ? edge[RIG_KEY_X] - into * outward : opposite[RIG_KEY_X] + into * outward;
    place.offset = mode == RIG_CYCLE_OFFSET ? repeat * (edge[RIG_KEY_Y] - opposite[RIG_KEY_Y]) : 0;
    return place;
}

rig_real rig_curve_value(const rig_real *table, rig_real x) {
    const rig_real *body = table + RIG_CURVE_HEADING_SIZE;
    const size_t key_count = (size_t)table[RIG_CURVE_KEYS];
    x = rig_finite(x);
    if (key_count == 0) return rig_finite(unkeyed_value(table, body, x));
    const rig_real *last = body + (key_count - 1) * RIG_KEY_SIZE;
    const cycled_place place = cycled(table, body, last, x);
    return rig_finite(keyed_value(table, body, last, place.x) + place.offset);
}

void rig_curve_solve(const rig_real *table, const rig_real *in, rig_real *out) {
    out[0] = rig_curve_value(table, in[0]);
}

static rig_real polynomial_slope(const rig_real *coefficients, size_t count, rig_real x) {
    rig_real sum = 0;
    while (count-- > 1)
        sum = sum * x + coefficients[count] * (rig_real)count;
    return sum;
}

static rig_real unkeyed_slope(const rig_real *table, const rig_real *numbers, rig_real x) {
    const size_t count = (size_t)table[RIG_CURVE_NUMBERS];
    const int form = (int)table[RIG_CURVE_FORM];
    if (form == RIG_FORM_POLYNOMIAL) return polynomial_slope(numbers, count, x);
    if (form == RIG_FORM_WAVE) return numbers[0] * numbers[1] * rig_cos(numbers[1] * x + numbers[2]);
    const rig_real place = (x - table[RIG_CURVE_FIRST_X]) / table[RIG_CURVE_X_STEP];
    if (form == RIG_FORM_STEPS || count < 2 || !(place >= 0 && place <= (rig_real)(count - 1))) return 0;
    const size_t index = (size_t)rig_min(place, (rig_real)(count - 2));
    return (numbers[index + 1] - numbers[index]) / table[RIG_CURVE_X_STEP];
}

static rig_real segment_slope(const rig_real *key, rig_real x) {
    const rig_real *next = key + RIG_KEY_SIZE, *handles = key + RIG_KEY_SETTINGS;
    const rig_real along = x - key[RIG_KEY_X], width = next[RIG_KEY_X] - key[RIG_KEY_X];
    const rig_real rise = next[RIG_KEY_Y] - key[RIG_KEY_Y];
    const int shape = (int)key[RIG_KEY_SHAPE];
    if (shape == RIG_SHAPE_CONSTANT) return 0;
    if (shape == RIG_SHAPE_LINEAR) return rise / width;
    if (shape != RIG_SHAPE_BEZIER) return rise / width * rig_ease_slope(key, along / width);
    const rig_real t = bezier_parameter(handles[0], handles[2], width, along);
    return cubic_slope(handles[1], handles[3], rise, t) / cubic_slope(handles[0], handles[2], width, t);
}

static rig_real keyed_slope(const rig_real *table, const rig_real *first, rig_real x) {
    const rig_real *last = first + ((size_t)table[RIG_CURVE_KEYS] - 1) * RIG_KEY_SIZE;
    const cycled_place place = cycled(table, first, last, x);
    if (place.x < first[RIG_KEY_X]) return table[RIG_CURVE_SLOPE_BEFORE];
    if (place.x > last[RIG_KEY_X] || first == last) return table[RIG_CURVE_SLOPE_AFTER];
    const rig_real slope = segment_slope(key_before(table, first, place.x), place.x);
    return place.mirrored ? -slope : slope;
}

void rig_curve_slope(const rig_real *table, const rig_real *in, rig_real *out) {
    const rig_real *body = table + RIG_CURVE_HEADING_SIZE, x = rig_finite(in[0]);
    out[0] =
        rig_finite(table[RIG_CURVE_KEYS] > 0 ? keyed_slope(table, body, x) : unkeyed_slope(table, body, x));
}
