// One place on a constraint's path.
#ifndef LOWER_PATHS_POINT_H
#define LOWER_PATHS_POINT_H

#include "lower/lowering.h"

// In the curve's own space. The frame is rigid, with Z along the path.
typedef struct {
    Transform frame;
    IrValue radius;
    IrValue shortfall; // of the quaternion that Blender has for the frame
} PathSpot;

// `controls` are those of moving_controls. Where there are some, `where` may be a distance along the path;
// otherwise it is a fraction of its length.
PathSpot path_spot(Lowering *lowering, const Path *path, const Vec3 *controls, IrValue where,
                   bool is_distance);

// Refuses a reshaped path whose points' turns are unknown. `what` reads them.
void require_path_twist(Lowering *lowering, const Constraint *constraint, const char *what);

#endif
