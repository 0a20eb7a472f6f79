// Why Blender ended without the exporter's result: it is missing, hangs, crashed or is too old, or the
// file is no .blend.
#ifndef CLI_BLENDER_FAILURE_H
#define CLI_BLENDER_FAILURE_H

#include "host/process.h"

// The file of `diag` is the .blend.
void explain_blender_failure(const Process *blender, Diag *diag);

#endif
