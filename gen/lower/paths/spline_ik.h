// Spline IK. Like IK it acts after the stacks of a whole chain, so each chain is an IkGroup, without trees.
#ifndef LOWER_PATHS_SPLINE_IK_H
#define LOWER_PATHS_SPLINE_IK_H

#include "lower/constraints/constraint.h"

// The constraint's settings. The six of BULGE_SETTINGS start at SPLINE_BULGE.
enum {
    SPLINE_CHAIN_COUNT,
    SPLINE_USE_CHAIN_OFFSET,
    SPLINE_USE_EVEN_DIVISIONS,
    SPLINE_USE_CURVE_RADIUS,
    SPLINE_Y_SCALE_MODE,
    SPLINE_XZ_SCALE_MODE,
    SPLINE_USE_ORIGINAL_SCALE,
    SPLINE_BULGE,
};
enum { Y_SCALE_NONE, Y_SCALE_FIT_CURVE, Y_SCALE_BONE_ORIGINAL };
enum { XZ_SCALE_NONE, XZ_SCALE_BONE_ORIGINAL, XZ_SCALE_INVERSE_PRESERVE, XZ_SCALE_VOLUME_PRESERVE };

extern const ConstraintType constraint_spline_ik;

// Adds the chains to `ik_groups`, and fills in `splines`.
void spline_find_chains(Lowering *lowering);

// Gives the result a pose for each bone of the chain that starts at `root`.
void spline_solve_chain(Lowering *lowering, int root, TaskResult *result);

#endif
