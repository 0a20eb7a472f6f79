#include "analysis/self_check.h"

#include "analysis/tables.h"
#include "rigc_verdict.h"

static void add_to_text(void *text, const char *piece) {
    text_add(text, piece);
}

static void gather(double *to, const IrValue *outputs, size_t count, const double *values) {
    for (size_t i = 0; i < count; i++)
        to[i] = values[outputs[i]];
}

CheckResult check_program(const Program *program, Text *lines, Arena *arena) {
    const Rig *rig = program->rig;
    const rig_poses *poses = build_poses(rig, build_def(program, arena), arena);
    double *values = ARENA_NEW(arena, double, ir_size(program->ir));
    double *rigids = ARENA_NEW(arena, double, rig->bone_count *RIGID_SIZE);
    double *matrices = program->matrices ? ARENA_NEW(arena, double, rig->bone_count *MATRIX_SIZE) : NULL;

    rig_verdict verdict;
    rig_verdict_start(&verdict);
    for (int pose = 0; pose < poses->count; pose++) {
        ir_evaluate(program->ir, rig->poses[pose].controls, values);
        gather(rigids, program->rigids, rig->bone_count * RIGID_SIZE, values);
        if (matrices) gather(matrices, program->matrices, rig->bone_count * MATRIX_SIZE, values);
        rig_verdict_add(&verdict, poses, pose, (const rig_rigid *)rigids, matrices);
    }
    return (CheckResult){rig_verdict_report(&verdict, poses, add_to_text, lines), verdict.worst_bone};
}
