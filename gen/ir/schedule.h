// The order of statements, and their division into functions that a C compiler handles in linear time.
#ifndef IR_SCHEDULE_H
#define IR_SCHEDULE_H

#include "ir/node.h"

// Outputs that are stored together, such as the seven numbers of a bone.
typedef struct {
    size_t scope;
    size_t first, count;
} IrGroup;

typedef struct {
    IrValue *values;
    IrGroup *groups;
    size_t value_count, group_count;
} IrOutputs;

typedef enum {
    ORDER_BY_SCOPE,  // each output directly after what it needs: the fewest live values
    ORDER_IN_ROUNDS, // every scope a few cycles further at a time, so that a wide processor overlaps them
} IrOrder;

typedef struct {
    bool is_output;
    uint32_t index; // the value to define, or the group to store
    uint32_t chunk, round;
    uint32_t scope; // that it is written under
    int carry_slot; // where a later chunk finds the value, or -1
} IrStep;

typedef struct {
    IrOrder order;
    IrStep *steps; // by chunk, and in a chunk by round
    size_t step_count, chunk_count, carry_count;
} IrSchedule;

IrSchedule ir_schedule(const Ir *ir, const IrOutputs *outputs, IrOrder order, Arena *arena);

// By value, the step that defines it. A value with NULL is written out where it is used.
const IrStep *const *ir_defining_steps(const Ir *ir, const IrSchedule *schedule, Arena *arena);

// The operands of the value that a step defines, or the values that it stores.
const IrValue *ir_step_reads(const Ir *ir, const IrOutputs *outputs, const IrStep *step, size_t *count);

#endif
