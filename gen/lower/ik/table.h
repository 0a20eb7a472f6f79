// What is fixed about a tree: the table that the runtime reads, and the solver that suits it.
#ifndef LOWER_IK_TABLE_H
#define LOWER_IK_TABLE_H

#include "lower/ik/groups.h"
#include "lower/lowering.h"

// Sets the call's solver and table. False, with a refusal, if no solver can take the tree.
bool ik_prepare_call(Lowering *lowering, const IkTree *tree, IrCall *call);

// How many of the tree's constraints have this flag among their settings on.
size_t ik_count_goals_with(const IkTree *tree, int flag);

// The operations of one step of the iteration, roughly.
size_t ik_step_operations(const Rig *rig, const IkTree *tree);

size_t ik_most_steps(const IkTree *tree);

typedef struct {
    bool applies;
    double low, high; // radians from rest
} AngleLimit;

AngleLimit ik_limit_of(const IkJoint *joint, int axis);
int ik_lock_count(const IkJoint *joint);
bool ik_stretches(const Rig *rig, const IkTree *tree, int bone);

// The goal whose pole counts, or NULL. Blender ignores poles unless exactly one goal is a position.
const IkGoal *ik_goal_with_pole(const IkTree *tree);

#endif
