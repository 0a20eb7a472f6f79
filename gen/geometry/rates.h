// Rates of change of rotations.
#ifndef GEOMETRY_RATES_H
#define GEOMETRY_RATES_H

#include "geometry/vector.h"

// The angular velocity, in the outer frame, of a unit quaternion that changes at this rate.
Vec3 angular_velocity(Ir *ir, Quat q, Quat rate);

// The derivative of rig_solve_polar.
IrValue polar_rates(Ir *ir, const IrCallRates *call);

#endif
