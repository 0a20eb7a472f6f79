// Two habits of Blender's iteration that an exact solution can share. Each function looks for its habit among
// a survey's faults, and sets its numbers in the survey's fit; only a new survey shows whether they hold.
#ifndef LOWER_IK_HABITS_H
#define LOWER_IK_HABITS_H

#include "lower/ik/survey.h"

// After a wide swing, it ends on the other branch. Returns the controls' shares at one such jump, or NULL.
const double *fit_jump(Survey *survey);

// Its steps shrink as a chain straightens or folds, so it stops with a slight bend. False if that explains no
// fault.
bool fit_least_bend(Survey *survey);

#endif
