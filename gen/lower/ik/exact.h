// The exact solution of a chain whose freedoms match its goal, as straight-line code. docs/ik.md lists the
// chains that have one.
#ifndef LOWER_IK_EXACT_H
#define LOWER_IK_EXACT_H

#include "lower/ik/chain.h"
#include "lower/ik/freedom.h"

// What one constraint asks of its chain, in chain space. Parts that it does not use are zero.
typedef struct {
    Vec3 position;
    Quat rotation;
    IrValue position_weight, rotation_weight;
    Vec3 pole, pole_side; // the second is the direction, in the root's axes, that faces the first
} IkDemand;

typedef struct {
    IkMotion *motions;    // one for each of the tree's bones
    const char *form;     // its freedoms, in words
    IrValue cannot_close; // a condition: a goal is out of reach, or a limit holds a joint
    IrValue slack;        // as in IkChain
    IrValue risks[IK_RISK_COUNT];
    Vec3 errand; // as in IkChain
} IkExact;

// `demands` has one for each of the tree's goals, and `fit` is IK_FIT_SIZE long. False if the tree has no
// exact solution.
bool ik_solve_exactly(const Lowering *lowering, const IkLinks *links, const IkTree *tree,
                      const IkDemand *demands, const IrValue *fit, IkExact *exact);

#endif
