// The self-test without a C compiler: the runtime's own comparison, on the tables that would be emitted
// and on poses computed from the IR.
#ifndef EMIT_CHECK_H
#define EMIT_CHECK_H

#include "lower/lower.h"
#include "support/text.h"

// Adds this rig's lines of the self-test, each with its newline. True if it passes.
bool check_program(const Program *program, Text *lines, Arena *arena);

#endif
