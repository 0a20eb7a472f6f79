// Whole periods are taken off each term in that term's own unit, before any gear ratio has cost precision.
#include <float.h>
#include <math.h>

#include "ir/node.h"
#include "rigc_math.h"

// Float stays within tolerance for values up to this; the same steps serve double far past 1e12.
static const double LARGEST_EXACT = 1e6;

// Beyond this many periods, float miscounts them by more than the polynomials' slack.
static const double MOST_PERIODS = 65536;

// How far from 0 a wrapped value may lie, in periods: just short of RIG_WIDE_LIMIT / pi.
static const double REACH = 0.5156;

enum { DEEPEST_CHOICE = 3 };

// Turns 359.99999999999994 back into 360.
static double tidy(double period) {
    double scale = 1;
    while (period * scale < 1e9)
        scale *= 10;
    double rounded = floor(period * scale + 0.5) / scale;
    return fabs(rounded - period) <= period * 4 * DBL_EPSILON ? rounded : period;
}

static double leading_bits(double number, int bits) {
    int exponent;
    frexp(number, &exponent);
    return ldexp(floor(ldexp(number, bits - exponent) + 0.5), exponent - bits);
}

// How many bits a float has left beside a whole number of this size.
static int spare_bits(double count) {
    int count_bits;
    frexp(count + 1, &count_bits);
    return FLT_MANT_DIG - count_bits;
}

// Takes the period off in pieces, each short enough that its product with the count is exact in float.
static IrValue remove_periods(Ir *ir, IrValue value, double period, double most_periods) {
    IrValue count = ir_node(ir, OP_ROUND, ir_scale(ir, 1 / period, value), 0, 0);
    ir_hint(ir, count, "turns");

    for (double rest = period; rest != 0;) {
        bool is_last = fabs(rest) * most_periods <= 4 * period;
        double piece = is_last ? rest : leading_bits(rest, spare_bits(most_periods));
        value = ir_node(ir, OP_REDUCE, value, count, ir_const(ir, piece));
        rest -= piece;
    }
    return value;
}

// For very many periods: takes off bundles of them, rounded to a length that is exact, then single ones,
// then what that rounding left out. Updates the bound on the number of periods, to 0 if none are left.
static IrValue remove_bundles(Ir *ir, IrValue value, double period, double *periods) {
    double bundle = period * MOST_PERIODS / 2, bundles = *periods / (MOST_PERIODS / 2);
    double rounded = leading_bits(bundle, spare_bits(bundles));
    IrValue count = ir_node(ir, OP_ROUND, ir_scale(ir, 1 / bundle, value), 0, 0);
    value = ir_node(ir, OP_REDUCE, value, count, ir_const(ir, rounded));
    value = remove_periods(ir, value, period, MOST_PERIODS / 2);
    *periods = bundle == rounded ? 0 : 1 + bundles * fabs(bundle - rounded) / period;
    return bundle == rounded ? value : ir_node(ir, OP_REDUCE, value, count, ir_const(ir, bundle - rounded));
}

static IrValue wrap_term(Ir *ir, IrValue value, double period) {
    double size = ir_magnitude(ir, value), reach = REACH * period;
    if (size <= reach) return value;

    double periods = fmin(fmin(size, LARGEST_EXACT) / period, MOST_PERIODS * MOST_PERIODS / 16);
    if (size > LARGEST_EXACT) periods = fmax(periods, 2047); // a long period still counts far in double
    bool may_miscount = size / period > periods;
    if (periods > MOST_PERIODS) value = remove_bundles(ir, value, period, &periods);
    if (periods > 0) value = remove_periods(ir, value, period, periods);
    value = may_miscount ? ir_clamp(ir, value, -tidy(reach), tidy(reach))
                         : ir_assume(ir, value, -0.999 * reach, 0.999 * reach);
    ir_hint(ir, value, "wrapped");
    return value;
}

static bool can_wrap(double period) {
    return period > 1e-20 && period < 1e20;
}

static IrValue wrap(Ir *ir, IrValue value, double period, int depth);

// Each side of a choice may have a gain of its own.
static IrValue wrap_base(Ir *ir, IrValue value, double period, int depth) {
    IrNode node = ir->nodes[value];
    if (node.op != OP_SELECT || depth == 0) return wrap_term(ir, value, period);
    IrValue if_true = wrap(ir, node.args[1], period, depth - 1);
    return ir_select(ir, node.args[0], if_true, wrap(ir, node.args[2], period, depth - 1));
}

// The value less whole periods: within REACH periods of 0. It looks into choices nested to `depth`.
static IrValue wrap(Ir *ir, IrValue value, double period, int depth) {
    if (ir_magnitude(ir, value) <= REACH * period) return value;
    bool was_exact = ir_keep_exact(ir, false);
    IrLinear sum = ir_linear(ir, value);
    if (sum.count == 1 || ir_magnitude(ir, value) > 4 * period) {
        value = IR_ZERO;
        for (size_t i = 0; i < sum.count; i++) {
            struct IrTerm term = sum.terms[i];
            double own_period = period / fabs(term.factor);
            if (term.base == IR_ONE) {
                term.factor = rig_fmod(term.factor, period);
            } else if (can_wrap(own_period)) {
                own_period = tidy(own_period);
                term.base = wrap_base(ir, term.base, own_period, depth);
                term.factor = copysign(period / own_period, term.factor);
            }
            value = ir_add(ir, value, ir_scale(ir, term.factor, term.base));
        }
    }
    if (ir_magnitude(ir, value) > 1.00005 * REACH * period) value = wrap_term(ir, value, period);
    ir_keep_exact(ir, was_exact);
    return value;
}

IrValue ir_wrap_angle(Ir *ir, IrValue angle) {
    double number;
    if (!ir_is_const(ir, angle, &number)) return wrap(ir, angle, 2 * RIG_PI, DEEPEST_CHOICE);
    return fabs(number) <= RIG_PI ? angle : ir_const(ir, rig_wrap_angle(number));
}

static bool has_fixed_period(const Ir *ir, IrValue a, IrValue b, double *period) {
    return ir->optimise && !ir_is_const(ir, a, NULL) && ir_is_const(ir, b, period) && can_wrap(fabs(*period));
}

static IrValue straddles_zero(Ir *ir, IrValue below, IrValue above) {
    IrValue is_below = ir_less(ir, below, IR_ZERO);
    return ir_and(ir, is_below, ir_less(ir, IR_ZERO, above));
}

// Takes no gain apart, so a whole number of periods leaves exactly 0.
static IrValue remainder_as_written(Ir *ir, IrValue a, double period) {
    bool was_exact = ir_keep_exact(ir, true);
    IrValue near_zero = wrap_term(ir, a, period), is_below = ir_less(ir, near_zero, IR_ZERO);
    IrValue shift = ir_select(ir, is_below, ir_const(ir, period), IR_ZERO);
    IrValue rest = ir_assume(ir, ir_add(ir, near_zero, shift), 0, period);
    ir_keep_exact(ir, was_exact);
    return rest;
}

// The dividend as written decides the side of the step. The other form keeps a geared spin exact in float.
static IrValue fixed_remainder(Ir *ir, IrDividend a, double period) {
    if (period < 0) {
        bool was_exact = ir_keep_exact(ir, true);
        a.as_written = ir_neg(ir, a.as_written);
        ir_keep_exact(ir, was_exact);
        a.value = ir_neg(ir, a.value);
        return ir_neg(ir, fixed_remainder(ir, a, -period));
    }
    IrValue rest = remainder_as_written(ir, a.as_written, period);
    IrLinear sum = ir_linear(ir, a.value);
    if (ir->exact || (sum.count == 1 && fabs(sum.terms[0].factor) == 1)) return rest;

    IrValue near_zero = wrap(ir, a.value, period, DEEPEST_CHOICE);
    IrValue count = ir_node(ir, OP_ROUND, ir_scale(ir, 1 / period, ir_sub(ir, rest, near_zero)), 0, 0);
    double reach = REACH * period; // the sum lies within half a period of `rest`
    return ir_assume(ir, ir_add(ir, near_zero, ir_scale(ir, period, count)), -reach, period + reach);
}

IrValue ir_mod(Ir *ir, IrDividend a, IrValue b) {
    double period;
    if (has_fixed_period(ir, a.value, b, &period)) return fixed_remainder(ir, a, period);
    IrValue rest = ir_node(ir, OP_FMOD, a.as_written, b, 0);
    IrValue only_rest_is_negative = straddles_zero(ir, rest, b);
    IrValue signs_differ = ir_or(ir, only_rest_is_negative, straddles_zero(ir, b, rest));
    return ir_add(ir, rest, ir_select(ir, signs_differ, b, IR_ZERO));
}

IrValue ir_fmod(Ir *ir, IrDividend a, IrValue b) {
    double period;
    if (!has_fixed_period(ir, a.value, b, &period)) return ir_node(ir, OP_FMOD, a.as_written, b, 0);
    IrValue downward = fixed_remainder(ir, a, -fabs(period));
    IrValue upward = fixed_remainder(ir, a, fabs(period));
    return ir_select(ir, ir_less(ir, a.as_written, IR_ZERO), downward, upward);
}
