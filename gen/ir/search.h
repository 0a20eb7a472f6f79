// The least value that a slice takes over a box of inputs: sampling finds one that occurs, and intervals
// over ever smaller boxes prove that there is none much less. The same question gets the same answer.
#ifndef IR_SEARCH_H
#define IR_SEARCH_H

#include "ir/slice.h"

typedef struct {
    double low, high;
    bool whole; // it takes whole numbers only
} IrSpan;

typedef struct {
    const IrSlice *slice;
    const IrSpan *box; // one for each of the slice's inputs
    double sign;       // -1 negates the value, and so finds the greatest
    double tolerance;  // the proof may stop this far below the least value found
    double enough;     // or once the value is known to stay above this
    size_t effort;     // roughly how many operations to spend
} IrSearch;

typedef struct {
    double found; // the signed value at `inputs`; infinite if no sample was a number
    double *inputs;
    double bound; // the signed value is nowhere less
} IrLeast;

IrLeast ir_search_least(IrSearch search, Arena *arena);

#endif
