// The control points of a path that hooks and drivers reshape, and joints along any path.
#ifndef LOWER_PATHS_SHAPE_H
#define LOWER_PATHS_SHAPE_H

#include "lower/constraints/constraint.h"

// Of the constraint's path, in the curve's own space. NULL if the path keeps its shape.
const Vec3 *moving_controls(Lowering *lowering, const Constraint *constraint);

// As runtime/rigc_spline.h has them.
typedef struct {
    IrValue advance, reach;
} PathStep;

typedef struct {
    Vec3 place; // in the curve's own space
    IrValue radius, hold;
} PathJoint;

// The joint at the start of the constraint's path, and the one after each step.
PathJoint *lay_joints(const Solve *solve, const PathStep *steps, size_t count, bool keeps_lengths);

// A radius that the runtime found on the path, with what is known of it: a constant if it never changes.
IrValue path_radius(Ir *ir, const Path *path, IrValue computed);

#endif
