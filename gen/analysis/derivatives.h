// The derivatives that a rig offers, as values of its graph. They are not polished.
#ifndef ANALYSIS_DERIVATIVES_H
#define ANALYSIS_DERIVATIVES_H

#include "lower/faults.h"

enum { TWIST_SIZE = 6 };

typedef struct {
    IrValue *values;
    Faults faults;
} Derivatives;

// A row an output, a column a control. `suffixes` name each control's derivatives, and may be NULL.
Derivatives derive_jacobian(const Program *program, const char *const *suffixes, Arena *arena);

// For each bone, its head's velocity and then its angular one. The rate of control i is input
// control_count + i.
Derivatives derive_twists(const Program *program, Arena *arena);

#endif
