// Exact derivatives, as more values of the same graph. One that is known to be zero is IR_ZERO.
//
// At a clamp's edge a value counts as inside, at 0 an absolute value as positive, and a step has no slope.
// Where the true slope is infinite, as for a root of 0, it counts as 0.
#ifndef IR_DERIVATIVE_H
#define IR_DERIVATIVE_H

#include "ir/ir.h"

// The values that some roots need, operands first.
typedef struct {
    IrValue *values;
    size_t count;
} IrCone;
IrCone ir_cone(const Ir *ir, const IrValue *roots, size_t root_count, Arena *arena);

// How fast each input changes, and what to add to the role of a value for that of its rate.
typedef struct {
    const IrValue *input_rates;
    const char *suffix;
} IrDirection;

// Sets `rates`, by value, for all of the cone. Returns the condition under which a call has no known
// derivative.
IrValue ir_differentiate(Ir *ir, IrCone cone, IrDirection direction, IrValue *rates);

// For solvers. The rate of atan2(y, x); and a / b, or 0 where b is.
IrValue ir_angle_rate(Ir *ir, const IrValue point[2], const IrValue rates[2]); // each x, then y
IrValue ir_over_nonzero(Ir *ir, IrValue a, IrValue b);

#endif
