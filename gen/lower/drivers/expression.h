// Driver expressions.
#ifndef LOWER_DRIVERS_EXPRESSION_H
#define LOWER_DRIVERS_EXPRESSION_H

#include "expr/expr.h"
#include "ir/ir.h"

// An expression's value is 0 where `fails` holds.
typedef struct {
    IrValue value, fails;
    IrValue least_divisor; // the size of the smallest that it divides by and that may be 0; at most 1
} LoweredExpression;
LoweredExpression lower_expression(Ir *ir, const Expression *expression, const IrValue *variables);

#endif
