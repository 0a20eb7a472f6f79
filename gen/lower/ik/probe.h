// Questions about a chain's shape, put to numbers: rounding in Blender's rest frames hides from the graph's
// algebra that two axes are parallel, or that a target stays in a plane.
#ifndef LOWER_IK_PROBE_H
#define LOWER_IK_PROBE_H

#include "lower/lowering.h"

// Whether a condition holds at any of a few settings of the controls, spread over their ranges.
bool ik_can_hold(const Lowering *lowering, IrValue condition);

// Whether a value, or a vector's length, is within `bound` of 0 at all of those settings.
bool ik_stays_small(const Lowering *lowering, IrValue value, double bound);
bool ik_stays_short(const Lowering *lowering, Vec3 vector, double bound);

// A constant in place of a unit vector that depends on the controls, and yet stays the same.
Vec3 ik_fixed_if_still(const Lowering *lowering, Vec3 direction);

#endif
