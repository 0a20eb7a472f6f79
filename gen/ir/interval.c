// One operation on intervals. The bounds hold for a run in float as well as in double.
#include <float.h>
#include <math.h>

#include "ir/node.h"
#include "rigc_math.h"

static const double ROUNDING = 2.5e-7; // two float roundings, relative
static const IrRange ANYTHING = {-INFINITY, INFINITY, true};

static bool is_unbounded(IrRange a) {
    return isinf(a.low) || isinf(a.high);
}

static bool holds_zero(IrRange a) {
    return a.low <= 0 && a.high >= 0;
}

static IrRange hull(IrRange a, IrRange b) {
    return (IrRange){rig_min(a.low, b.low), rig_max(a.high, b.high), a.maybe_nan || b.maybe_nan};
}

static IrRange negated(IrRange a) {
    return (IrRange){-a.high, -a.low, a.maybe_nan};
}

static IrRange magnitude(IrRange a) {
    if (holds_zero(a)) return (IrRange){0, rig_max(-a.low, a.high), a.maybe_nan};
    return a.low > 0 ? a : negated(a);
}

// A low bound moved down by `slack`, and to where float would underflow or overflow.
static double lowered(double bound, double slack) {
    bound -= slack;
    if (isnan(bound) || bound < -(double)FLT_MAX) return -INFINITY;
    return bound > 0 && bound < (double)FLT_MIN ? 0 : rig_min(bound, (double)FLT_MAX);
}

static IrRange rounded(double low, double high, double relative_error, bool maybe_nan) {
    return (IrRange){lowered(low, fabs(low) * relative_error), -lowered(-high, fabs(high) * relative_error),
                     maybe_nan};
}

static IrRange sum(IrRange a, IrRange b) {
    bool opposite_infinities = (isinf(a.low) && isinf(b.high)) || (isinf(a.high) && isinf(b.low));
    return (IrRange){lowered(a.low + b.low, (fabs(a.low) + fabs(b.low)) * ROUNDING),
                     -lowered(-a.high - b.high, (fabs(a.high) + fabs(b.high)) * ROUNDING),
                     a.maybe_nan || b.maybe_nan || opposite_infinities};
}

static double times(double a, double b) {
    return a == 0 || b == 0 ? 0 : a * b;
}

static IrRange product(IrRange a, IrRange b) {
    if (a.low == -1 && a.high == -1) return negated(b);
    double corners[] = {times(a.low, b.low), times(a.low, b.high), times(a.high, b.low),
                        times(a.high, b.high)};
    double low = rig_min(rig_min(corners[0], corners[1]), rig_min(corners[2], corners[3]));
    double high = rig_max(rig_max(corners[0], corners[1]), rig_max(corners[2], corners[3]));
    bool zero_times_infinity = (holds_zero(a) && is_unbounded(b)) || (holds_zero(b) && is_unbounded(a));
    IrRange result = rounded(low, high, ROUNDING, a.maybe_nan || b.maybe_nan || zero_times_infinity);

    // a factor of at most 1 cannot cause an overflow
    if (magnitude(a).high <= 1) {
        result.low = rig_max(result.low, -magnitude(b).high);
        result.high = rig_min(result.high, magnitude(b).high);
    }
    return result;
}

static IrRange quotient(IrRange a, IrRange b) {
    if (holds_zero(b)) return ANYTHING;
    return product(a, rounded(1 / b.high, 1 / b.low, ROUNDING, b.maybe_nan));
}

// rig_min gives b when either is a NaN.
static IrRange least(IrRange a, IrRange b) {
    return (IrRange){rig_min(a.low, b.low), a.maybe_nan ? b.high : rig_min(a.high, b.high), b.maybe_nan};
}

// Values of the polynomials, which are not exactly the sine's and the cosine's.
static IrRange on_unit_circle(double low, double high, bool maybe_nan) {
    return (IrRange){low - 2 * ROUNDING, high + 2 * ROUNDING, maybe_nan};
}

// The builders give a polynomial no argument beyond its limit, whatever the interval says.
static IrRange sine(IrRange a) {
    a.low = rig_max(a.low, -RIG_WIDE_LIMIT);
    a.high = rig_min(a.high, RIG_WIDE_LIMIT);
    return on_unit_circle(a.low < -RIG_PI / 2 ? -1 : rig_min(rig_sin(a.low), rig_sin(a.high)),
                          a.high > RIG_PI / 2 ? 1 : rig_max(rig_sin(a.low), rig_sin(a.high)), a.maybe_nan);
}

static IrRange cosine(IrRange a) {
    IrRange size = magnitude(a);
    return on_unit_circle(rig_cos(rig_min(size.high, RIG_WIDE_LIMIT)), rig_cos(size.low), a.maybe_nan);
}

static IrRange direction(IrRange y, IrRange x) {
    bool maybe_nan = y.maybe_nan || x.maybe_nan || (is_unbounded(y) && is_unbounded(x));
    if (is_unbounded(y) || is_unbounded(x) || (x.low <= 0 && holds_zero(y))) {
        double limit = x.low >= 0 ? RIG_PI / 2 : RIG_PI;
        maybe_nan |= is_unbounded(y) || is_unbounded(x);
        return rounded(y.low >= 0 ? 0 : -limit, limit, ROUNDING, maybe_nan);
    }

    // clear of the branch cut, the extremes are at corners
    double low = INFINITY, high = -INFINITY;
    for (int corner = 0; corner < 4; corner++) {
        double angle = rig_atan2(corner & 1 ? y.high : y.low, corner & 2 ? x.high : x.low);
        low = rig_min(low, angle);
        high = rig_max(high, angle);
    }
    return rounded(low, high, 4 * ROUNDING, maybe_nan);
}

static IrRange remainder_of(IrRange a, IrRange b) {
    double limit = rig_min(magnitude(a).high, magnitude(b).high);
    return (IrRange){a.low < 0 || a.maybe_nan ? -limit : 0, limit, false};
}

static IrRange logarithm(IrRange a) {
    if (a.low <= 0 || isinf(a.high) || a.maybe_nan) return (IrRange){-750, 750, false};
    return (IrRange){rig_log(a.low) - 1e-4, rig_log(a.high) + 1e-4, false};
}

static IrRange exponential(IrRange a) {
    return rounded(a.maybe_nan ? 0 : rig_exp(a.low), rig_exp(a.high), 1e-4, false);
}

static IrRange power(IrRange base, IrRange exponent) {
    if (base.low <= 0 || is_unbounded(base) || is_unbounded(exponent) || base.maybe_nan ||
        exponent.maybe_nan) {
        bool bounded = exponent.low >= 0 && !isinf(exponent.high) && !is_unbounded(base);
        double limit = bounded ? rig_pow(rig_max(magnitude(base).high, 1), exponent.high) : (double)INFINITY;
        return rounded(base.low >= 0 ? 0 : -limit, limit, 1e-4, false);
    }
    return exponential(product(exponent, logarithm(base)));
}

static IrRange truth(bool always, bool never) {
    return (IrRange){always, !never, false};
}

static IrRange comparison(IrOp op, IrRange a, IrRange b) {
    bool numbers = !a.maybe_nan && !b.maybe_nan;
    if (op == OP_LESS) return truth(numbers && a.high < b.low, a.low >= b.high);
    if (op == OP_LESS_EQUAL) return truth(numbers && a.high <= b.low, a.low > b.high);
    return truth(numbers && a.high == b.low && a.low == b.high, a.low > b.high || a.high < b.low);
}

IrRange ir_apply_range(const IrNode *node, IrRange a, IrRange b, IrRange c) {
    switch (node->op) {
    case OP_ADD: return sum(a, b);
    case OP_SUB: return sum(a, negated(b));
    case OP_MUL:
        if (node->args[0] != node->args[1]) return product(a, b);
        a = magnitude(a);
        return rounded(a.low * a.low, a.high * a.high, ROUNDING, a.maybe_nan);
    case OP_DIV: return quotient(a, b);
    case OP_ABS: return magnitude(a);
    case OP_MIN: return least(a, b);
    case OP_MAX: return negated(least(negated(a), negated(b)));
    case OP_SQRT:
        return rounded(sqrt(fmax(a.low, 0)), sqrt(fmax(a.high, 0)), ROUNDING, a.maybe_nan || a.low < 0);
    case OP_FLOOR: return (IrRange){floor(a.low), floor(a.high), a.maybe_nan};
    case OP_ROUND: return rounded(ceil(a.low - 0.5), floor(a.high + 0.5), ROUNDING, a.maybe_nan);
    case OP_REDUCE: return sum(a, negated(product(b, c)));
    case OP_SIN: return sine(a);
    case OP_COS: return cosine(a);
    case OP_ATAN2: return direction(a, b);
    case OP_FMOD: return remainder_of(a, b);
    case OP_EXP: return exponential(a);
    case OP_LOG: return logarithm(a);
    case OP_POW: return power(a, b);
    case OP_FINITE:
        if (!is_unbounded(a) && !a.maybe_nan) return a;
        return (IrRange){fmax(fmin(a.low, 0), -DBL_MAX), fmin(fmax(a.high, 0), DBL_MAX), false};
    case OP_LESS:
    case OP_LESS_EQUAL:
    case OP_EQUAL: return comparison(node->op, a, b);
    case OP_IS_FINITE: return truth(false, false); // it tests what intervals assume
    case OP_NOT: return truth(a.high == 0, a.low == 1);
    case OP_AND: return truth(a.low == 1 && b.low == 1, a.high == 0 || b.high == 0);
    case OP_OR: return truth(a.low == 1 || b.low == 1, a.high == 0 && b.high == 0);
    case OP_SELECT:
        if (a.low == a.high) return a.low == 1 ? b : c;
        return hull(b, c);
    default: return node->range;
    }
}
