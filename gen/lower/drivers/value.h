// The values of a map: constants, controls, driver variables and drivers.
#ifndef LOWER_DRIVERS_VALUE_H
#define LOWER_DRIVERS_VALUE_H

#include "lower/lowering.h"

IrValue lower_value(Lowering *lowering, const Value *value);

#endif
