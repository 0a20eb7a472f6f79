// One operation of a driver expression, and the pieces that operations are built from.
#ifndef LOWER_DRIVERS_OPERATION_H
#define LOWER_DRIVERS_OPERATION_H

#include "expr/expr.h"
#include "ir/ir.h"

#define LARGEST_EXPONENT 709.782712893384 // of which exp is finite

// One operation, with its arguments lowered.
typedef struct {
    Ir *ir;
    Evaluator evaluator;
    bool exact; // the result feeds a step or a domain's edge, so it must round as written
    const IrValue *args;
    size_t arg_count;
    IrValue first_as_written;  // for a remainder
    IrValue negative_zeros[2]; // for copysign and atan2: whether the argument, if 0, is -0
    IrValue fails;             // the operation adds its domain errors
    IrValue least_divisor;     // and lowers this, as in LoweredExpression
} Operation;

void fail_if(Operation *op, IrValue condition);

// Fails where `test` holds between the value and the bound, unless finer intervals rule that out.
void fail_at(Operation *op, IrValue (*test)(Ir *, IrValue, IrValue), IrValue value, double bound);

// Returns the value, and fails where it is 0.
IrValue divisor(Operation *op, IrValue value);

IrValue greater(Ir *ir, IrValue a, IrValue b);
IrValue as_number(Ir *ir, IrValue condition);
IrValue with_sign_of(Ir *ir, IrValue size, IrValue sign);
IrValue sign_is_set(Ir *ir, IrValue number, IrValue if_zero);
IrValue is_true(Ir *ir, IrValue number);
IrValue truncated(Ir *ir, IrValue number);

#endif
