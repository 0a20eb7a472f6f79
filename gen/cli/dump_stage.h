// `rigc gen --dump STAGE`.
#ifndef CLI_DUMP_STAGE_H
#define CLI_DUMP_STAGE_H

#include "cli/command.h"
#include "emit/emit.h"

// Takes each map through that stage, and prints what it leaves.
Status dump_maps(const Arguments *arguments, const EmitOptions *options);

#endif
