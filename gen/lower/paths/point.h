// One place on a constraint's path.
#ifndef LOWER_PATHS_POINT_H
#define LOWER_PATHS_POINT_H

#include "lower/lowering.h"

// In the curve's own space. The frame is rigid, with Z along the path; a path that is reshaped gives only its
// origin.
typedef struct {
    Transform frame;
    IrValue radius;
} PathSpot;

// At a fraction of the path's length.
PathSpot path_spot(Lowering *lowering, const Constraint *constraint, IrValue fraction);

// False, with a refusal, if hooks or drivers reshape the constraint's path. `what` needs it not to be.
bool require_fixed_path(Lowering *lowering, const Constraint *constraint, const char *what);

#endif
