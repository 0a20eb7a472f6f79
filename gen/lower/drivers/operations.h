// The operators and functions of driver expressions, each with the inputs on which it fails.
#ifndef LOWER_DRIVERS_OPERATIONS_H
#define LOWER_DRIVERS_OPERATIONS_H

#include "expr/expr.h"
#include "ir/ir.h"

// One operation, with its arguments lowered.
typedef struct {
    Ir *ir;
    Evaluator evaluator;
    bool exact; // the result feeds a step or a domain's edge, so it must round as written
    const IrValue *args;
    size_t arg_count;
    IrValue first_as_written; // for a remainder
    IrValue fails;            // the operation adds its domain errors
    IrValue least_divisor;    // and lowers this, as in LoweredExpression
} Operation;

IrValue apply_function(Operation *operation, Function function);
IrValue apply_operator(Operation *operation, ExprKind kind);

IrValue is_true(Ir *ir, IrValue number);
IrValue truncated(Ir *ir, IrValue number);

#endif
