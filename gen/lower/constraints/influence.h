// How Blender applies a constraint in part.
#ifndef LOWER_CONSTRAINTS_INFLUENCE_H
#define LOWER_CONSTRAINTS_INFLUENCE_H

#include "lower/lowering.h"

// `arc_cosine` is set as in a Blend.
Pose blended_in_world(Lowering *lowering, Pose before, Pose after, IrValue influence, IrValue *arc_cosine);

// Gives an exactly blended `pose` the fault of shortfall.h. Returns whether that can change it.
bool distort_small_blend(Lowering *lowering, int bone, IrValue influence, IrValue arc_cosine, Pose *pose);

#endif
