// A tree as a call of the runtime's iteration, which follows Blender's solver step by step.
#ifndef LOWER_IK_ITERATION_H
#define LOWER_IK_ITERATION_H

#include "lower/ik/exact.h"

// Completes a call that has its table, and makes it. Where `is_wanted` does not hold, the call returns at
// once and moves nothing. Returns a motion for each of the tree's bones.
IkMotion *ik_iterate(const Lowering *lowering, const IkLinks *links, const IkTree *tree,
                     const IkDemand *demands, IrCall call, IrValue is_wanted);

#endif
