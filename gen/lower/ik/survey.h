// Samples of a comparison over the controls' ranges, and the search for those in which it fails.
#ifndef LOWER_IK_SURVEY_H
#define LOWER_IK_SURVEY_H

#include "lower/ik/comparison.h"

// In tolerances: the error up to which two poses agree, which leaves room for float and for Blender's
// rounding; and the error from which the iteration has found another solution, and not merely stopped short.
#define AGREEMENT 0.9
#define ANOTHER_SOLUTION 10.0

typedef struct {
    double *shares; // of each control's range
    Outcome outcome;
    bool is_fault;
} Sample;

typedef struct {
    const Rig *rig;
    Arena *arena;
    Comparison *comparison;
    const size_t *controls;
    size_t control_count;
    double *values; // of those controls
    double fit[IK_FIT_SIZE];
    double beyond; // the share of its range by which a control may pass each end
    uint64_t dice;
    Sample *samples;
    size_t sample_count, drawn_count; // the drawn ones come first, and are spread evenly
} Survey;

// With no samples, and a fit that does nothing. It reaches as far beyond the ranges as test poses do.
Survey survey_new(const Program *trial, size_t chain, Arena *arena);

// Compares one pose with another fit, and keeps no sample.
Outcome survey_try(Survey *survey, const double *shares, const double *fit);

// False if nearly all the drawn samples are faults.
bool survey_has_hope(const Survey *survey);

// Draws samples afresh, with the survey's fit. Stops, and returns false, if the first few leave no hope.
bool survey_draw(Survey *survey);

// Adds the samples on the way to the peaks of the error and of each risk, as far as the fit's guard passes
// them. A fault too small to be drawn lies there.
void survey_climb(Survey *survey);

bool guard_passes(const double *fit, const Sample *sample);

// The share of the drawn samples that are sound, and that this fit's guard passes.
double survey_share_passed(const Survey *survey, const double *fit);

bool survey_is_in_range(const Survey *survey, const double *shares);

// The worst within the controls' ranges, or else the worst beyond them. NULL if there is none.
const Sample *survey_worst_fault(const Survey *survey);

// "at", and the controls' values as `rigc eval` takes them.
const char *survey_place(Survey *survey, const double *shares, Arena *arena);

#endif
