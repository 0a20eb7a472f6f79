// Scheduled functions as C, for one instance or for a vector of them.
#ifndef EMIT_WRITER_H
#define EMIT_WRITER_H

#include "emit/plan.h"

// The #include lines for the solvers that they call, and then the plan's functions of that file.
void write_functions(Text *out, const Plan *plan, FunctionFile file);

#endif
