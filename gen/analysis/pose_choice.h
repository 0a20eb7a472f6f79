// A few test poses that stand for all, for a self-test that must be small.
#ifndef ANALYSIS_POSE_CHOICE_H
#define ANALYSIS_POSE_CHOICE_H

#include "analysis/expected.h"
#include "support/diag.h"

// At most `most` poses, in the map's order, that between them move every bone that any pose moves on its
// parent, and as far as they can. Reports a bone that so few leave still.
PoseList choose_poses(const Rig *rig, size_t most, Arena *arena, Diag *diag);

#endif
