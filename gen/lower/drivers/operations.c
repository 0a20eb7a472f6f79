#include <math.h>

#include "lower/drivers/operations.h"
#include "lower/drivers/rare_functions.h"
#include "rigc_math.h"

static IrValue logarithm(Operation *op, IrValue value) {
    fail_at(op, ir_less_equal, value, 0);
    return ir_log(op->ir, value);
}

// Python raises an error on overflow, where the simple evaluator carries on with infinity.
static IrValue exponential(Operation *op, IrValue value) {
    if (op->evaluator == EVALUATOR_PYTHON) fail_at(op, greater, value, LARGEST_EXPONENT);
    return ir_exp(op->ir, value);
}

static IrValue power(Operation *op, IrValue base, IrValue exponent) {
    Ir *ir = op->ir;
    IrValue fractional = ir_less(ir, ir_floor(ir, exponent), exponent),
            inverts = ir_less(ir, exponent, IR_ZERO);
    fail_if(op, ir_and(ir, fractional, ir_less(ir, base, IR_ZERO)));
    fail_if(op, ir_and(ir, inverts, ir_equal(ir, base, IR_ZERO)));
    return ir_pow(ir, base, exponent);
}

// A gain and an offset move out through a constant limit, where they merge with those outside it.
static IrValue limited(const Operation *op, bool is_min, IrValue a, IrValue b) {
    Ir *ir = op->ir;
    double bound, gain, offset;
    if (ir_is_const(ir, a, NULL) && !ir_is_const(ir, b, NULL)) return limited(op, is_min, b, a);
    IrValue base = ir_split_affine(ir, a, &gain, &offset);
    if (op->exact || base == IR_ONE || !ir_is_const(ir, b, &bound) ||
        !(fabs(gain) > 1e-9 && fabs(gain) < 1e9))
        return (is_min ? ir_min : ir_max)(ir, a, b);
    IrValue inner = (is_min == (gain > 0) ? ir_min : ir_max)(ir, base, ir_const(ir, (bound - offset) / gain));
    IrValue scaled = ir_scale(ir, gain, inner);
    return ir_add(ir, scaled, ir_const(ir, offset));
}

static bool is_nan(const Ir *ir, IrValue value) {
    double number;
    return ir_is_const(ir, value, &number) && isnan(number);
}

static IrValue extreme(const Operation *op, bool is_min) {
    IrValue result = op->args[0];
    // every comparison with nan is false, so it wins only in first place
    for (size_t i = 1; i < op->arg_count && !is_nan(op->ir, result); i++)
        if (!is_nan(op->ir, op->args[i])) result = limited(op, is_min, result, op->args[i]);
    return result;
}

// The low bound wins where the two cross.
static IrValue clamped(const Operation *op, IrValue x, IrValue low, IrValue high) {
    Ir *ir = op->ir;
    if (ir_less_equal(ir, low, high) == IR_TRUE) return limited(op, true, limited(op, false, x, low), high);
    IrValue below = ir_less(ir, x, low);
    return ir_select(ir, below, low, ir_min(ir, x, high));
}

static IrValue smoothstep(Operation *op, IrValue from, IrValue to, IrValue x) {
    Ir *ir = op->ir;
    IrValue span = ir_sub(ir, to, from);
    IrValue t = ir_clamp(ir, ir_div(ir, ir_sub(ir, x, from), span), 0, 1);
    if (op->evaluator == EVALUATOR_SIMPLE) {
        divisor(op, span);
    } else {
        IrValue step = as_number(ir, ir_less(ir, from, x));
        IrValue is_step = ir_equal(ir, span, IR_ZERO);
        fail_if(op, ir_and(ir, is_step, ir_equal(ir, x, from)));
        t = ir_select(ir, is_step, step, t);
    }
    IrValue three = ir_const(ir, 3);
    IrValue fall = ir_add(ir, ir_scale(ir, -2, t), three);
    return ir_assume(ir, ir_mul(ir, ir_mul(ir, t, t), fall), 0, 1);
}

// Halves go away from zero in the simple evaluator, and to the even neighbour in Python.
static IrValue nearest(const Operation *op, IrValue x) {
    Ir *ir = op->ir;
    IrValue size = ir_abs(ir, x), below = ir_floor(ir, size), half = ir_const(ir, 0.5);
    IrValue fraction = ir_sub(ir, size, below), goes_up = ir_less_equal(ir, half, fraction);
    if (op->evaluator == EVALUATOR_PYTHON) {
        IrValue halved = ir_scale(ir, 0.5, below), is_odd = ir_less(ir, ir_floor(ir, halved), halved);
        goes_up = ir_and(ir, goes_up, ir_or(ir, is_odd, ir_less(ir, half, fraction)));
    }
    return with_sign_of(ir, ir_add(ir, below, as_number(ir, goes_up)), x);
}

static IrValue rounded(const Operation *op) {
    Ir *ir = op->ir;
    if (op->arg_count == 1) return nearest(op, op->args[0]);
    ir_keep_exact(ir, true);
    IrValue scale = ir_pow(ir, ir_const(ir, 10), op->args[1]);
    return ir_div(ir, nearest(op, ir_mul(ir, op->args[0], scale)), scale);
}

static IrValue tangent(Ir *ir, IrValue angle) {
    IrValue sine = ir_sin(ir, angle), cosine = ir_cos(ir, angle);
    IrValue at_pole = ir_equal(ir, cosine, IR_ZERO); // no float is exactly a right angle
    return ir_div(ir, sine, ir_select(ir, at_pole, ir_const(ir, 6.123233995736766e-17), cosine));
}

static IrValue hyperbolic(Operation *op, Function function, IrValue x) {
    Ir *ir = op->ir;
    if (function == FUNCTION_TANH) {
        IrValue sum = ir_add(ir, ir_exp(ir, ir_scale(ir, 2, ir_clamp(ir, x, -20, 20))), IR_ONE);
        return ir_sub(ir, IR_ONE, ir_div(ir, ir_const(ir, 2), sum));
    }
    IrValue rising = exponential(op, x), falling = exponential(op, ir_neg(ir, x));
    return ir_scale(ir, 0.5, (function == FUNCTION_COSH ? ir_add : ir_sub)(ir, rising, falling));
}

static IrValue total(const Operation *op, bool of_squares) {
    IrValue sum = IR_ZERO;
    for (size_t i = 0; i < op->arg_count; i++)
        sum = ir_add(op->ir, sum, of_squares ? ir_mul(op->ir, op->args[i], op->args[i]) : op->args[i]);
    return sum;
}

static IrValue inverse_sine(Operation *op, Function function, IrValue x) {
    fail_at(op, ir_less, x, -1);
    fail_at(op, greater, x, 1);
    return (function == FUNCTION_ASIN ? ir_asin : ir_acos)(op->ir, x);
}

static IrValue logarithm_to_base(Operation *op, IrValue x, IrValue base) {
    IrValue natural = logarithm(op, x);
    return ir_div(op->ir, natural, divisor(op, logarithm(op, base)));
}

// Unlike a ratio of logarithms, log10 and log2 are exact at the powers of their base.
static IrValue named_logarithm(Operation *op, IrValue x, double number) {
    Ir *ir = op->ir;
    IrValue base = ir_const(ir, number), ratio = logarithm_to_base(op, x, base);
    if (!op->exact) return ratio;
    IrValue whole = ir_floor(ir, ir_add(ir, ratio, ir_const(ir, 0.5)));
    return ir_select(ir, ir_equal(ir, x, ir_pow(ir, base, whole)), whole, ratio);
}

static IrValue copied_sign(const Operation *op) {
    Ir *ir = op->ir;
    IrValue size = ir_abs(ir, op->args[0]), negative = sign_is_set(ir, op->args[1], op->negative_zeros[1]);
    return ir_select(ir, negative, ir_neg(ir, size), size);
}

// Along the x axis, the signs of zeros choose between 0, pi and -pi.
static IrValue direction(const Operation *op) {
    Ir *ir = op->ir;
    IrValue y = op->args[0], x = op->args[1], angle = ir_atan2(ir, y, x);
    if (op->negative_zeros[0] == IR_FALSE && op->negative_zeros[1] == IR_FALSE) return angle;
    IrValue points_back = sign_is_set(ir, x, op->negative_zeros[1]), half_turn = ir_const(ir, RIG_PI);
    half_turn = ir_select(ir, op->negative_zeros[0], ir_neg(ir, half_turn), half_turn);
    return ir_select(ir, ir_and(ir, ir_equal(ir, y, IR_ZERO), points_back), half_turn, angle);
}

static IrValue lerp(Ir *ir, IrValue from, IrValue to, IrValue t) {
    return ir_add(ir, from, ir_mul(ir, ir_sub(ir, to, from), t));
}

static IrValue argument_or(const Operation *op, size_t index, IrValue fallback) {
    return index < op->arg_count ? op->args[index] : fallback;
}

IrValue apply_function(Operation *op, Function function) {
    Ir *ir = op->ir;
    IrValue x = argument_or(op, 0, IR_ZERO), y = argument_or(op, 1, IR_ZERO), z = argument_or(op, 2, IR_ONE);
    switch (function) {
    case FUNCTION_MIN: return extreme(op, true);
    case FUNCTION_MAX: return extreme(op, false);
    case FUNCTION_SUM:
    case FUNCTION_FSUM: return total(op, false);
    case FUNCTION_ABS:
    case FUNCTION_FABS: return ir_abs(ir, x);
    case FUNCTION_FLOOR: return ir_floor(ir, x);
    case FUNCTION_CEIL: return ir_neg(ir, ir_floor(ir, ir_neg(ir, x)));
    case FUNCTION_TRUNC:
    case FUNCTION_INT: return truncated(ir, x);
    case FUNCTION_ROUND: return rounded(op);
    case FUNCTION_FLOAT: return x;
    case FUNCTION_BOOL: return as_number(ir, is_true(ir, x));
    case FUNCTION_SIN: return ir_sin(ir, x);
    case FUNCTION_COS: return ir_cos(ir, x);
    case FUNCTION_TAN: return tangent(ir, x);
    case FUNCTION_ASIN:
    case FUNCTION_ACOS: return inverse_sine(op, function, x);
    case FUNCTION_ATAN: return ir_atan2(ir, x, IR_ONE);
    case FUNCTION_ATAN2: return direction(op);
    case FUNCTION_SINH:
    case FUNCTION_COSH:
    case FUNCTION_TANH: return hyperbolic(op, function, x);
    case FUNCTION_EXP: return exponential(op, x);
    case FUNCTION_LOG: return op->arg_count == 1 ? logarithm(op, x) : logarithm_to_base(op, x, y);
    case FUNCTION_LOG10: return named_logarithm(op, x, 10);
    case FUNCTION_LOG2: return named_logarithm(op, x, 2);
    case FUNCTION_SQRT: fail_at(op, ir_less, x, 0); return ir_sqrt(ir, x);
    case FUNCTION_POW: return power(op, x, y);
    case FUNCTION_FMOD: return ir_fmod(ir, (IrDividend){x, op->first_as_written}, divisor(op, y));
    case FUNCTION_HYPOT: return ir_sqrt(ir, total(op, true));
    case FUNCTION_COPYSIGN: return copied_sign(op);
    case FUNCTION_RADIANS: return ir_scale(ir, RIG_PI / 180, x);
    case FUNCTION_DEGREES: return ir_scale(ir, 180 / RIG_PI, x);
    case FUNCTION_LERP: return lerp(ir, x, y, z);
    case FUNCTION_CLAMP: return clamped(op, x, y, z);
    case FUNCTION_SMOOTHSTEP: return smoothstep(op, x, y, z);
    default: return apply_rare_function(op, function);
    }
}

// Python goes by the remainder, so 1 // 0.1 is 9 although 1 / 0.1 rounds to 10.
static IrValue floor_quotient(Ir *ir, IrValue a, IrValue b) {
    double number;
    ir_keep_exact(ir, true);
    if (ir_is_const(ir, b, &number) && number == floor(number)) return ir_floor(ir, ir_div(ir, a, b));
    IrValue whole = ir_div(ir, ir_sub(ir, a, ir_mod(ir, (IrDividend){a, a}, b)), b);
    return ir_floor(ir, ir_add(ir, whole, ir_const(ir, 0.5)));
}

// A negative index counts from the end.
static IrValue item(Operation *op) {
    Ir *ir = op->ir;
    IrValue index = op->args[0], found = IR_FALSE, result = IR_ZERO;
    double count = (double)(op->arg_count - 1);
    for (size_t i = 1; i < op->arg_count; i++) {
        IrValue matches = ir_equal(ir, index, ir_const(ir, (double)(i - 1)));
        matches = ir_or(ir, matches, ir_equal(ir, index, ir_const(ir, (double)(i - 1) - count)));
        result = ir_select(ir, matches, op->args[i], result);
        found = ir_or(ir, found, matches);
    }
    fail_if(op, ir_not(ir, found));
    return result;
}

IrValue apply_operator(Operation *op, ExprKind kind) {
    Ir *ir = op->ir;
    IrValue a = op->args[0], b = argument_or(op, 1, IR_ZERO);
    switch (kind) {
    case EXPR_NEGATE: return ir_neg(ir, a);
    case EXPR_NOT: return as_number(ir, ir_not(ir, is_true(ir, a)));
    case EXPR_ADD: return ir_add(ir, a, b);
    case EXPR_SUBTRACT: return ir_sub(ir, a, b);
    case EXPR_MULTIPLY: return ir_mul(ir, a, b);
    case EXPR_DIVIDE: return ir_div(ir, a, divisor(op, b));
    case EXPR_FLOOR_DIVIDE: return floor_quotient(ir, a, divisor(op, b));
    case EXPR_MODULO: return ir_mod(ir, (IrDividend){a, op->first_as_written}, divisor(op, b));
    case EXPR_POWER: return power(op, a, b);
    case EXPR_LESS: return as_number(ir, ir_less(ir, a, b));
    case EXPR_LESS_EQUAL: return as_number(ir, ir_less_equal(ir, a, b));
    case EXPR_GREATER: return as_number(ir, ir_less(ir, b, a));
    case EXPR_GREATER_EQUAL: return as_number(ir, ir_less_equal(ir, b, a));
    case EXPR_EQUAL: return as_number(ir, ir_equal(ir, a, b));
    case EXPR_NOT_EQUAL: return as_number(ir, ir_not(ir, ir_equal(ir, a, b)));
    case EXPR_INDEX: return item(op);
    default: return apply_bit_operator(op, kind);
    }
}
