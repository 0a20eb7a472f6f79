// The functions and operators that few drivers use.
#ifndef LOWER_DRIVERS_RARE_FUNCTIONS_H
#define LOWER_DRIVERS_RARE_FUNCTIONS_H

#include "lower/drivers/operation.h"

IrValue apply_rare_function(Operation *operation, Function function);
IrValue apply_bit_operator(Operation *operation, ExprKind kind);

#endif
