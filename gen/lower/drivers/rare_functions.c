// The rest of Python's math module, and its bit operators.
#include <float.h>
#include <math.h>

#include "lower/drivers/rare_functions.h"
#include "lower/drivers/special_rates.h"
#include "rigc_special.h"

#define SPECIAL(name, rates) IR_DEFINE_SOLVER(name##_solver, rig_##name##_solve, "rigc_special.h", rates)
SPECIAL(log1p, log1p_rates);
SPECIAL(expm1, expm1_rates);
SPECIAL(cbrt, cbrt_rates);
SPECIAL(erf, erf_rates);
SPECIAL(erfc, erfc_rates);
SPECIAL(gamma, gamma_rates);
SPECIAL(lgamma, lgamma_rates);
SPECIAL(exponent, ir_rates_of_steps);
SPECIAL(gcd, ir_rates_of_steps);
SPECIAL(comb, ir_rates_of_steps);
SPECIAL(perm, ir_rates_of_steps);
SPECIAL(bit_and, ir_rates_of_steps);

static IrValue solved(Ir *ir, const IrSolver *solver, const IrValue *in, size_t count) {
    IrValue value = IR_ZERO;
    ir_call(ir, (IrCall){.solver = solver, .in = in, .in_count = count, .out_count = 1}, &value);
    return value;
}

static IrValue of_one(Ir *ir, const IrSolver *solver, IrValue x) {
    return solved(ir, solver, &x, 1);
}

static IrValue of_two(Ir *ir, const IrSolver *solver, IrValue a, IrValue b) {
    return solved(ir, solver, (IrValue[]){a, b}, 2);
}

static IrValue is_whole(Ir *ir, IrValue x) {
    return ir_equal(ir, ir_floor(ir, x), x);
}

static IrValue is_finite(Ir *ir, IrValue x) {
    IrValue size = ir_abs(ir, x);
    return ir_less_equal(ir, size, ir_finite(ir, size));
}

static IrValue is_infinite(Ir *ir, IrValue x) {
    IrValue has_size = ir_less(ir, IR_ZERO, ir_abs(ir, x));
    return ir_and(ir, has_size, ir_not(ir, is_finite(ir, x)));
}

static IrValue is_undefined(Ir *ir, IrValue x) {
    IrValue finite = is_finite(ir, x);
    return ir_not(ir, ir_or(ir, finite, is_infinite(ir, x)));
}

// The parser has refused what can only be a float.
static void require_ints(Operation *op, bool may_be_negative) {
    for (size_t i = 0; i < op->arg_count; i++) {
        fail_if(op, ir_not(op->ir, is_whole(op->ir, op->args[i])));
        if (!may_be_negative) fail_at(op, ir_less, op->args[i], 0);
    }
}

static IrValue times_power_of_two(Ir *ir, IrValue x, IrValue exponent) {
    return ir_mul(ir, x, ir_pow(ir, ir_const(ir, 2), exponent));
}

static IrValue product(const Operation *op) {
    IrValue result = IR_ONE;
    for (size_t i = 0; i < op->arg_count; i++)
        result = ir_mul(op->ir, result, op->args[i]);
    return result;
}

static IrValue verdict(const Operation *op, bool needs_all) {
    IrValue holds = needs_all ? IR_TRUE : IR_FALSE;
    for (size_t i = 0; i < op->arg_count; i++)
        holds = (needs_all ? ir_and : ir_or)(op->ir, holds, is_true(op->ir, op->args[i]));
    return as_number(op->ir, holds);
}

// Over two lists: the sum of their products, or of their squared differences.
static IrValue paired_sum(const Operation *op, bool of_differences) {
    Ir *ir = op->ir;
    IrValue sum = IR_ZERO;
    for (size_t i = 0, count = op->arg_count / 2; i < count; i++) {
        IrValue a = op->args[i], b = op->args[count + i];
        if (of_differences) a = b = ir_sub(ir, a, b);
        sum = ir_add(ir, sum, ir_mul(ir, a, b));
    }
    return sum;
}

// Each through log1p, which keeps the digits of a small result.
static IrValue inverse_hyperbolic(Operation *op, Function function, IrValue x) {
    Ir *ir = op->ir;
    IrValue size = ir_abs(ir, x), square = ir_mul(ir, x, x), excess;
    if (function == FUNCTION_ASINH) {
        IrValue root = ir_sqrt(ir, ir_add(ir, square, IR_ONE));
        excess = ir_add(ir, size, ir_div(ir, square, ir_add(ir, root, IR_ONE)));
    } else if (function == FUNCTION_ACOSH) {
        fail_at(op, ir_less, x, 1);
        IrValue past = ir_sub(ir, x, IR_ONE);
        excess = ir_add(ir, past, ir_sqrt(ir, ir_mul(ir, past, ir_add(ir, x, IR_ONE))));
    } else {
        IrValue room = ir_sub(ir, IR_ONE, size);
        fail_at(op, ir_less_equal, room, 0);
        excess = ir_div(ir, ir_scale(ir, 2, size), room);
    }
    IrValue logarithm = of_one(ir, &log1p_solver, excess);
    return with_sign_of(ir, ir_scale(ir, function == FUNCTION_ATANH ? 0.5 : 1, logarithm), x);
}

static IrValue gamma_of(Operation *op, const IrSolver *solver, IrValue x) {
    IrValue whole = is_whole(op->ir, x);
    fail_if(op, ir_and(op->ir, whole, ir_less_equal(op->ir, x, IR_ZERO)));
    return of_one(op->ir, solver, x);
}

// What is left after the nearest multiple, and at a tie the even one.
static IrValue nearest_remainder(Operation *op, IrValue x, IrValue step) {
    Ir *ir = op->ir;
    step = ir_abs(ir, divisor(op, step));
    IrValue size = ir_abs(ir, x), half = ir_scale(ir, 0.5, step);
    IrValue rest = ir_fmod(ir, (IrDividend){size, size}, ir_scale(ir, 2, step));
    IrValue steps = as_number(ir, ir_less(ir, half, rest));
    steps = ir_add(ir, steps, as_number(ir, ir_less_equal(ir, half, ir_sub(ir, rest, step))));
    return with_sign_of(ir, ir_sub(ir, rest, ir_mul(ir, steps, step)), x);
}

// The arguments are a, b, rel_tol and abs_tol.
static IrValue is_close(Operation *op) {
    Ir *ir = op->ir;
    const IrValue *args = op->args;
    fail_at(op, ir_less, ir_min(ir, args[2], args[3]), 0);
    IrValue size = ir_abs(ir, args[0]);
    size = ir_max(ir, size, ir_abs(ir, args[1]));
    IrValue allowed = ir_max(ir, ir_mul(ir, size, args[2]), args[3]), gap = ir_sub(ir, args[0], args[1]);
    IrValue near = ir_less_equal(ir, ir_abs(ir, gap), allowed);
    near = ir_and(ir, near, is_finite(ir, gap));
    return ir_or(ir, near, ir_equal(ir, args[0], args[1]));
}

static IrValue split_float(Ir *ir, IrValue x, bool wants_exponent) {
    IrValue exponent = of_one(ir, &exponent_solver, x);
    return wants_exponent ? exponent : times_power_of_two(ir, x, ir_neg(ir, exponent));
}

// The step from x to the next double away from 0. At 0 it is too small to keep.
static IrValue last_place(Ir *ir, IrValue x) {
    IrValue step = ir_scale(ir, DBL_EPSILON / 2, times_power_of_two(ir, IR_ONE, split_float(ir, x, true)));
    return ir_select(ir, ir_equal(ir, x, IR_ZERO), IR_ZERO, step);
}

static IrValue next_after(Ir *ir, IrValue x, IrValue goal) {
    IrValue way = ir_sub(ir, goal, x), shrinks = ir_less(ir, with_sign_of(ir, way, x), IR_ZERO);
    IrValue just_inside = ir_scale(ir, 1 - DBL_EPSILON / 2, x);
    IrValue step = with_sign_of(ir, last_place(ir, ir_select(ir, shrinks, just_inside, x)), way);
    IrValue next = ir_add(ir, x, step);
    return ir_select(ir, ir_equal(ir, x, goal), x, next);
}

static IrValue common_factors(Operation *op, bool wants_multiple) {
    Ir *ir = op->ir;
    require_ints(op, true);
    IrValue result = wants_multiple ? IR_ONE : IR_ZERO;
    for (size_t i = 0; i < op->arg_count; i++) {
        IrValue size = ir_abs(ir, op->args[i]), common = of_two(ir, &gcd_solver, result, size);
        result = wants_multiple ? ir_mul(ir, ir_div(ir, result, ir_max(ir, common, IR_ONE)), size) : common;
    }
    return result;
}

static IrValue arrangements(Operation *op, const IrSolver *solver) {
    require_ints(op, false);
    return of_two(op->ir, solver, op->args[0], op->args[op->arg_count - 1]);
}

IrValue apply_rare_function(Operation *op, Function function) {
    Ir *ir = op->ir;
    IrValue x = op->arg_count > 0 ? op->args[0] : IR_ZERO, y = op->arg_count > 1 ? op->args[1] : IR_ZERO;
    ir_keep_exact(ir, true);
    switch (function) {
    case FUNCTION_PROD: return product(op);
    case FUNCTION_ALL: return verdict(op, true);
    case FUNCTION_ANY: return verdict(op, false);
    case FUNCTION_LEN: return ir_const(ir, (double)op->arg_count);
    case FUNCTION_DIST: return ir_sqrt(ir, paired_sum(op, true));
    case FUNCTION_SUMPROD: return paired_sum(op, false);
    case FUNCTION_ASINH:
    case FUNCTION_ACOSH:
    case FUNCTION_ATANH: return inverse_hyperbolic(op, function, x);
    case FUNCTION_CBRT: return of_one(ir, &cbrt_solver, x);
    case FUNCTION_EXP2: fail_at(op, greater, x, DBL_MAX_EXP); return times_power_of_two(ir, IR_ONE, x);
    case FUNCTION_EXPM1: fail_at(op, greater, x, LARGEST_EXPONENT); return of_one(ir, &expm1_solver, x);
    case FUNCTION_LOG1P: fail_at(op, ir_less_equal, x, -1); return of_one(ir, &log1p_solver, x);
    case FUNCTION_ERF: return of_one(ir, &erf_solver, ir_clamp(ir, x, -30, 30));
    case FUNCTION_ERFC: return of_one(ir, &erfc_solver, ir_clamp(ir, x, -30, 30));
    case FUNCTION_GAMMA: fail_at(op, greater, x, 171.6243769563027); return gamma_of(op, &gamma_solver, x);
    case FUNCTION_LGAMMA: return gamma_of(op, &lgamma_solver, x);
    case FUNCTION_FMA: return ir_add(ir, ir_mul(ir, x, y), op->args[2]);
    case FUNCTION_REMAINDER: return nearest_remainder(op, x, y);
    case FUNCTION_ISCLOSE: return as_number(ir, is_close(op));
    case FUNCTION_ISFINITE: return as_number(ir, is_finite(ir, x));
    case FUNCTION_ISINF: return as_number(ir, is_infinite(ir, x));
    case FUNCTION_ISNAN: return as_number(ir, is_undefined(ir, x));
    case FUNCTION_MODF: return y == IR_ONE ? truncated(ir, x) : ir_sub(ir, x, truncated(ir, x));
    case FUNCTION_FREXP: return split_float(ir, x, y == IR_ONE);
    case FUNCTION_LDEXP: fail_if(op, ir_not(ir, is_whole(ir, y))); return times_power_of_two(ir, x, y);
    case FUNCTION_ULP: return last_place(ir, x);
    case FUNCTION_NEXTAFTER: return next_after(ir, x, y);
    case FUNCTION_FACTORIAL:
    case FUNCTION_PERM: return arrangements(op, &perm_solver);
    case FUNCTION_COMB: return arrangements(op, &comb_solver);
    case FUNCTION_GCD: return common_factors(op, false);
    case FUNCTION_LCM: return common_factors(op, true);
    case FUNCTION_ISQRT: require_ints(op, false); return ir_floor(ir, ir_sqrt(ir, x));
    default: return IR_ZERO; // apply_function has the others
    }
}

IrValue apply_bit_operator(Operation *op, ExprKind kind) {
    Ir *ir = op->ir;
    IrValue a = op->args[0], b = op->args[1];
    require_ints(op, true);
    if (kind == EXPR_SHIFT_LEFT || kind == EXPR_SHIFT_RIGHT) {
        fail_at(op, ir_less, b, 0);
        return ir_floor(ir, times_power_of_two(ir, a, kind == EXPR_SHIFT_LEFT ? b : ir_neg(ir, b)));
    }
    IrValue shared = of_two(ir, &bit_and_solver, a, b), sum = ir_add(ir, a, b);
    return kind == EXPR_BIT_AND ? shared
                                : ir_sub(ir, sum, ir_scale(ir, kind == EXPR_BIT_XOR ? 2 : 1, shared));
}
