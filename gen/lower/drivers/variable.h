// Driver variables that measure the rig: Transform Channel, Distance and Rotational Difference.
#ifndef LOWER_DRIVERS_VARIABLE_H
#define LOWER_DRIVERS_VARIABLE_H

#include "lower/lowering.h"

IrValue lower_transform_variable(Lowering *lowering, const Value *variable);
IrValue lower_distance_variable(Lowering *lowering, const Value *variable);
IrValue lower_rotation_difference(Lowering *lowering, const Value *variable);

#endif
