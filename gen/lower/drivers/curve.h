// Blender's F-curves.
#ifndef LOWER_DRIVERS_CURVE_H
#define LOWER_DRIVERS_CURVE_H

#include "ir/ir.h"
#include "map/rig.h"

// The curve's value at x. Polynomials, waves and straight lines are inlined; the rest call the runtime.
IrValue lower_curve(Ir *ir, const Curve *curve, IrValue x);

// The flat table that rig_curve_value reads.
typedef struct {
    double *numbers;
    size_t count;
} CurveTable;
CurveTable curve_table(const Curve *curve, Arena *arena);

#endif
