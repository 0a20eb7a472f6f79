// Puts what the trial chose for a chain into the graph.
#ifndef LOWER_IK_METHOD_H
#define LOWER_IK_METHOD_H

#include "lower/lowering.h"

// For a chain that has no formula.
extern const IkChoice IK_UNSOLVED;

IkChoice ik_choice_for(const Lowering *lowering, const Constraint *constraint);

// Fills `fit`, which is IK_FIT_SIZE long, for the program's next chain: with constants, or in the trial with
// inputs.
void ik_put_fit(const Lowering *lowering, const IkChoice *choice, IrValue *fit);

// A condition.
IrValue ik_must_iterate(const Lowering *lowering, const IkChain *chain, const IrValue *fit);

#endif
