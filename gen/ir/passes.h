// The passes that rewrite a finished graph. Each replaces the roots, and leaves the old nodes unused.
#ifndef IR_PASSES_H
#define IR_PASSES_H

#include "ir/ir.h"

// Each new root is equal to the old but for rounding, and costs no more.
void ir_polish(Ir *ir, IrValue *roots, size_t root_count);

// Each new root has the same bits, and its sines and cosines are computed four at a time.
void ir_bundle_angles(Ir *ir, IrValue *roots, size_t root_count);

// Each new root has the same bits while every input is within its range in `box`, but for the sign of a zero.
void ir_prune(Ir *ir, const IrRange *box, IrValue *roots, size_t root_count);

#endif
