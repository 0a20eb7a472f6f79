// What is fixed about a tree: the table that the runtime reads, and the solver that suits it.
#ifndef LOWER_IK_TABLE_H
#define LOWER_IK_TABLE_H

#include "lower/ik/groups.h"
#include "lower/lowering.h"

// Sets the call's solver and table. False, with a refusal, if no solver can take the tree.
bool ik_prepare_call(Lowering *lowering, const IkTree *tree, IrCall *call);

// How many of the tree's constraints have this flag among their settings on.
size_t ik_count_goals_with(const IkTree *tree, int flag);

bool ik_stretches(const Rig *rig, const IkTree *tree, int bone);

// The goal whose pole counts, or NULL. Blender ignores poles unless exactly one goal is a position.
const IkGoal *ik_goal_with_pole(const IkTree *tree);

#endif
