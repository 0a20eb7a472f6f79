#include "lower/constraints/bounds.h"

static Transform apply(const Solve *solve, Transform owner) {
    owner.origin = solve_bounded(solve, owner.origin);
    return owner;
}

const ConstraintType constraint_limit_location = {
    .spec = {.type = "LIMIT_LOCATION", SETTINGS(BOUND_SETTINGS)},
    .apply = apply,
};
