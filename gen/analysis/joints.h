// Which bones an engine's skeleton must have for the machine to move as it does in Blender.
#ifndef ANALYSIS_JOINTS_H
#define ANALYSIS_JOINTS_H

#include "lower/program.h"

// One for each bone.
const bool *find_needed_joints(const Program *program, Arena *arena);

#endif
