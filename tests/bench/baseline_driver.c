#include "baseline_driver.h"

#include <math.h>

enum { STACK_SIZE = 64 };

typedef enum {
    OP_NUMBER,
    OP_CONTROL,
    OP_NEGATE,
    OP_ADD,
    OP_SUBTRACT,
    OP_MULTIPLY,
    OP_DIVIDE,
    OP_MIN,
    OP_MAX,
    OP_CALL_1,
    OP_CALL_2,
} Op;

typedef struct Step {
    Op op;
    union {
        double number;
        int control;
        double (*call_1)(double);
        double (*call_2)(double, double);
    };
} Step;

static double smaller(double a, double b) {
    return a < b ? a : b;
}

static double larger(double a, double b) {
    return a > b ? a : b;
}

static double radians(double angle) {
    return angle * (M_PI / 180);
}

static double degrees(double angle) {
    return angle * (180 / M_PI);
}

static double modulo(double a, double b) {
    return a - b * floor(a / b);
}

static double run_steps(const Step *steps, size_t count, const double *controls) {
    static double stack[STACK_SIZE];
    double *top = stack;
    for (const Step *step = steps; step < steps + count; step++) {
        switch (step->op) {
        case OP_NUMBER: *++top = step->number; break;
        case OP_CONTROL: *++top = controls[step->control]; break;
        case OP_NEGATE: *top = -*top; break;
        case OP_ADD: top--, *top += top[1]; break;
        case OP_SUBTRACT: top--, *top -= top[1]; break;
        case OP_MULTIPLY: top--, *top *= top[1]; break;
        case OP_DIVIDE: top--, *top /= top[1]; break;
        case OP_MIN: top--, *top = smaller(*top, top[1]); break;
        case OP_MAX: top--, *top = larger(*top, top[1]); break;
        case OP_CALL_1: *top = step->call_1(*top); break;
        case OP_CALL_2: top--, *top = step->call_2(*top, top[1]); break;
        }
    }
    return isfinite(*top) ? *top : 0;
}

double driver_run(const Driver *driver, const double *controls) {
    if (driver->step_count) return run_steps(driver->steps, driver->step_count, controls);
    const Linear *linear = &driver->linear;
    return linear->gain * smaller(larger(controls[linear->control], linear->low), linear->high) +
           linear->offset;
}

// The step that combines an operator's or a function's arguments.
static bool step_of(const Expr *expr, Step *step) {
    static const Step operators[EXPR_CALL] = {
        [EXPR_NEGATE] = {.op = OP_NEGATE},
        [EXPR_ADD] = {.op = OP_ADD},
        [EXPR_SUBTRACT] = {.op = OP_SUBTRACT},
        [EXPR_MULTIPLY] = {.op = OP_MULTIPLY},
        [EXPR_DIVIDE] = {.op = OP_DIVIDE},
        [EXPR_MODULO] = {.op = OP_CALL_2, .call_2 = modulo},
        [EXPR_POWER] = {.op = OP_CALL_2, .call_2 = pow},
    };
    static const Step functions[] = {
        [FUNCTION_MIN] = {.op = OP_MIN},
        [FUNCTION_MAX] = {.op = OP_MAX},
        [FUNCTION_ABS] = {.op = OP_CALL_1, .call_1 = fabs},
        [FUNCTION_SIN] = {.op = OP_CALL_1, .call_1 = sin},
        [FUNCTION_COS] = {.op = OP_CALL_1, .call_1 = cos},
        [FUNCTION_TAN] = {.op = OP_CALL_1, .call_1 = tan},
        [FUNCTION_ASIN] = {.op = OP_CALL_1, .call_1 = asin},
        [FUNCTION_ACOS] = {.op = OP_CALL_1, .call_1 = acos},
        [FUNCTION_ATAN] = {.op = OP_CALL_1, .call_1 = atan},
        [FUNCTION_ATAN2] = {.op = OP_CALL_2, .call_2 = atan2},
        [FUNCTION_SQRT] = {.op = OP_CALL_1, .call_1 = sqrt},
        [FUNCTION_POW] = {.op = OP_CALL_2, .call_2 = pow},
        [FUNCTION_RADIANS] = {.op = OP_CALL_1, .call_1 = radians},
        [FUNCTION_DEGREES] = {.op = OP_CALL_1, .call_1 = degrees},
    };
    if (expr->kind == EXPR_CALL && expr->function >= COUNT_OF(functions)) return false;
    *step = expr->kind == EXPR_CALL ? functions[expr->function] : operators[expr->kind];
    return step->op != OP_NUMBER;
}

static bool is_unary(Step step) {
    return step.op == OP_NEGATE || step.op == OP_CALL_1;
}

static bool add_steps(Driver *driver, const Value *value, const Expr *expr, int depth, Arena *arena) {
    Step step = {.op = OP_NUMBER, .number = expr->number};
    if (depth >= STACK_SIZE) return false;
    if (expr->kind == EXPR_VARIABLE) {
        const Value *variable = value->operands[expr->variable];
        if (variable->kind != VALUE_CONTROL) return false;
        step = (Step){.op = OP_CONTROL, .control = variable->index};
    } else if (expr->kind != EXPR_NUMBER) {
        if (!step_of(expr, &step) || expr->arg_count != (is_unary(step) ? 1 : 2)) return false;
        for (size_t i = 0; i < expr->arg_count; i++)
            if (!add_steps(driver, value, expr->args[i], depth + (int)i, arena)) return false;
    }
    ARENA_PUSH(arena, driver->steps, driver->step_count, step);
    return true;
}

static Linear linear_constant(double number) {
    return (Linear){.control = NO_INDEX, .offset = number};
}

static Linear linear_control(int control) {
    return (Linear){.control = control, .gain = 1, .low = -INFINITY, .high = INFINITY};
}

static void rescale(Linear *a, double factor, double shift) {
    a->gain *= factor;
    a->offset = a->offset * factor + shift;
}

// a becomes `a op number`, or `number op a` if swapped. False if that is not linear.
static bool combine_linear(Linear *a, Op op, double number, bool swapped) {
    bool is_bare = a->gain == 1 && a->offset == 0;
    switch (op) {
    case OP_ADD: rescale(a, 1, number); return true;
    case OP_SUBTRACT: rescale(a, swapped ? -1 : 1, swapped ? number : -number); return true;
    case OP_MULTIPLY: rescale(a, number, 0); return true;
    case OP_DIVIDE: rescale(a, 1 / number, 0); return !swapped;
    case OP_MIN: a->high = smaller(a->high, number); return is_bare;
    case OP_MAX: a->low = larger(a->low, number); return is_bare && a->low <= a->high;
    default: return false;
    }
}

// Runs the program on linear forms in place of numbers.
static bool find_linear(const Driver *driver, Linear *linear) {
    Linear stack[STACK_SIZE] = {0}, *top = stack;
    for (const Step *step = driver->steps; step < driver->steps + driver->step_count; step++) {
        if (step->op == OP_NUMBER) {
            *++top = linear_constant(step->number);
        } else if (step->op == OP_CONTROL) {
            *++top = linear_control(step->control);
        } else if (step->op == OP_NEGATE) {
            rescale(top, -1, 0);
        } else if (step->op == OP_CALL_1) {
            if (step->call_1 != radians && step->call_1 != degrees) return false;
            rescale(top, step->call_1(1), 0);
        } else {
            bool swapped = top->control != NO_INDEX;
            Linear constant = swapped ? top[-1] : top[0];
            if (swapped) top[-1] = top[0];
            top--;
            if (constant.control != NO_INDEX || !combine_linear(top, step->op, constant.offset, swapped))
                return false;
        }
    }
    *linear = *top;
    return top->control != NO_INDEX;
}

bool driver_compile(Driver *driver, const Value *value, Arena *arena) {
    *driver = (Driver){.linear = linear_control(value->index)};
    if (value->kind == VALUE_NUMBER) driver->linear = (Linear){.offset = value->number};
    if (value->kind == VALUE_CONTROL || value->kind == VALUE_NUMBER) return true;
    if (value->kind != VALUE_EXPRESSION || value->curve || value->integer || value->has_range) return false;
    if (!add_steps(driver, value, value->expression->root, 1, arena)) return false;
    if (find_linear(driver, &driver->linear)) driver->step_count = 0;
    return true;
}
