// The runtime's tables for a program, in memory. The emitter prints them, and the check runs on them.
// tables.c is compiled in both precisions.
#ifndef ANALYSIS_TABLES_H
#define ANALYSIS_TABLES_H

#include "analysis/expected.h"
#include "rigc_poses.h"

#define build_def RIG_LINK_NAME(build_def)
#define build_poses RIG_LINK_NAME(build_poses)

// The name, controls, bones, sockets, pins and sequences; no functions.
const rig_def *build_def(const Program *program, Arena *arena);

// These poses, all of the map's own checks, and the sequences' samples: fewer if the poses are fewer.
const rig_poses *build_poses(const Program *program, PoseList list, Arena *arena);

#endif
