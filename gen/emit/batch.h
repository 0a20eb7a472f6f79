// What surrounds the functions that pose many instances: their header, entry points and layout.
#ifndef EMIT_BATCH_H
#define EMIT_BATCH_H

#include "emit/plan.h"

// All of x.batch.h and x.batch.c but their banners.
void emit_batch(Text *header, Text *source, const Plan *plan);

#endif
