#include "lower/ik/probe.h"

#include <math.h>

#include "ir/slice.h"

enum { PROBES = 8 };

// Radians: about the noise in Blender's rest frames.
static const double STILL = 2e-6;

static const double *values_at(const Rig *rig, IrSlice slice, int probe, Arena *arena) {
    double *inputs = ARENA_NEW(arena, double, slice.input_count);
    double *values = ARENA_NEW(arena, double, ir_size(slice.ir));
    for (size_t i = 0; i < slice.input_count; i++) {
        size_t index = slice.inputs[i];
        double share = fmod(probe * sqrt(2.1 + (double)index), 1);
        const Control *control = index < rig->control_count ? &rig->controls[index] : NULL;

        // the other inputs are the bounds of a trial's guards, and 0 leaves those chains to iterate
        inputs[i] = control ? control->min + share * (control->max - control->min) : 0;
    }
    ir_evaluate(slice.ir, inputs, values);
    return values;
}

bool ik_can_hold(const Lowering *lowering, IrValue condition) {
    if (condition == IR_FALSE || condition == IR_TRUE) return condition == IR_TRUE;
    Arena arena = {0};
    IrSlice slice = ir_slice(lowering->ir, condition, &arena);
    bool holds = false;
    for (int probe = 1; probe <= PROBES && !holds; probe++)
        holds = values_at(lowering->rig, slice, probe, &arena)[slice.value] != 0;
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

Vec3 ik_fixed_if_still(const Lowering *lowering, Vec3 direction) {
    Arena arena = {0};
    Vec3 in_slice = direction;
    IrSlice slice = ir_slice_all(lowering->ir, in_slice.e, 3, &arena);
    const double *values = values_at(lowering->rig, slice, 1, &arena);
    const double numbers[3] = {values[in_slice.e[0]], values[in_slice.e[1]], values[in_slice.e[2]]};
    arena_free(&arena);
    Vec3 fixed = vec_const(lowering->ir, numbers);
    return ik_stays_short(lowering, vec_sub(lowering->ir, direction, fixed), STILL) ? fixed : direction;
}
