#include "analysis/self_check.h"

#include <math.h>
#include <stdlib.h>

#include "analysis/tables.h"
#include "rigc_report.h"
#include "rigc_verdict.h"

typedef struct {
    const Program *program;
    uint32_t *uses;
    rig_real *values;
} GraphRun;

static uint32_t *uses_by_results(const Program *program, Arena *arena) {
    const Rig *rig = program->rig;
    IrValue *roots = NULL;
    size_t count = 0;
    for (size_t i = 0; i < rig->bone_count * RIGID_SIZE; i++)
        ARENA_PUSH(arena, roots, count, program->rigids[i]);
    for (size_t i = 0; program->matrices && i < rig->bone_count * MATRIX_SIZE; i++)
        ARENA_PUSH(arena, roots, count, program->matrices[i]);
    for (size_t i = 0; i < rig->output_count; i++)
        ARENA_PUSH(arena, roots, count, program->outputs[i]);
    return ir_use_counts(program->ir, roots, count);
}

static void add_to_text(void *text, const char *piece) {
    text_add(text, piece);
}

static void gather(rig_real *to, const IrValue *outputs, size_t count, const rig_real *values) {
    for (size_t i = 0; i < count; i++)
        to[i] = values[outputs[i]];
}

static void pose_from_ir(const rig_poser *poser, const rig_real *controls) {
    const GraphRun *run = poser->context;
    const Program *program = run->program;
    size_t bone_count = program->rig->bone_count;
    RIG_LINK_NAME(ir_evaluate_used)(program->ir, run->uses, controls, run->values);
    gather((rig_real *)poser->deform, program->rigids, bone_count * RIGID_SIZE, run->values);
    if (poser->matrices) gather(poser->matrices, program->matrices, bone_count * MATRIX_SIZE, run->values);
}

static void judge_outputs(rig_verdict *verdict, const rig_poses *tables, const GraphRun *run) {
    for (size_t i = 0; i < tables->reading_count; i++) {
        const rig_reading *reading = &tables->readings[i];
        if (i == 0 || reading->controls != reading[-1].controls)
            RIG_LINK_NAME(ir_evaluate_used)(run->program->ir, run->uses, reading->controls, run->values);
        rig_verdict_reading(verdict, reading, run->values[run->program->outputs[reading->output]]);
    }
}

static void blame_output(CheckResult *result, const rig_verdict *verdict, const Rig *rig, Arena *arena) {
    const rig_reading *reading = verdict->worst_reading;
    double *controls = ARENA_NEW(arena, double, rig->control_count);
    for (size_t i = 0; i < rig->control_count; i++)
        controls[i] = reading->controls[i];
    result->controls = controls;
    result->output = &rig->outputs[reading->output];
    result->output_value = verdict->worst_output_value;
    result->output_expected = reading->value;
    result->output_tolerance = reading->tolerance;
}

static void lay_blame(CheckResult *result, const rig_verdict *verdict, const Program *program, PoseList poses,
                      Arena *arena) {
    if (verdict->excess >= 1) {
        rig_deviation error =
            program->bones[verdict->worst_bone].ik_reach > 0 ? verdict->ik_error : verdict->error;
        result->bone = verdict->worst_bone;
        result->controls = poses.at[verdict->worst_pose].controls;
        result->position_error = error.position;
        result->angle_error = error.angle;
    } else if (verdict->failed_checks > 0) {
        result->own_check = &program->rig->checks[verdict->worst_check];
        result->bone = result->own_check->bone;
        result->controls = result->own_check->controls;
        result->position_error = verdict->worst_check_error;
    } else if (verdict->worst_reading) {
        blame_output(result, verdict, program->rig, arena);
    } else if (verdict->worst_sample) {
        result->sequence = &program->rig->sequences[verdict->worst_sample->sequence];
    }
}

CheckResult RIG_LINK_NAME(check_program)(const Program *program, PoseList poses, Arena *arena) {
    Arena scratch = {0};
    size_t bone_count = program->rig->bone_count;
    const rig_poses *tables = build_poses(program, poses, &scratch);
    const GraphRun run = {program, uses_by_results(program, &scratch),
                          ARENA_NEW(&scratch, rig_real, ir_size(program->ir))};
    rig_poser poser = {pose_from_ir, &run, ARENA_NEW(&scratch, rig_rigid, bone_count), NULL};
    if (program->matrices) poser.matrices = ARENA_NEW(&scratch, rig_real, (bone_count * MATRIX_SIZE));

    rig_verdict verdict;
    Text lines = {0};
    rig_verdict_reach(&verdict, tables, &poser);
    judge_outputs(&verdict, tables, &run);
    rig_report_verdict(&verdict, tables, add_to_text, &lines);
    CheckResult result = {rig_verdict_passes(&verdict, tables), text_finish(&lines, arena), .bone = NO_INDEX};
    result.position_gap = fmax(verdict.error.position, verdict.ik_error.position);
    result.angle_gap = fmax(verdict.error.angle, verdict.ik_error.angle);
    lay_blame(&result, &verdict, program, poses, arena);
    free(run.uses);
    arena_free(&scratch);
    return result;
}
