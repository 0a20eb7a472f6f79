// The table of constraints. Each row is a file in constraints/.
#include "lower/constraint.h"

#define CONSTRAINT_TYPES(X) X(copy_location) X(damped_track) X(ik)

#define DECLARE(name) extern const ConstraintType constraint_##name;
CONSTRAINT_TYPES(DECLARE)

const ConstraintSpec *lower_constraint_catalog(size_t index) {
#define ROW(name) &constraint_##name,
    static const ConstraintType *const types[] = {CONSTRAINT_TYPES(ROW)};
    return index < COUNT_OF(types) ? &types[index]->spec : NULL;
}
