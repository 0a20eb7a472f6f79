// The order of statements, and their division into functions that a C compiler handles in linear time.
#ifndef IR_SCHEDULE_H
#define IR_SCHEDULE_H

#include "ir/node.h"

// Outputs are written in groups, such as the seven numbers of a bone.
typedef struct {
    const IrValue *values; // group_size for each group
    size_t group_count, group_size;
} IrOutputs;

typedef enum {
    ORDER_BY_OUTPUT,  // each output directly after what it needs: the fewest live values
    ORDER_BY_LATENCY, // independent chains interleaved, so that a wide processor overlaps them
} IrOrder;

typedef struct {
    bool is_output;
    uint32_t index; // the value to define, or the group to write
} IrStep;

typedef struct {
    IrStep *steps;
    size_t step_count;
} IrPart;

typedef struct {
    bool is_statement; // otherwise it is written out where it is used
    uint32_t part;
    int carry_slot; // where a later part finds it, or -1
} IrPlacement;

typedef struct {
    IrPart *parts;
    size_t part_count, carry_count;
    IrPlacement *placements; // by value
} IrSchedule;

IrSchedule ir_schedule(const Ir *ir, IrOutputs outputs, IrOrder order, Arena *arena);

#endif
