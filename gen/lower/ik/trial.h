// Chooses each chain's method, from the rig alone. The exact solution is tried against the iteration, which
// follows Blender's step by step, over the controls' ranges.
//
// That needs a trial program, in which every chain that has an exact solution is guarded, and the numbers of
// its fit are inputs.
#ifndef LOWER_IK_TRIAL_H
#define LOWER_IK_TRIAL_H

#include "lower/program.h"

// Sets the choice of each of the trial's chains that has a form.
void ik_choose_methods(Program *trial, Arena *arena);

#endif
