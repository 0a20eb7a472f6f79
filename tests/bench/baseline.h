// What an engine would do without a compiler: interpret the map, in double, with libm. It knows drivers on
// location and Euler channels, Copy Location and Damped Track. Rest frames are folded into each channel's
// axis when the rig is loaded, and a bone that nothing moves copies its parent.
#ifndef BENCH_BASELINE_H
#define BENCH_BASELINE_H

#include "rigid.h"

typedef struct Baseline Baseline;

// NULL if the rig needs something else.
Baseline *baseline_new(const Rig *rig, Arena *arena);

// Writes one deformation for each bone.
void baseline_evaluate(const Baseline *baseline, const double *controls, Rigid *deform);

#endif
