// Stores a track's links straight from the one call that poses them, so that no statement is spent on each.
#ifndef EMIT_RUNS_H
#define EMIT_RUNS_H

#include "emit/plan.h"

// Afterwards the function's outputs no longer hold those bones, but the call's inputs.
void store_runs(const Plan *plan, CFunction *function, Arena *arena);

#endif
