#include "lower/lower.h"

#include "lower/constraints/constraint.h"
#include "lower/constraints/pins.h"
#include "lower/drivers/results.h"
#include "lower/drivers/value.h"
#include "lower/faults.h"
#include "lower/ik/solve.h"
#include "lower/ik/trial.h"
#include "lower/paths/spline_ik.h"
#include "lower/paths/train.h"
#include "lower/pose/bbone.h"
#include "lower/pose/channels.h"
#include "lower/pose/deformation.h"
#include "lower/pose/rest.h"
#include "lower/pose/space.h"

static void pose_by_channels(Lowering *lowering, int bone, TaskResult *result) {
    SpaceFrame space = inherited_space(lowering, bone);
    result->local = channel_transform(lowering, bone);
    result->knows_local = is_local_to_channels(lowering->rig, bone);
    result->pose = space_leave(lowering->ir, &space, result->local);
    if (lowering->rig->bones[bone].is_object)
        result->pose.local = snap_transform(&lowering->snapper, result->pose.local);
}

static void pose_stage(Lowering *lowering, int bone, int constraint_count, TaskResult *result) {
    if (constraint_count == 0) {
        pose_by_channels(lowering, bone, result);
        return;
    }
    const TaskResult *before = task_read(lowering, (TaskId){TASK_STAGE, bone, constraint_count - 1});
    if (!before) return;
    *result = *before;
    apply_constraint(lowering, bone, &lowering->rig->bones[bone].constraints[constraint_count - 1], result);
}

static Pose constrained_pose(Lowering *lowering, int bone) {
    const Bone *source = &lowering->rig->bones[bone];
    Pose pose = read_stage(lowering, bone, source->constraint_count);

    // a connected bone's head is put back after the whole stack
    if (source->connected)
        pose.local.origin = pose_in(lowering->ir, read_stage(lowering, bone, 0), pose.anchor).origin;
    return settle(lowering, bone, pose);
}

static Pose final_pose(Lowering *lowering, int bone) {
    if (!lowering->splines[bone] && !ik_may_move(lowering, bone)) return constrained_pose(lowering, bone);
    const IkGroup *group = lowering->ik_groups[bone];
    const TaskResult *solved = task_read(lowering, (TaskId){TASK_IK, group->bones.at[0], 0});
    if (solved && solved->chain_poses)
        return settle(lowering, bone, solved->chain_poses[ik_place_of(group->bones, bone)]);
    if (!solved || !solved->links) return read_pose_before_ik(lowering, bone);
    return settle(lowering, bone, ik_linked_pose(lowering, solved->links, bone));
}

static void run_task(Lowering *lowering, TaskId task, TaskResult *result) {
    const Rig *rig = lowering->rig;
    lowering->ik_unsolved = task.kind == TASK_STAGE ? lowering->ik_groups[task.owner] : NULL;
    switch (task.kind) {
    case TASK_PROPERTY:
        result->value = lower_value(lowering, rig->properties[task.owner].value);
        ir_name(lowering->ir, result->value, "value");
        break;
    case TASK_CHANNEL:
        result->value = lower_value(lowering, rig->bones[task.owner].channels[task.step / 4][task.step % 4]);
        break;
    case TASK_STAGE: pose_stage(lowering, task.owner, task.step, result); break;
    case TASK_BEFORE_IK: result->pose = constrained_pose(lowering, task.owner); break;
    case TASK_IK:
        if (lowering->splines[task.owner])
            spline_solve_chain(lowering, task.owner, result);
        else
            ik_solve_group(lowering, lowering->ik_groups[task.owner], result);
        break;
    case TASK_CURVE: result->curve = shape_bbone(lowering, task.owner); break;
    default: result->pose = final_pose(lowering, task.owner); break;
    }
}

// Tasks may run in any order, but in this one few have to run twice.
static void run_bone(Lowering *lowering, int bone) {
    for (size_t step = 0; step <= lowering->rig->bones[bone].constraint_count; step++)
        task_run(lowering, (TaskId){TASK_STAGE, bone, (int)step});
    task_run(lowering, (TaskId){TASK_FINAL, bone, 0});
}

static void lower_outputs(Lowering *lowering) {
    const Rig *rig = lowering->rig;
    Program *program = lowering->program;
    program->outputs = ARENA_NEW(lowering->arena, IrValue, rig->output_count);
    program->output_ik_reaches = ARENA_NEW(lowering->arena, double, rig->output_count);
    for (size_t i = 0; i < rig->output_count; i++) {
        TaskId task = {TASK_PROPERTY, rig->outputs[i].property, 0};
        task_run(lowering, task);
        const TaskResult *result = task_read(lowering, task);
        program->outputs[i] = ir_finite(lowering->ir, result->value);
        program->output_ik_reaches[i] = result->ik_reach;
    }
}

static int head_stage(const Lowering *lowering, int index) {
    const IkGroup *group = lowering->ik_groups[index];
    if (group && group->bones.at[0] != index) return NO_INDEX; // IK moves every head of a group but the first
    if (lowering->splines[index]) return NO_INDEX;
    const Bone *bone = &lowering->rig->bones[index];
    const Constraint *mover = last_head_mover(bone);
    return mover && !bone->connected ? (int)(mover - bone->constraints) + 1 : 0;
}

static void keep_unpolished(Program *program, Arena *arena) {
    OutputSets sets = program_output_sets(program);
    FOR_EACH (const OutputSet, set, sets.at, sets.count)
        for (size_t i = 0; i < set->count; i++)
            ARENA_PUSH(arena, program->unpolished_rigids, program->unpolished_count, set->values[i]);
    size_t count = program->rig->output_count;
    if (count > 0)
        program->unpolished_outputs = program->unpolished_rigids + program->unpolished_count - count;
}

static Program *lower_with(const Program *ik_trial, const Rig *rig, Ir *ir, Arena *arena, Diag *diag) {
    size_t errors_before = diag->error_count;
    Program *program = ARENA_NEW(arena, Program, 1);
    *program = (Program){.rig = rig, .ir = ir};
    Lowering lowering = {.rig = rig, .ir = ir, .arena = arena, .diag = diag, .program = program};
    lowering.lower_value = lower_value;
    lowering.read_target = read_target;
    lowering.ik_trial = ik_trial;
    snap_rests(&lowering);
    lowering.ik_groups = ik_find_groups(rig, arena, diag);
    tasks_begin(&lowering, run_task);
    spline_find_chains(&lowering);
    lowering.wagons = ARENA_NEW(arena, Wagon, rig->bone_count);
    lowering.head_stages = ARENA_NEW(arena, int, rig->bone_count);
    for (int bone = 0; bone < (int)rig->bone_count; bone++)
        lowering.head_stages[bone] = head_stage(&lowering, bone);

    for (int bone = 0; bone < (int)rig->bone_count; bone++)
        run_bone(&lowering, bone);
    lower_outputs(&lowering);
    if (diag->error_count > errors_before) return NULL;
    record_deformations(&lowering, lower_trains(&lowering));
    record_socket_rests(&lowering);
    record_pins(&lowering);
    mark_driver_results(program, arena);
    keep_unpolished(program, arena);
    program->output_faults =
        find_faults(program, ir_cone(ir, program->outputs, rig->output_count, arena), arena);
    return program;
}

// A rig with IK is first lowered on trial, to choose each chain's method. Its faults wait for the second
// time.
Program *lower_rig(const Rig *rig, Ir *ir, Arena *arena, Diag *diag) {
    if (!ik_is_in_rig(rig)) return lower_with(NULL, rig, ir, arena, diag);
    Arena scratch = {0};
    Ir *trial_ir = ir_new(true);
    Program *trial = lower_with(NULL, rig, trial_ir, &scratch, &(Diag){0});
    if (trial) ik_choose_methods(trial, arena);
    Program *program = lower_with(trial, rig, ir, arena, diag);
    ir_free(trial_ir);
    arena_free(&scratch);
    return program;
}
