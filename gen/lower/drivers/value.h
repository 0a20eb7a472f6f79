// The values of a map: constants, controls, driver variables and drivers.
#ifndef LOWER_DRIVERS_VALUE_H
#define LOWER_DRIVERS_VALUE_H

#include "lower/lowering.h"

IrValue lower_value(Lowering *lowering, const Value *value);

// Lengths and scales are held within these, so that finite controls give finite output in float.
#define LARGEST_LENGTH 1e9
#define LARGEST_SCALE 1e6

#endif
