// The self-test without a C compiler: the runtime's own comparison, on the tables that would be emitted
// and on poses computed from the IR.
#ifndef ANALYSIS_SELF_CHECK_H
#define ANALYSIS_SELF_CHECK_H

#include "lower/program.h"
#include "support/text.h"

typedef struct {
    bool passes;
    int worst_bone; // meaningful if it fails and has poses
} CheckResult;

// Adds this rig's lines of the self-test, each with its newline.
CheckResult check_program(const Program *program, Text *lines, Arena *arena);

#endif
