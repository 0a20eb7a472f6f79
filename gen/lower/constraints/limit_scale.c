#include "geometry/decompose.h"
#include "lower/constraints/bounds.h"

static Transform apply(const Solve *solve, Transform owner) {
    return transform_resized(solve->ir, owner, solve_bounded(solve, transform_sizes(solve->ir, owner)));
}

const ConstraintType constraint_limit_scale = {
    .spec = {.type = "LIMIT_SCALE", SETTINGS(BOUND_SETTINGS)},
    .apply = apply,
    .ignores_world_axes = always,
    .keeps_head = true,
};
