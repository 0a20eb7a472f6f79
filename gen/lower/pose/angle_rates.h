// The derivatives of the solvers in rigc_euler.h. In gimbal lock there is none.
#ifndef LOWER_POSE_ANGLE_RATES_H
#define LOWER_POSE_ANGLE_RATES_H

#include "ir/ir.h"

IrRateRule euler_rates_of_matrix, euler_rates_of_angles, euler_rates_unwrapped;

#endif
