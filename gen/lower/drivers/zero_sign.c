#include "lower/drivers/zero_sign.h"

#include <math.h>

#include "lower/drivers/operation.h"

static IrValue either(Ir *ir, IrValue condition, IrValue if_true, IrValue if_false) {
    if (if_true == if_false) return if_true;
    IrValue first = ir_and(ir, condition, if_true);
    return ir_or(ir, first, ir_and(ir, ir_not(ir, condition), if_false));
}

static IrValue is_zero(const SignWalk *walk, const Expr *expr) {
    return ir_equal(walk->ir, walk->values[expr->id], IR_ZERO);
}

static IrValue sign_of(const SignWalk *walk, const Expr *expr) {
    IrValue value = walk->values[expr->id];
    return sign_is_set(walk->ir, value, negative_zero(walk, expr));
}

static IrValue negative_zero_product(const SignWalk *walk, const Expr *a, const Expr *b, bool divides) {
    IrValue first = divides || is_zero(walk, b) == IR_FALSE ? negative_zero(walk, a) : sign_of(walk, a);
    IrValue second = !divides && is_zero(walk, a) == IR_FALSE ? negative_zero(walk, b) : sign_of(walk, b);
    return either(walk->ir, first, ir_not(walk->ir, second), second);
}

static IrValue negative_zero_sum(const SignWalk *walk, const Expr *a, const Expr *b, bool subtracts) {
    Ir *ir = walk->ir;
    IrValue first = negative_zero(walk, a), second = negative_zero(walk, b);
    IrValue both = ir_and(ir, first, subtracts ? ir_not(ir, second) : second);
    return ir_and(ir, both, is_zero(walk, a));
}

// The first argument that is 0 is the one that min, max or clamp hands on.
static IrValue negative_zero_among(const SignWalk *walk, const Expr *call) {
    IrValue negative = IR_FALSE;
    for (size_t i = call->arg_count; i-- > 0;) {
        IrValue own = negative_zero(walk, call->args[i]);
        negative = either(walk->ir, is_zero(walk, call->args[i]), own, negative);
    }
    return negative;
}

static IrValue negative_zero_result(const SignWalk *walk, const Expr *call) {
    switch (call->function) {
    case FUNCTION_MIN:
    case FUNCTION_MAX:
    case FUNCTION_CLAMP: return negative_zero_among(walk, call);
    case FUNCTION_COPYSIGN: return sign_of(walk, call->args[1]);
    case FUNCTION_FLOOR:
    case FUNCTION_CEIL:
    case FUNCTION_TRUNC:
    case FUNCTION_INT:
    case FUNCTION_ROUND:
    case FUNCTION_FMOD:
    case FUNCTION_REMAINDER:
    case FUNCTION_MODF: return sign_of(walk, call->args[0]);
    case FUNCTION_FLOAT:
    case FUNCTION_RADIANS:
    case FUNCTION_DEGREES:
    case FUNCTION_SIN:
    case FUNCTION_TAN:
    case FUNCTION_ASIN:
    case FUNCTION_ATAN:
    case FUNCTION_ATAN2:
    case FUNCTION_SINH:
    case FUNCTION_TANH:
    case FUNCTION_ASINH:
    case FUNCTION_ATANH:
    case FUNCTION_SQRT:
    case FUNCTION_CBRT:
    case FUNCTION_EXPM1:
    case FUNCTION_LOG1P:
    case FUNCTION_ERF:
    case FUNCTION_LDEXP: return negative_zero(walk, call->args[0]);
    default: return IR_FALSE;
    }
}

static IrValue find_negative_zero(const SignWalk *walk, const Expr *expr) {
    const Expr *const *args = expr->args;
    switch (expr->kind) {
    case EXPR_NEGATE: return ir_not(walk->ir, negative_zero(walk, args[0]));
    case EXPR_ADD:
    case EXPR_SUBTRACT: return negative_zero_sum(walk, args[0], args[1], expr->kind == EXPR_SUBTRACT);
    case EXPR_MULTIPLY: return negative_zero_product(walk, args[0], args[1], false);
    case EXPR_DIVIDE:
    case EXPR_FLOOR_DIVIDE: return negative_zero_product(walk, args[0], args[1], true);
    case EXPR_MODULO: return sign_of(walk, args[1]);
    case EXPR_POWER:
        return args[1]->kind == EXPR_NUMBER && fmod(args[1]->number, 2) == 1 ? negative_zero(walk, args[0])
                                                                             : IR_FALSE;
    case EXPR_IF: {
        IrValue if_true = negative_zero(walk, args[1]), if_false = negative_zero(walk, args[2]);
        return either(walk->ir, is_zero(walk, args[0]), if_false, if_true);
    }
    case EXPR_CALL: return negative_zero_result(walk, expr);
    default: return IR_FALSE;
    }
}

IrValue negative_zero(const SignWalk *walk, const Expr *expr) {
    if (expr->type == NUMBER_INT && walk->evaluator == EVALUATOR_PYTHON) return IR_FALSE;
    IrValue *known = &walk->negative_zeros[expr->id];
    if (*known == IR_ZERO)
        *known = is_zero(walk, expr) == IR_FALSE ? IR_FALSE : find_negative_zero(walk, expr);
    return *known;
}
