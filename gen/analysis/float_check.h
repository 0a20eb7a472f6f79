// Whether a rig holds its tolerances in single precision.
#ifndef ANALYSIS_FLOAT_CHECK_H
#define ANALYSIS_FLOAT_CHECK_H

#include "analysis/self_check.h"

// Runs the self-test as the float C would. Float fails in narrow places, which a map's few poses can miss, so
// it then compares float with double at more controls within their ranges. NULL if all holds.
const CheckResult *find_float_fault(const Program *program, Arena *arena);

// What the C compiler is to say in float. NULL without a fault.
const char *float_refusal(const Rig *rig, const CheckResult *fault, Arena *arena);

#endif
