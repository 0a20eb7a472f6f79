// Finds the pins that constraints hold bones on, for the runtime's pin error.
#ifndef ANALYSIS_PINS_H
#define ANALYSIS_PINS_H

#include "lower/program.h"
#include "rigc_def.h"

// Sets def->pins to those that hold exactly in every pose.
void find_pins(rig_def *def, const Program *program, Arena *arena);

#endif
