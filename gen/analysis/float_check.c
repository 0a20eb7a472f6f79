#include "analysis/float_check.h"

#include <float.h>
#include <math.h>
#include <string.h>

#include "support/name_table.h"
#include "support/rigid.h"

// A huge rig gets fewer probes, so that they take about a second at most.
enum { MOST_PROBES = 200, PROBE_BUDGET_NODES = 20000000, PROBE_BUDGET_NUMBERS = 2000000 };

// A probe counts only if moving the controls by a few steps of a float moves no deformation by this much, in
// metres and roughly in radians. Elsewhere the rig is at a step or a flip, or its controls are too coarse.
static const double NUDGE = 4 * FLT_EPSILON, STEADY = 5e-5;

// In 0..1, and the same for a control whatever else the rig has. The mixing is SplitMix64's.
static double scatter(const char *control, size_t probe) {
    uint64_t bits = names_hash(control) + (probe + 1) * 0x9e3779b97f4a7c15U;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
    return (double)(bits >> 11) * 0x1p-53;
}

// One that float can hold, so that both precisions start from the same number.
static double probe_value(const Control *control, size_t probe) {
    double along = scatter(control->name, probe);
    double value = control->min * (1 - along) + control->max * along;
    return (float)(control->type == CONTROL_FLOAT ? value : floor(value + 0.5));
}

static void pose_in_double(const Program *program, const double *controls, double *values, double *deforms) {
    ir_evaluate(program->ir, controls, values);
    for (size_t bone = 0; bone < program->rig->bone_count; bone++) {
        double rigid[RIGID_SIZE], *matrix = deforms + bone * MATRIX_SIZE;
        for (size_t i = 0; i < RIGID_SIZE; i++)
            rigid[i] = values[program->rigids[bone * RIGID_SIZE + i]];
        rigid_to_matrix(rigid, matrix);
        for (size_t i = 0; i < MATRIX_SIZE && program->matrices; i++)
            matrix[i] = values[program->matrices[bone * MATRIX_SIZE + i]];
    }
}

static bool are_close(const double *a, const double *b, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!(fabs(a[i] - b[i]) < STEADY)) return false;
    return true;
}

// The outputs among `values`, with NaN for one that IK moves or that differs among `nudged`.
static const double *steady_outputs(const Program *program, const double *values, const double *nudged,
                                    Arena *arena) {
    double *outputs = ARENA_NEW(arena, double, program->rig->output_count);
    for (size_t i = 0; i < program->rig->output_count; i++) {
        double value = values[program->outputs[i]];
        bool is_steady = fabs(nudged[program->outputs[i]] - value) < fmax(STEADY, 2 * NUDGE * fabs(value));
        outputs[i] = is_steady && program->output_ik_reaches[i] == 0 ? value : NAN;
    }
    return outputs;
}

static PoseList probes_of(const Program *program, Arena *arena) {
    const Rig *rig = program->rig;
    size_t tries = MOST_PROBES, count = 0, size = rig->bone_count * MATRIX_SIZE;
    while (tries > 1 && (tries * ir_size(program->ir) > PROBE_BUDGET_NODES ||
                         tries * (size + rig->output_count) > PROBE_BUDGET_NUMBERS))
        tries /= 2;
    TestPose *poses = ARENA_NEW(arena, TestPose, tries);
    Arena scratch = {0};
    double *values = ARENA_NEW(&scratch, double, ir_size(program->ir));
    double *nudged_values = ARENA_NEW(&scratch, double, ir_size(program->ir));
    double *nudged = ARENA_NEW(arena, double, rig->control_count),
           *nudged_deforms = ARENA_NEW(arena, double, size);
    for (size_t probe = 0; probe < tries; probe++) {
        double *controls = ARENA_NEW(arena, double, rig->control_count),
               *deforms = ARENA_NEW(arena, double, size);
        for (size_t i = 0; i < rig->control_count; i++) {
            controls[i] = probe_value(&rig->controls[i], probe);
            nudged[i] = controls[i] * (rig->controls[i].type == CONTROL_FLOAT ? 1 + NUDGE : 1);
        }
        pose_in_double(program, controls, values, deforms);
        pose_in_double(program, nudged, nudged_values, nudged_deforms);
        if (are_close(deforms, nudged_deforms, size))
            poses[count++] = (TestPose){.controls = controls,
                                        .deforms = deforms,
                                        .outputs = steady_outputs(program, values, nudged_values, arena)};
    }
    arena_free(&scratch);
    return (PoseList){poses, count};
}

// A copy of a set of outputs, in which the bones that IK moves have the row `still`.
static IrValue *with_ik_still(const Program *program, const IrValue *outputs, const IrValue *still,
                              size_t row_size, Arena *arena) {
    if (!outputs) return NULL;
    IrValue *copy = ARENA_NEW(arena, IrValue, (program->rig->bone_count * row_size));
    for (size_t bone = 0; bone < program->rig->bone_count; bone++)
        memcpy(copy + bone * row_size, program->bones[bone].ik_reach > 0 ? still : outputs + bone * row_size,
               row_size * sizeof *copy);
    return copy;
}

// Where an iteration does not settle, double is no judge of float; so only Blender's poses judge IK.
static CheckResult compare_with_double(const Program *program, Arena *arena) {
    static const IrValue rigid[RIGID_SIZE] = {[3] = IR_ONE};
    static const IrValue matrix[MATRIX_SIZE] = {[0] = IR_ONE, [5] = IR_ONE, [10] = IR_ONE};
    Rig rig = *program->rig;
    rig.check_count = rig.output_check_count = rig.sequence_count = 0;
    Program probed = *program;
    probed.rig = &rig;
    probed.rigids = with_ik_still(program, program->rigids, rigid, RIGID_SIZE, arena);
    probed.matrices = with_ik_still(program, program->matrices, matrix, MATRIX_SIZE, arena);
    return check_program_f32(&probed, probes_of(&probed, arena), arena);
}

const CheckResult *find_float_fault(const Program *program, Arena *arena) {
    const Rig *rig = program->rig;
    CheckResult *result = ARENA_NEW(arena, CheckResult, 1);
    *result = check_program_f32(program, (PoseList){rig->poses, rig->pose_count}, arena);
    if (!check_has_culprit(result)) *result = compare_with_double(program, arena);
    return check_has_culprit(result) ? result : NULL;
}

const char *float_refusal(const Rig *rig, const CheckResult *fault, Arena *arena) {
    if (!fault) return NULL;
    return arena_format(arena, "%s '%s' misses its tolerance in float; build without RIG_FLOAT",
                        culprit_noun(fault), culprit_name(fault, rig));
}
