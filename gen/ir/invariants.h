// What holds between the stages, whatever the rig. A breach is a fault in the compiler.
#ifndef IR_INVARIANTS_H
#define IR_INVARIANTS_H

#include "ir/schedule.h"

// Each returns the first rule that is broken, or NULL.
const char *ir_broken_invariant(const Ir *ir);
const char *ir_broken_schedule(const Ir *ir, const IrOutputs *outputs, const IrSchedule *schedule);

// Whether all are values of the graph, and none is a condition or a call.
bool ir_are_numbers(const Ir *ir, const IrValue *values, size_t count);

#endif
