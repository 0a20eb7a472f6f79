/* Internal. Blender's F-curves, on a flat table of reals. */
#ifndef RIGC_CURVE_H
#define RIGC_CURVE_H

#include "rigc_types.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The table's heading. Keys follow it, or with no keys the numbers of another form. */
enum {
    RIG_CURVE_KEYS,
    RIG_CURVE_NUMBERS,
    RIG_CURVE_SLOPE_BEFORE,
    RIG_CURVE_SLOPE_AFTER,
    RIG_CURVE_CYCLE_BEFORE, /* a rig_cycle, then how many times; 0 for no end */
    RIG_CURVE_CYCLE_AFTER = RIG_CURVE_CYCLE_BEFORE + 2,
    RIG_CURVE_HEADING_SIZE = RIG_CURVE_CYCLE_AFTER + 2
};

/* The rest of the heading where there are no keys. */
enum { RIG_CURVE_FORM = RIG_CURVE_NUMBERS + 1, RIG_CURVE_FIRST_X, RIG_CURVE_X_STEP };

typedef enum {
    RIG_FORM_POLYNOMIAL, /* the coefficients, constant first */
    RIG_FORM_WAVE,       /* a, b, c and d of a sin(b x + c) + d */
    RIG_FORM_SAMPLES,    /* values at even steps of x, joined by lines */
    RIG_FORM_STEPS       /* the same, each held until the next */
} rig_curve_form;

typedef enum { RIG_CYCLE_NONE, RIG_CYCLE_REPEAT, RIG_CYCLE_OFFSET, RIG_CYCLE_MIRROR } rig_cycle;

/* A key, and the way from it to the next. */
enum {
    RIG_KEY_X,
    RIG_KEY_Y,
    RIG_KEY_SHAPE,
    /* Bezier: x and y of the two inner control points, from this key. Eased: a rig_ease_ends, then the
     * overshoot or the amplitude, then the period. */
    RIG_KEY_SETTINGS,
    RIG_KEY_SIZE = RIG_KEY_SETTINGS + 4
};

typedef enum {
    RIG_SHAPE_BEZIER,
    RIG_SHAPE_LINEAR,
    RIG_SHAPE_CONSTANT,
    RIG_SHAPE_SINE,
    RIG_SHAPE_QUAD,
    RIG_SHAPE_CUBIC,
    RIG_SHAPE_QUART,
    RIG_SHAPE_QUINT,
    RIG_SHAPE_EXPO,
    RIG_SHAPE_CIRC,
    RIG_SHAPE_BACK,
    RIG_SHAPE_BOUNCE,
    RIG_SHAPE_ELASTIC
} rig_shape;

typedef enum { RIG_EASE_IN, RIG_EASE_OUT, RIG_EASE_IN_OUT } rig_ease_ends;

/* Between the first and the last key, an x this near to a key gives that key's value. */
#define RIG_CURVE_SNAP RIG_R(1e-4)

#define rig_curve_value RIG_LINK_NAME(rig_curve_value)
#define rig_curve_solve RIG_LINK_NAME(rig_curve_solve)
#define rig_curve_slope RIG_LINK_NAME(rig_curve_slope)
#define rig_ease_slope RIG_LINK_NAME(rig_ease_slope)
#define rig_ease RIG_LINK_NAME(rig_ease)

/* Always finite. An x that is not finite counts as 0. */
rig_real rig_curve_value(const rig_real *table, rig_real x);

/* The same, in the form that generated code calls. */
void rig_curve_solve(const rig_real *table, const rig_real *in, rig_real *out);

/* Its derivative, for keys and samples; the compiler expands the other forms. It ignores RIG_CURVE_SNAP. */
void rig_curve_slope(const rig_real *table, const rig_real *in, rig_real *out);

/* How much of its rise an eased key has made, at the fraction `t` of the way to the next. */
rig_real rig_ease(const rig_real *key, rig_real t);
rig_real rig_ease_slope(const rig_real *key, rig_real t);

#ifdef __cplusplus
}
#endif

#endif
