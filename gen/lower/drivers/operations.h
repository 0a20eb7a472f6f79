// The operators and functions of driver expressions, each with the inputs on which it fails.
#ifndef LOWER_DRIVERS_OPERATIONS_H
#define LOWER_DRIVERS_OPERATIONS_H

#include "lower/drivers/operation.h"

IrValue apply_function(Operation *operation, Function function);
IrValue apply_operator(Operation *operation, ExprKind kind);

#endif
