#include "lower/ik/comparison.h"

#include <math.h>

#include "ir/slice.h"
#include "rigc_affine.h"
#include "rigc_verdict.h"

// What the slice computes: these, and then a row for each bone.
enum { RISKS, ERRAND = RISKS + IK_RISK_COUNT, CANNOT_CLOSE = ERRAND + 3, FIRST_ROW };

struct Comparison {
    const Program *trial;
    size_t chain;
    IrSlice slice;
    IrValue *outputs;
    size_t *bones, *controls;
    size_t bone_count, control_count, row_size;
    double *inputs, *exact, *iterated; // the last two are the slice's values
};

static void gather_outputs(Comparison *c, size_t *count, Arena *arena) {
    const Program *trial = c->trial;
    const IkChain *chain = &trial->chains[c->chain];
    for (int risk = 0; risk < IK_RISK_COUNT; risk++)
        ARENA_PUSH(arena, c->outputs, *count, chain->risks[risk]);
    for (int i = 0; i < 3; i++)
        ARENA_PUSH(arena, c->outputs, *count, chain->errand[i]);
    ARENA_PUSH(arena, c->outputs, *count, chain->cannot_close);

    const bool *is_moved = ir_readers_of(trial->ir, ik_input_of_fit(trial->rig, c->chain, IK_BOUNDS), arena);
    for (size_t bone = 0; bone < trial->rig->bone_count; bone++) {
        const IrValue *row = (trial->matrices ? trial->matrices : trial->rigids) + bone * c->row_size;
        bool moves = false;
        for (size_t i = 0; i < c->row_size; i++)
            moves |= is_moved[row[i]];
        if (!moves) continue;
        ARENA_PUSH(arena, c->bones, c->bone_count, bone);
        for (size_t i = 0; i < c->row_size; i++)
            ARENA_PUSH(arena, c->outputs, *count, row[i]);
    }
}

Comparison *comparison_new(const Program *trial, size_t chain, Arena *arena) {
    Comparison *c = ARENA_NEW(arena, Comparison, 1);
    *c = (Comparison){trial, chain, .row_size = trial->matrices ? MATRIX_SIZE : RIGID_SIZE};
    size_t output_count = 0;
    gather_outputs(c, &output_count, arena);
    c->slice = ir_slice_all(trial->ir, c->outputs, output_count, arena);
    for (size_t i = 0; i < c->slice.input_count; i++)
        if (c->slice.inputs[i] < trial->rig->control_count)
            ARENA_PUSH(arena, c->controls, c->control_count, c->slice.inputs[i]);
    c->inputs = ARENA_NEW(arena, double, c->slice.input_count);
    c->exact = ARENA_NEW(arena, double, ir_size(c->slice.ir));
    c->iterated = ARENA_NEW(arena, double, ir_size(c->slice.ir));
    return c;
}

const size_t *comparison_controls(const Comparison *comparison, size_t *count) {
    *count = comparison->control_count;
    return comparison->controls;
}

size_t comparison_size(const Comparison *comparison) {
    return ir_size(comparison->slice.ir);
}

// With no `fit` the chain iterates, and so do those before it, as in Blender: their errors add to its own.
// Later chains are exact both ways, until their turn.
static double fit_input(const Comparison *c, size_t input, const double *fit) {
    size_t position = input - c->trial->rig->control_count;
    size_t chain = position / IK_FIT_SIZE, number = position % IK_FIT_SIZE;
    if (!fit && chain <= c->chain) return 0;
    if (chain < c->chain) return c->trial->chains[chain].choice.fit[number];
    if (number < IK_BOUNDS + IK_RISK_COUNT) return INFINITY;
    return chain == c->chain ? fit[number] : 0;
}

static void evaluate(Comparison *c, const double *controls, const double *fit, double *values) {
    for (size_t i = 0; i < c->slice.input_count; i++) {
        size_t input = c->slice.inputs[i];
        c->inputs[i] = input < c->trial->rig->control_count ? *controls++ : fit_input(c, input, fit);
    }
    ir_evaluate(c->slice.ir, c->inputs, values);
}

static rig_affine deformation_of(const Comparison *c, size_t row, const double *values) {
    double n[MATRIX_SIZE] = {0};
    for (size_t i = 0; i < c->row_size; i++)
        n[i] = values[c->outputs[FIRST_ROW + row * c->row_size + i]];
    rig_affine deformation;
    if (c->row_size == MATRIX_SIZE)
        rig_affine_load(&deformation, n);
    else
        rig_affine_set(&deformation, rig_quat_make(n[0], n[1], n[2], n[3]), rig_vec3_make(n[4], n[5], n[6]));
    return deformation;
}

static double squared_gap(rig_vec3 a, rig_vec3 b) {
    return rig_vec3_dot(rig_vec3_sub(a, b), rig_vec3_sub(a, b));
}

static double bone_error(const Bone *bone, double ik_reach, const rig_affine *a, const rig_affine *b) {
    const double *origin = bone->rest.origin, *y = bone->rest.axis[1];
    rig_vec3 head = rig_vec3_make(origin[0], origin[1], origin[2]);
    rig_vec3 tail = rig_vec3_add(head, rig_vec3_scale(rig_vec3_make(y[0], y[1], y[2]), bone->length));
    double at_head = squared_gap(rig_affine_apply(a, head), rig_affine_apply(b, head));
    double at_tail = squared_gap(rig_affine_apply(a, tail), rig_affine_apply(b, tail));

    // a small turn moves three square axes by the root of 2 times its angle, in all
    double axes = squared_gap(a->x, b->x) + squared_gap(a->y, b->y) + squared_gap(a->z, b->z);
    return rig_verdict_excess((rig_deviation){sqrt(fmax(at_head, at_tail)), sqrt(axes / 2)}, ik_reach, 0);
}

static double worst_error(const Comparison *c) {
    double worst = 0;
    for (size_t row = 0; row < c->bone_count; row++) {
        size_t bone = c->bones[row];
        rig_affine exact = deformation_of(c, row, c->exact), iterated = deformation_of(c, row, c->iterated);
        worst = fmax(worst, bone_error(&c->trial->rig->bones[bone], c->trial->bones[bone].ik_reach, &exact,
                                       &iterated));
    }
    return worst;
}

Outcome comparison_run(Comparison *comparison, const double *controls, const double *fit) {
    evaluate(comparison, controls, fit, comparison->exact);
    evaluate(comparison, controls, NULL, comparison->iterated);
    Outcome outcome = {.error = worst_error(comparison)};
    for (int risk = 0; risk < IK_RISK_COUNT; risk++)
        outcome.risks[risk] = comparison->exact[comparison->outputs[RISKS + risk]];
    for (int i = 0; i < 3; i++)
        outcome.errand[i] = comparison->exact[comparison->outputs[ERRAND + i]];
    outcome.exact_closes = comparison->exact[comparison->outputs[CANNOT_CLOSE]] == 0;
    outcome.iteration_closes = comparison->iterated[comparison->outputs[CANNOT_CLOSE]] == 0;
    return outcome;
}

double comparison_drift(Comparison *comparison, const double *controls) {
    evaluate(comparison, controls, NULL, comparison->exact);
    return worst_error(comparison);
}
