// The frames that constraints and driver variables point at.
#ifndef LOWER_POSE_TARGET_H
#define LOWER_POSE_TARGET_H

#include "lower/lowering.h"

Pose read_target(Lowering *lowering, const Target *target);

// The same, but on a B-Bone's curve with the axes that the curve has there.
Pose read_target_segment(Lowering *lowering, const Target *target);

bool target_is_on_curve(const Rig *rig, const Target *target);

// Its head_tail, which it must have.
IrValue target_fraction(Lowering *lowering, const Target *target);

// Only the origin counts. It may be known sooner, so two bones may aim at each other's heads.
Pose read_target_point(Lowering *lowering, const Target *target);

#endif
