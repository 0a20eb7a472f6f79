// The frames that constraints and driver variables point at.
#ifndef LOWER_POSE_TARGET_H
#define LOWER_POSE_TARGET_H

#include "lower/lowering.h"

Pose read_target(Lowering *lowering, const Target *target);

// Only the origin counts. It may be known sooner, so two bones may aim at each other's heads.
Pose read_target_point(Lowering *lowering, const Target *target);

#endif
