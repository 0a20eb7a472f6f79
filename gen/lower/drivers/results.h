// Marks where each driver's result ends up, so that generated code can show the driver there.
#ifndef LOWER_DRIVERS_RESULTS_H
#define LOWER_DRIVERS_RESULTS_H

#include "lower/program.h"

// Names the values, and notes on each the index of its driver. Needs the program's outputs.
void mark_driver_results(const Program *program, Arena *arena);

#endif
