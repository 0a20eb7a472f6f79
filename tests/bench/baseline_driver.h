// The baseline's drivers: stack programs, with a fast path for gain * clamp(control) + offset.
#ifndef BENCH_BASELINE_DRIVER_H
#define BENCH_BASELINE_DRIVER_H

#include "map/rig.h"

typedef struct {
    int control; // NO_INDEX for a constant, which is the offset
    double gain, low, high, offset;
} Linear;

typedef struct {
    Linear linear; // used when there are no steps
    struct Step *steps;
    size_t step_count;
} Driver;

// False if the value needs more than arithmetic on controls.
bool driver_compile(Driver *driver, const Value *value, Arena *arena);

double driver_run(const Driver *driver, const double *controls);

#endif
