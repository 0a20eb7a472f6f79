#include "lower/ik/probe.h"

#include <math.h>

#include "ir/slice.h"

enum { PROBES = 8 };

bool ik_can_hold(const Lowering *lowering, IrValue condition) {
    if (condition == IR_FALSE || condition == IR_TRUE) return condition == IR_TRUE;
    const Rig *rig = lowering->rig;
    Arena arena = {0};
    IrSlice slice = ir_slice(lowering->ir, condition, &arena);
    double *inputs = ARENA_NEW(&arena, double, slice.input_count);
    double *values = ARENA_NEW(&arena, double, ir_size(slice.ir));
    bool holds = false;
    for (int probe = 1; probe <= PROBES && !holds; probe++) {
        for (size_t i = 0; i < slice.input_count; i++) {
            size_t index = slice.inputs[i];
            double share = fmod(probe * sqrt(2.1 + (double)index), 1);
            const Control *control = index < rig->control_count ? &rig->controls[index] : NULL;

            // the other inputs are the bounds of a trial's guards, and 0 leaves those chains to iterate
            inputs[i] = control ? control->min + share * (control->max - control->min) : 0;
        }
        ir_evaluate(slice.ir, inputs, values);
        holds = values[slice.value] != 0;
    }
    arena_free(&arena);
    return holds;
}

bool ik_stays_small(const Lowering *lowering, IrValue value, double bound) {
    Ir *ir = lowering->ir;
    IrValue size = ir_abs(ir, value);
    return !ik_can_hold(lowering, ir_less(ir, ir_const(ir, bound), size));
}

bool ik_stays_short(const Lowering *lowering, Vec3 vector, double bound) {
    return ik_stays_small(lowering, vec_dot(lowering->ir, vector, vector), bound * bound);
}
