// copysign and atan2 tell -0 from 0. The IR has one zero, so its sign is worked out from the expression.
#ifndef LOWER_DRIVERS_ZERO_SIGN_H
#define LOWER_DRIVERS_ZERO_SIGN_H

#include "expr/expr.h"
#include "ir/ir.h"

// Both arrays go by Expr.id.
typedef struct {
    Ir *ir;
    Evaluator evaluator;
    IrValue *values;         // of the nodes lowered so far
    IrValue *negative_zeros; // the answers so far; IR_ZERO, which is no condition, where there is none
} SignWalk;

// Whether a lowered node, if it is 0, is -0. A variable's zero is positive, and so is an int's in Python.
IrValue negative_zero(const SignWalk *walk, const Expr *expr);

#endif
