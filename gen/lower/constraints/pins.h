// The pins that constraints hold bones on, for the runtime's pin error.
#ifndef LOWER_CONSTRAINTS_PINS_H
#define LOWER_CONSTRAINTS_PINS_H

#include "lower/lowering.h"

// Needs the program's facts about its bones.
void record_pins(Lowering *lowering);

#endif
