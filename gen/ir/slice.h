// The part of a graph that one value comes from, as a small graph of its own.
#ifndef IR_SLICE_H
#define IR_SLICE_H

#include "ir/ir.h"

typedef struct {
    const Ir *ir; // for evaluating only; it lives in the arena, and shares the tables of the whole
    IrValue value;
    size_t *inputs; // for each of its inputs, the index in the whole graph
    size_t input_count;
} IrSlice;

IrSlice ir_slice(const Ir *ir, IrValue value, Arena *arena);

// The part that several values come from. Replaces each by its number in the slice; `value` is the first.
IrSlice ir_slice_all(const Ir *ir, IrValue *values, size_t count, Arena *arena);

// For each value, whether it is computed from this input.
const bool *ir_readers_of(const Ir *ir, size_t input, Arena *arena);

#endif
