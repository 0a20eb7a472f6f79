// What the self-test expects of the outputs. readings.c is compiled in both precisions.
#ifndef ANALYSIS_READINGS_H
#define ANALYSIS_READINGS_H

#include "analysis/expected.h"
#include "rigc_poses.h"

#define add_readings RIG_LINK_NAME(add_readings)

// Adds those of `list`, pose by pose, and then one for each of the map's checks of an output.
// `poses` has its controls already.
void add_readings(rig_poses *poses, const Program *program, PoseList list, Arena *arena);

#endif
