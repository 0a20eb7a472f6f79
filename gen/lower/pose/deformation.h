// From a bone's posed frame to its own anchor, and from there to the program's outputs.
#ifndef LOWER_POSE_DEFORMATION_H
#define LOWER_POSE_DEFORMATION_H

#include "lower/lowering.h"

// Moves all that is rigid in a frame into a new anchor; see read_pose.
Pose settle(Lowering *lowering, int bone, Pose frame);

// Fills the program's outputs and facts, once every bone has its final pose.
// A bone that has an entry in `motions` takes that in place of its own pose.
void record_deformations(Lowering *lowering, const Anchor *const *motions);

#endif
