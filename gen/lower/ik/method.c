#include "lower/ik/method.h"

#include <math.h>

#include "ir/slice.h"
#include "lower/ik/comparison.h"
#include "lower/ik/groups.h"

const IkChoice IK_UNSOLVED = {.reason = "there is no formula for its free joints and its goal"};

// What the trial chose. In the trial itself, every chain is guarded. There is no copy of iTaSC's iteration to
// try a formula against, or to fall back on.
IkChoice ik_choice_for(const Lowering *lowering, const Constraint *constraint) {
    if (ik_uses_itasc(constraint)) return (IkChoice){.method = IK_EXACT};
    const Program *trial = lowering->ik_trial;
    for (size_t i = 0; trial && i < trial->chain_count; i++)
        if (trial->chains[i].constraint == constraint) return trial->chains[i].choice;
    return trial ? IK_UNSOLVED : (IkChoice){.method = IK_GUARDED};
}

void ik_put_fit(const Lowering *lowering, const IkChoice *choice, IrValue *fit) {
    for (size_t i = 0; i < IK_FIT_SIZE; i++) {
        size_t input = ik_input_of_fit(lowering->rig, lowering->program->chain_count, i);
        fit[i] = lowering->ik_trial ? ir_const(lowering->ir, choice->fit[i]) : ir_input(lowering->ir, input);
    }
    fit[IK_LEAST_BEND] = ir_clamp(lowering->ir, fit[IK_LEAST_BEND], 0, 1);
}

// Whether a control that reaches the chain has left its range.
static IrValue is_beyond_ranges(const Lowering *lowering, const IkChain *chain) {
    Ir *ir = lowering->ir;
    Arena arena = {0};
    IrValue measures[] = {chain->risks[IK_RISK_TRAVEL], chain->risks[IK_RISK_MISS]}, any = IR_FALSE;
    IrSlice slice = ir_slice_all(ir, measures, COUNT_OF(measures), &arena);
    FOR_EACH (const size_t, index, slice.inputs, slice.input_count) {
        const Control *control = &lowering->rig->controls[*index];
        IrValue value = ir_input(ir, *index);
        any = ir_or(ir, any, ir_less(ir, value, ir_const(ir, control->min)));
        any = ir_or(ir, any, ir_less(ir, ir_const(ir, control->max), value));
    }
    arena_free(&arena);
    return any;
}

IrValue ik_must_iterate(const Lowering *lowering, const IkChain *chain, const IrValue *fit) {
    Ir *ir = lowering->ir;
    if (chain->choice.method != IK_GUARDED) return chain->choice.method == IK_EXACT ? IR_FALSE : IR_TRUE;
    IrValue any = IR_FALSE;
    for (int risk = 0; risk < IK_RISK_COUNT; risk++)
        if (!isinf(chain->choice.fit[IK_BOUNDS + risk]))
            any = ir_or(ir, any, ir_less(ir, fit[IK_BOUNDS + risk], chain->risks[risk]));
    return chain->choice.is_exact_in_range ? ir_and(ir, any, is_beyond_ranges(lowering, chain)) : any;
}
