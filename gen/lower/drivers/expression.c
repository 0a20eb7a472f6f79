// The walk over an expression. A domain error is a condition that travels beside each value.
#include "lower/drivers/expression.h"

#include <stdlib.h>

#include "lower/drivers/operations.h"
#include "lower/drivers/zero_sign.h"

typedef struct {
    Ir *ir;
    Evaluator evaluator;
    const IrValue *variables;
    struct Memo {
        bool known;
        LoweredExpression result;
    } * memos; // two a node: as optimised, and as written
    SignWalk signs;
} Walk;

static bool is_smooth(const Expr *expr) {
    Function function = expr->function;
    return expr->kind == EXPR_CALL && (function == FUNCTION_SIN || function == FUNCTION_COS ||
                                       function == FUNCTION_TAN || function == FUNCTION_ATAN);
}

static bool is_remainder(const Expr *expr) {
    return expr->kind == EXPR_MODULO || (expr->kind == EXPR_CALL && expr->function == FUNCTION_FMOD);
}

// Whether the last bit of an argument can decide a step or a domain error.
static bool is_sensitive(const Expr *expr, size_t arg) {
    if (is_remainder(expr)) return arg == 1;
    switch (expr->kind) {
    case EXPR_NEGATE:
    case EXPR_ADD:
    case EXPR_SUBTRACT:
    case EXPR_MULTIPLY: return false;
    case EXPR_DIVIDE: return arg == 1;
    case EXPR_IF:
    case EXPR_INDEX: return arg == 0;
    case EXPR_POWER: return expr->args[1]->kind != EXPR_NUMBER || expr->args[1]->number != 2;
    case EXPR_CALL: break;
    default: return true;
    }
    switch (expr->function) {
    case FUNCTION_FLOOR:
    case FUNCTION_CEIL:
    case FUNCTION_TRUNC:
    case FUNCTION_INT:
    case FUNCTION_ROUND:
    case FUNCTION_BOOL:
    case FUNCTION_ASIN:
    case FUNCTION_ACOS:
    case FUNCTION_SQRT:
    case FUNCTION_ALL:
    case FUNCTION_ANY:
    case FUNCTION_ACOSH:
    case FUNCTION_REMAINDER:
    case FUNCTION_ISCLOSE:
    case FUNCTION_MODF:
    case FUNCTION_FREXP:
    case FUNCTION_POW: return true;
    default: return false;
    }
}

// A branch that is not taken raises no error.
static LoweredExpression choose(Ir *ir, LoweredExpression test, LoweredExpression if_true,
                                LoweredExpression if_false) {
    IrValue holds = is_true(ir, test.value);
    IrValue fails = ir_or(ir, test.fails, ir_and(ir, holds, if_true.fails));
    fails = ir_or(ir, fails, ir_and(ir, ir_not(ir, holds), if_false.fails));
    IrValue least = ir_select(ir, holds, if_true.least_divisor, if_false.least_divisor);
    least = ir_min(ir, test.least_divisor, least);
    return (LoweredExpression){ir_select(ir, holds, if_true.value, if_false.value), fails, least};
}

static LoweredExpression apply(const Walk *walk, const Expr *expr, bool exact, const LoweredExpression *args,
                               IrValue first_as_written) {
    Ir *ir = walk->ir;
    if (expr->kind == EXPR_IF) return choose(ir, args[0], args[1], args[2]);
    if (expr->kind == EXPR_AND) return choose(ir, args[0], args[1], args[0]);
    if (expr->kind == EXPR_OR) return choose(ir, args[0], args[0], args[1]);

    IrValue *values = resize_or_exit(NULL, expr->arg_count, sizeof *values);
    Operation operation = {.ir = ir,
                           .evaluator = walk->evaluator,
                           .exact = exact,
                           .args = values,
                           .arg_count = expr->arg_count,
                           .first_as_written = first_as_written,
                           .fails = IR_FALSE,
                           .least_divisor = IR_ONE};
    if (expr->kind == EXPR_CALL && (expr->function == FUNCTION_COPYSIGN || expr->function == FUNCTION_ATAN2))
        for (size_t i = 0; i < 2; i++)
            operation.negative_zeros[i] = negative_zero(&walk->signs, expr->args[i]);
    for (size_t i = 0; i < expr->arg_count; i++) {
        values[i] = args[i].value;
        operation.fails = ir_or(ir, operation.fails, args[i].fails);
        operation.least_divisor = ir_min(ir, operation.least_divisor, args[i].least_divisor);
    }
    IrValue value = expr->kind == EXPR_CALL ? apply_function(&operation, expr->function)
                                            : apply_operator(&operation, expr->kind);
    free(values);
    return (LoweredExpression){value, operation.fails, operation.least_divisor};
}

static LoweredExpression lower(const Walk *walk, const Expr *expr, bool exact) {
    if (expr->kind == EXPR_NUMBER)
        return (LoweredExpression){ir_const(walk->ir, expr->number), IR_FALSE, IR_ONE};
    if (expr->kind == EXPR_VARIABLE)
        return (LoweredExpression){walk->variables[expr->variable], IR_FALSE, IR_ONE};
    exact = exact && !is_smooth(expr);
    struct Memo *memo = &walk->memos[expr->id * 2 + exact];
    if (memo->known) return memo->result;

    LoweredExpression *args = resize_or_exit(NULL, expr->arg_count, sizeof *args);
    for (size_t i = 0; i < expr->arg_count; i++) {
        args[i] = lower(walk, expr->args[i], exact || is_sensitive(expr, i));
        walk->signs.values[expr->args[i]->id] = args[i].value;
    }
    IrValue first_as_written = is_remainder(expr) ? lower(walk, expr->args[0], true).value : IR_ZERO;
    ir_keep_exact(walk->ir, exact);
    *memo = (struct Memo){true, apply(walk, expr, exact, args, first_as_written)};
    free(args);
    return memo->result;
}

LoweredExpression lower_expression(Ir *ir, const Expression *expression, const IrValue *variables) {
    Arena arena = {0};
    size_t count = expression->node_count;
    SignWalk signs = {ir, expression->evaluator, ARENA_NEW(&arena, IrValue, count),
                      ARENA_NEW(&arena, IrValue, count)};
    Walk walk = {ir, expression->evaluator, variables, ARENA_NEW(&arena, struct Memo, count * 2), signs};
    bool exact = ir_keep_exact(ir, false);
    LoweredExpression result = lower(&walk, expression->root, exact);
    ir_keep_exact(ir, exact);
    arena_free(&arena);

    // an overflow gives 0 too; a linear driver is left open for the reduction of spins, and cannot overflow
    // in use
    if (!ir_is_linear(ir, result.value)) result.value = ir_finite(ir, result.value);
    result.value = ir_select(ir, result.fails, IR_ZERO, result.value);
    return result;
}
