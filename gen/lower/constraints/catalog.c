// The table of constraints. Each row is a file in constraints/.
#include "lower/constraints/constraint.h"
#include "lower/lower.h"

// clang-format off
#define CONSTRAINT_TYPES(X) \
    X(action) \
    X(armature) \
    X(bbone_segment) \
    X(child_of) \
    X(clamp_to) \
    X(copy_location) \
    X(copy_rotation) \
    X(copy_scale) \
    X(copy_transforms) \
    X(damped_track) \
    X(face_on_path) \
    X(floor) \
    X(follow_path) \
    X(ik) \
    X(limit_distance) \
    X(limit_location) \
    X(limit_rotation) \
    X(limit_scale) \
    X(locked_track) \
    X(maintain_volume) \
    X(pivot) \
    X(shrinkwrap) \
    X(spline_ik) \
    X(stretch_to) \
    X(track_to) \
    X(transformation)
// clang-format on

#define DECLARE(name) extern const ConstraintType constraint_##name;
CONSTRAINT_TYPES(DECLARE)

const ConstraintSpec *lower_constraint_catalog(size_t index) {
#define ROW(name) &constraint_##name,
    static const ConstraintType *const types[] = {CONSTRAINT_TYPES(ROW)};
    return index < COUNT_OF(types) ? &types[index]->spec : NULL;
}
