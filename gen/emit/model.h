// x.model.c: status, derivatives and solving.
#ifndef EMIT_MODEL_H
#define EMIT_MODEL_H

#include "emit/plan.h"

// Adds its functions to the plan, polished.
void plan_model(Plan *plan, bool batches_jacobian, Arena *arena);

// Their part of x.h.
void declare_model(Text *header, const Plan *plan);

// All of the file but its banner.
void emit_model(Text *source, const Plan *plan);

#endif
