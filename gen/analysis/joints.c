#include "analysis/joints.h"

#include <math.h>

static const IrValue *deformation_of(const Program *program, int bone, size_t *size) {
    *size = program->matrices ? MATRIX_SIZE : RIGID_SIZE;
    return (program->matrices ? program->matrices : program->rigids) + (size_t)bone * *size;
}

static bool stays_at_rest(const Program *program, int bone) {
    size_t size;
    const IrValue *own = deformation_of(program, bone, &size);
    for (size_t i = 0; i < size; i++) {
        bool is_one = size == MATRIX_SIZE ? i % 5 == 0 : i == 3;
        double number;
        if (!ir_is_const(program->ir, own[i], &number) || fabs(fabs(number) - is_one) > 1e-6) return false;
    }
    return true;
}

static bool moves_as(const Program *program, int bone, int other) {
    size_t size;
    const IrValue *own = deformation_of(program, bone, &size),
                  *others = deformation_of(program, other, &size);
    for (size_t i = 0; i < size; i++)
        if (own[i] != others[i]) return false;
    return true;
}

const bool *find_needed_joints(const Program *program, Arena *arena) {
    const Rig *rig = program->rig;
    bool *is_needed = ARENA_NEW(arena, bool, rig->bone_count);
    bool *is_posed = ARENA_NEW(arena, bool, rig->bone_count); // by its own joint, or by one above it
    for (int i = 0; i < (int)rig->bone_count; i++) {
        const Bone *bone = &rig->bones[i];
        bool rides = bone->is_object && bone->parent != NO_INDEX && is_posed[bone->parent] &&
                     moves_as(program, i, bone->parent);
        is_needed[i] = !rides && !bone->is_unseen && !stays_at_rest(program, i);
        is_posed[i] = rides || is_needed[i];
    }
    return is_needed;
}
