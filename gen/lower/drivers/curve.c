#include "lower/drivers/curve.h"

#include <math.h>
#include <string.h>

#include "rigc_curve.h"

_Static_assert((int)RIG_SHAPE_ELASTIC == (int)INTERPOLATION_ELASTIC, "the two lists of shapes must agree");
_Static_assert((int)RIG_CYCLE_MIRROR == (int)CYCLE_MIRROR, "the two lists of cycle modes must agree");

enum { MOST_INLINED_KEYS = 4 };

IR_DEFINE_SOLVER(slope_solver, rig_curve_slope, "rigc_curve.h", ir_rates_unknown);

static IrValue curve_rates(Ir *ir, const IrCallRates *call) {
    IrCall slope_call = call->call;
    IrValue slope = IR_ZERO;
    slope_call.solver = &slope_solver;
    ir_call(ir, slope_call, &slope);
    call->out_rates[0] = ir_mul(ir, slope, call->in_rates[0]);
    return IR_FALSE;
}

IR_DEFINE_SOLVER(curve_solver, rig_curve_solve, "rigc_curve.h", curve_rates);

static double slope_between(const double from[2], const double to[2]) {
    return to[0] == from[0] ? 0 : (to[1] - from[1]) / (to[0] - from[0]);
}

// The slope with which the curve goes on past its first or its last key.
static double end_slope(const Curve *curve, bool last) {
    const CurveKey *end = &curve->keys[last ? curve->key_count - 1 : 0];
    if (!curve->extrapolates || end->interpolation == INTERPOLATION_CONSTANT) return 0;
    if (end->interpolation != INTERPOLATION_LINEAR)
        return slope_between(end->at, last ? end->right : end->left);
    return curve->key_count < 2 ? 0 : slope_between(end->at, (last ? end - 1 : end + 1)->at);
}

// The inner control points, from the first key. A handle longer in x than the segment is shortened to it.
static void bezier_handles(const CurveKey *key, double handles[4]) {
    const CurveKey *next = key + 1;
    double width = next->at[0] - key->at[0];
    double out = fabs(key->right[0] - key->at[0]), in = fabs(next->left[0] - next->at[0]);
    double out_part = out > width ? width / out : 1, in_part = in > width ? width / in : 1;
    for (int i = 0; i < 2; i++) {
        handles[i] = (key->right[i] - key->at[i]) * out_part;
        handles[2 + i] = next->at[i] - key->at[i] + (next->left[i] - next->at[i]) * in_part;
    }
}

static rig_ease_ends ease_ends(const CurveKey *key) {
    switch (key->easing) {
    case EASING_IN: return RIG_EASE_IN;
    case EASING_OUT: return RIG_EASE_OUT;
    case EASING_IN_OUT: return RIG_EASE_IN_OUT;
    default: return key->interpolation >= INTERPOLATION_BACK ? RIG_EASE_OUT : RIG_EASE_IN;
    }
}

static void fill_segment(double *row, const CurveKey *key) {
    double *settings = row + RIG_KEY_SETTINGS;
    row[RIG_KEY_SHAPE] = key->interpolation;
    if (key->interpolation == INTERPOLATION_BEZIER) bezier_handles(key, settings);
    if (key->interpolation >= INTERPOLATION_SINE) settings[0] = ease_ends(key);
    if (key->interpolation == INTERPOLATION_BACK) settings[1] = key->back;
    if (key->interpolation == INTERPOLATION_ELASTIC) {
        settings[1] = key->amplitude;
        settings[2] = key->period;
    }
}

static void fill_keys(double *table, const Curve *curve) {
    table[RIG_CURVE_KEYS] = (double)curve->key_count;
    table[RIG_CURVE_SLOPE_BEFORE] = end_slope(curve, false);
    table[RIG_CURVE_SLOPE_AFTER] = end_slope(curve, true);
    table[RIG_CURVE_CYCLE_BEFORE] = curve->before.mode;
    table[RIG_CURVE_CYCLE_BEFORE + 1] = curve->before.count;
    table[RIG_CURVE_CYCLE_AFTER] = curve->after.mode;
    table[RIG_CURVE_CYCLE_AFTER + 1] = curve->after.count;
    for (size_t i = 0; i < curve->key_count; i++) {
        double *row = table + RIG_CURVE_HEADING_SIZE + i * RIG_KEY_SIZE;
        row[RIG_KEY_X] = curve->keys[i].at[0];
        row[RIG_KEY_Y] = curve->keys[i].at[1];
        if (i + 1 < curve->key_count) fill_segment(row, &curve->keys[i]);
    }
}

static void fill_numbers(double *table, const Curve *curve) {
    table[RIG_CURVE_NUMBERS] = (double)curve->number_count;
    table[RIG_CURVE_FORM] = curve->form == CURVE_POLYNOMIAL ? RIG_FORM_POLYNOMIAL
                            : curve->form == CURVE_WAVE     ? RIG_FORM_WAVE
                            : curve->holds_samples          ? RIG_FORM_STEPS
                                                            : RIG_FORM_SAMPLES;
    table[RIG_CURVE_FIRST_X] = curve->start;
    table[RIG_CURVE_X_STEP] = curve->step;
    memcpy(table + RIG_CURVE_HEADING_SIZE, curve->numbers, curve->number_count * sizeof(double));
}

CurveTable curve_table(const Curve *curve, Arena *arena) {
    CurveTable table = {.count =
                            RIG_CURVE_HEADING_SIZE + curve->key_count * RIG_KEY_SIZE + curve->number_count};
    table.numbers = ARENA_NEW(arena, double, table.count);
    (curve->form == CURVE_KEYS ? fill_keys : fill_numbers)(table.numbers, curve);
    return table;
}

static IrValue lower_wave(Ir *ir, const double *wave, IrValue x) {
    IrValue angle = ir_scale(ir, wave[WAVE_RATE], x);
    angle = ir_add(ir, angle, ir_const(ir, wave[WAVE_PHASE]));
    IrValue swing = ir_scale(ir, wave[WAVE_AMPLITUDE], ir_sin(ir, angle));
    return ir_add(ir, swing, ir_const(ir, wave[WAVE_OFFSET]));
}

static IrValue lower_polynomial(Ir *ir, const Curve *curve, IrValue x) {
    IrValue sum = IR_ZERO;
    for (size_t i = curve->number_count; i-- > 0;) {
        IrValue raised = ir_mul(ir, sum, x);
        sum = ir_add(ir, raised, ir_const(ir, curve->numbers[i]));
    }
    return sum;
}

// Blender keeps handles in float, so those of a straight line are off it by a few roundings.
static bool is_on_line(const CurveKey *key, double slope, const double point[2]) {
    double size = fmax(fabs(key[0].at[1]), fabs(key[1].at[1]));
    return fabs(key->at[1] + (point[0] - key->at[0]) * slope - point[1]) <= 3e-7 * size;
}

static bool is_straight(const CurveKey *key) {
    const CurveKey *next = key + 1;
    double slope = slope_between(key->at, next->at);
    if (next->at[0] - key->at[0] <= 2 * RIG_CURVE_SNAP) return false;
    if (key->interpolation != INTERPOLATION_BEZIER) return key->interpolation == INTERPOLATION_LINEAR;
    return is_on_line(key, slope, key->right) && is_on_line(key, slope, next->left);
}

static bool is_short_polyline(const Curve *curve) {
    if (curve->key_count > MOST_INLINED_KEYS) return false;
    if (curve->before.mode != CYCLE_NONE || curve->after.mode != CYCLE_NONE) return false;
    for (size_t i = 0; i + 1 < curve->key_count; i++)
        if (!is_straight(&curve->keys[i])) return false;
    return true;
}

static IrValue line_through(Ir *ir, const CurveKey *key, double slope, IrValue x) {
    IrValue rise = ir_scale(ir, slope, ir_sub(ir, x, ir_const(ir, key->at[0])));
    return ir_add(ir, rise, ir_const(ir, key->at[1]));
}

static IrValue lower_polyline(Ir *ir, const Curve *curve, IrValue x) {
    const CurveKey *first = curve->keys, *last = &curve->keys[curve->key_count - 1];
    IrValue before =
        line_through(ir, first, end_slope(curve, false), ir_min(ir, x, ir_const(ir, first->at[0])));
    IrValue value = line_through(ir, last, end_slope(curve, true), ir_max(ir, x, ir_const(ir, last->at[0])));
    if (first == last) return ir_select(ir, ir_less(ir, x, ir_const(ir, first->at[0])), before, value);

    // from the last segment to the first; next to a key, the curve holds that key's value
    for (const CurveKey *key = last; key-- != first;) {
        IrValue inside = ir_less(ir, x, ir_const(ir, key[1].at[0] - RIG_CURVE_SNAP));
        IrValue snapped = ir_less_equal(ir, x, ir_const(ir, key->at[0] + RIG_CURVE_SNAP));
        IrValue line = line_through(ir, key, slope_between(key->at, key[1].at),
                                    ir_clamp(ir, x, key->at[0], key[1].at[0]));
        IrValue start = key == first ? before : ir_const(ir, key->at[1]);
        value = ir_select(ir, snapped, start, ir_select(ir, inside, line, value));
    }
    return value;
}

static const char *const *table_labels(const Curve *curve, size_t table_count, Arena *arena) {
    const char **labels = ARENA_NEW(arena, const char *, table_count);
    labels[0] = "heading";
    if (curve->number_count) labels[RIG_CURVE_HEADING_SIZE] = "values";
    for (size_t i = 0; i < curve->key_count; i++)
        labels[RIG_CURVE_HEADING_SIZE + i * RIG_KEY_SIZE] = "key: x, y, shape, its settings (4)";
    return labels;
}

IrValue lower_curve(Ir *ir, const Curve *curve, IrValue x) {
    if (curve->form == CURVE_POLYNOMIAL) return lower_polynomial(ir, curve, x);
    if (curve->form == CURVE_WAVE) return lower_wave(ir, curve->numbers, x);
    if (curve->form == CURVE_KEYS && is_short_polyline(curve)) return lower_polyline(ir, curve, x);

    Arena arena = {0};
    CurveTable table = curve_table(curve, &arena);
    IrCall call = {.solver = &curve_solver,
                   .table = table.numbers,
                   .labels = table_labels(curve, table.count, &arena),
                   .table_count = table.count,
                   .in = &x,
                   .in_count = 1,
                   .out_count = 1};
    IrValue value = IR_ZERO;
    ir_call(ir, call, &value);
    arena_free(&arena);
    return value;
}
