// Lets a solver whose results are the deformations of bones in a row write them in place, so that no
// statement is spent on each of them.
#ifndef EMIT_RUNS_H
#define EMIT_RUNS_H

#include "emit/plan.h"

// Afterwards the function's outputs no longer hold those bones, but the solver's inputs.
void store_runs_in_place(const Plan *plan, CFunction *pose, Arena *arena);

#endif
