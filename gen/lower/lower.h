// Rig to IR.
#ifndef LOWER_LOWER_H
#define LOWER_LOWER_H

#include "lower/program.h"

// The ConstraintCatalog to read maps with.
const ConstraintSpec *lower_constraint_catalog(size_t index);

// Builds into `ir`. Reports cycles and whatever else cannot be reproduced, and then returns NULL.
Program *lower_rig(const Rig *rig, Ir *ir, Arena *arena, Diag *diag);

#endif
