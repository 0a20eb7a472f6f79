// The runtime's tables for a program, in memory. The emitter prints them, and the check runs on them.
#ifndef ANALYSIS_TABLES_H
#define ANALYSIS_TABLES_H

#include "lower/program.h"
#include "rigc_selftest.h"

// The name, controls, bones, sockets and pins; no functions.
const rig_def *build_def(const Program *program, Arena *arena);

const rig_poses *build_poses(const Rig *rig, const rig_def *def, Arena *arena);

#endif
