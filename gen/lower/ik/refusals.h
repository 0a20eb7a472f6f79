// Chains that Blender poses in a way that their method cannot reproduce.
#ifndef LOWER_IK_REFUSALS_H
#define LOWER_IK_REFUSALS_H

#include "lower/ik/links.h"

// For a tree that iterates, in some poses or in all.
void ik_check_iterated(Lowering *lowering, const IkTree *tree);

// For each goal under iTaSC.
void ik_check_itasc(Lowering *lowering, const IkLinks *links, const IkTree *tree, const IkGoal *goal,
                    IrValue influence);

#endif
