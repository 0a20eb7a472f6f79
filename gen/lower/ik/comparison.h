// Poses all that one chain of a trial program moves, both ways, and measures the difference.
#ifndef LOWER_IK_COMPARISON_H
#define LOWER_IK_COMPARISON_H

#include "lower/program.h"

// The inputs of a trial program are the controls, and then each chain's fit.
static inline size_t ik_input_of_fit(const Rig *rig, size_t chain, size_t number) {
    return rig->control_count + chain * IK_FIT_SIZE + number;
}

typedef struct Comparison Comparison;

typedef struct {
    double error; // the worst bone's, in the self-test's tolerances
    double risks[IK_RISK_COUNT], errand[3];
    bool exact_closes, iteration_closes;
} Outcome;

// The chains before this one must have their choices.
Comparison *comparison_new(const Program *trial, size_t chain, Arena *arena);

// The controls that matter, by their index in the rig.
const size_t *comparison_controls(const Comparison *comparison, size_t *count);

// The operations of one run, without the iteration's.
size_t comparison_size(const Comparison *comparison);

// `controls` has one for each of those. The fit's guard is left open.
Outcome comparison_run(Comparison *comparison, const double *controls, const double *fit);

// How far the iteration's pose is from that of the last run at other controls, in the same tolerances.
double comparison_drift(Comparison *comparison, const double *controls);

#endif
