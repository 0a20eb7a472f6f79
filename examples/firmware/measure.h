#ifndef MEASURE_H
#define MEASURE_H

#include "rigc.h"

/* Runs a rig's self-test, and prints what a pose costs in instructions, flash and stack. True if it passes.
 * The rig may have up to 128 bones. */
bool test_and_measure(const rig_poses *poses);

#endif
