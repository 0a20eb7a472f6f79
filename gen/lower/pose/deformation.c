#include "lower/pose/deformation.h"

#include "lower/pose/channels.h"

static void name_motion(Ir *ir, Transform motion, const char *const roles[RIGID_SIZE]) {
    for (int i = 0; i < 3; i++) {
        ir_name(ir, motion.turn.v.e[i], roles[i]);
        ir_name(ir, motion.origin.e[i], roles[4 + i]);
    }
    ir_name(ir, motion.turn.w, roles[3]);
}

static const char *const IN_RIG[RIGID_SIZE] = {"qx", "qy", "qz", "qw", "tx", "ty", "tz"};
static const char *const IN_PARENT[RIGID_SIZE] = {"own_qx", "own_qy", "own_qz", "own_qw",
                                                  "own_tx", "own_ty", "own_tz"};
static const char *const IN_MATRIX[MATRIX_SIZE] = {"m00", "m01", "m02", "m03", "m10", "m11",
                                                   "m12", "m13", "m20", "m21", "m22", "m23"};

Pose settle(Lowering *lowering, int bone, Pose frame) {
    Ir *ir = lowering->ir;
    Transform rest = lowering->rests[bone], posed = frame.local;

    // a basis that is the rest frame's, turned, is a rigid motion too
    Mat3 change = mat_mul(ir, posed.basis, mat_inverse(ir, rest.basis)), rotation;
    IrValue scale;
    if (!mat_same(posed.basis, rest.basis) && mat_is_similarity(ir, change, &rotation, &scale)) {
        posed.turn = transform_quat(ir, (Transform){.turn = posed.turn, .basis = rotation});
        posed.basis = transform_scaled(ir, rest, (Vec3){{scale, scale, scale}}).basis;
    }

    Vec3 head = snap_point(&lowering->snapper, posed.origin);
    const Anchor *anchor = anchor_new(ir, lowering->arena, frame.anchor, posed.turn, rest.origin, head);
    if (anchor != frame.anchor) {
        name_motion(ir, anchor->whole, IN_RIG);
        name_motion(ir, anchor->local, IN_PARENT);
    }
    return (Pose){anchor, {rest.origin, QUAT_IDENTITY, .basis = posed.basis}};
}

// Keeps the head exact, and turns the rest frame's orientation to the posed frame's.
static Transform rigid_part(Ir *ir, Transform rest, Transform posed) {
    if (mat_same(posed.basis, rest.basis)) return TRANSFORM_IDENTITY;
    Transform back = transform_of_mat(mat_transpose(transform_orientation(ir, rest).basis));
    Quat turn = transform_quat(ir, transform_mul(ir, transform_orientation(ir, posed), back));
    return (Transform){vec_sub(ir, rest.origin, quat_rotate(ir, turn, rest.origin)), turn,
                       .basis = MAT3_IDENTITY};
}

static void record_rigid(Ir *ir, Transform rest, Pose pose, IrValue *out) {
    Transform rigid = pose_in(ir, (Pose){pose.anchor, rigid_part(ir, rest, pose.local)}, NULL);
    name_motion(ir, rigid, IN_RIG);
    for (int i = 0; i < 3; i++) {
        out[i] = ir_finite(ir, rigid.turn.v.e[i]);
        out[4 + i] = ir_finite(ir, rigid.origin.e[i]);
    }
    out[3] = ir_finite(ir, rigid.turn.w);
}

static void record_matrix(Ir *ir, Transform rest, Pose pose, IrValue *out) {
    bool is_rigid = mat_same(pose.local.basis, rest.basis);
    pose.local = is_rigid ? TRANSFORM_IDENTITY : transform_mul(ir, pose.local, transform_inverse(ir, rest));
    Transform deformation = pose_in(ir, pose, NULL);
    Mat3 linear = transform_linear(ir, deformation);
    for (int i = 0; i < MATRIX_SIZE; i++) {
        out[i] = ir_finite(ir, (i % 4 == 3 ? deformation.origin : linear.axis[i % 4]).e[i / 4]);
        ir_name(ir, out[i], IN_MATRIX[i]);
    }
}

// Whether the head can leave the place where its parent alone would carry it.
static bool slides(Lowering *lowering, int bone) {
    Ir *ir = lowering->ir;
    const Bone *source = &lowering->rig->bones[bone];
    if (source->connected) return false;
    lowering->ik_unsolved = lowering->ik_groups[bone];
    Pose carried = carried_by(lowering, source->parent, lowering->rests[bone]);
    lowering->ik_unsolved = NULL;
    Pose posed = read_stage(lowering, bone, source->constraint_count);
    Vec3 head = snap_point(&lowering->snapper, pose_in(ir, posed, carried.anchor).origin);
    return !vec_same(vec_sub(ir, head, carried.local.origin), (Vec3){0});
}

static Pose output_pose(Lowering *lowering, const Anchor *const *motions, int bone) {
    return motions[bone] ? (Pose){motions[bone], lowering->rests[bone]} : read_pose(lowering, bone);
}

void record_deformations(Lowering *lowering, const Anchor *const *motions) {
    const Rig *rig = lowering->rig;
    Program *program = lowering->program;
    bool scales = false;
    for (int bone = 0; bone < (int)rig->bone_count; bone++)
        scales |= !mat_same(output_pose(lowering, motions, bone).local.basis, lowering->rests[bone].basis);

    program->bones = ARENA_NEW(lowering->arena, BoneFacts, rig->bone_count);
    program->rigids = ARENA_NEW(lowering->arena, IrValue, rig->bone_count * RIGID_SIZE);
    if (scales) program->matrices = ARENA_NEW(lowering->arena, IrValue, rig->bone_count * MATRIX_SIZE);
    for (size_t bone = 0; bone < rig->bone_count; bone++) {
        const TaskResult *final = task_read(lowering, (TaskId){TASK_FINAL, (int)bone, 0});
        Pose pose = output_pose(lowering, motions, (int)bone);
        ir_enter_scope(lowering->ir, bone);
        record_rigid(lowering->ir, lowering->rests[bone], pose, &program->rigids[bone * RIGID_SIZE]);
        if (scales)
            record_matrix(lowering->ir, lowering->rests[bone], pose, &program->matrices[bone * MATRIX_SIZE]);
        program->bones[bone] = (BoneFacts){.slides = slides(lowering, (int)bone),
                                           .ik_reach = final->ik_reach,
                                           .rest = transform_numbers(lowering->ir, lowering->rests[bone])};
    }
}
