// IK: what each chain is asked to reach, and its solution, exact or iterated. docs/ik.md gives the rules.
#ifndef LOWER_IK_SOLVE_H
#define LOWER_IK_SOLVE_H

#include "lower/ik/links.h"

// Runs the task that solves a group: sets the result's links and reach.
void ik_solve_group(Lowering *lowering, const IkGroup *group, TaskResult *result);

// False outside IK groups, and for the locked bones at the top of one, which may carry its targets.
bool ik_may_move(Lowering *lowering, int bone);

#endif
