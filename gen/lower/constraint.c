#include "lower/constraint.h"

#include "lower/channels.h"
#include "lower/ik/groups.h"
#include "lower/value.h"

const char *const TRACK_AXES[] = {"TRACK_X",          "TRACK_Y",          "TRACK_Z", "TRACK_NEGATIVE_X",
                                  "TRACK_NEGATIVE_Y", "TRACK_NEGATIVE_Z", NULL};

static const ConstraintType *type_of(const Constraint *constraint) {
    return (const ConstraintType *)constraint->spec;
}

bool always(const Constraint *constraint) {
    (void)constraint;
    return true;
}

Pose read_target(Lowering *lowering, const Target *target) {
    Ir *ir = lowering->ir;
    if (target->rest)
        return carried_by(lowering, target->bone,
                          snap_transform(&lowering->snapper, transform_const(ir, target->rest)));
    Pose pose = read_pose(lowering, target->bone);
    if (target->head_tail) {
        IrValue fraction = ir_clamp(ir, lower_value(lowering, target->head_tail), 0, 1);
        Vec3 along = {.e[1] = ir_scale(ir, lowering->rig->bones[target->bone].length, fraction)};
        pose.local.origin = snap_point(&lowering->snapper, transform_point(ir, pose.local, along));
    }
    return pose;
}

Pose read_target_point(Lowering *lowering, const Target *target) {
    if (target->rest || target->head_tail) return read_target(lowering, target);
    const IkGroup *group = lowering->ik_groups[target->bone];
    if (group && group->bones.at[0] != target->bone) return read_target(lowering, target);

    // a head is settled by the last constraint that can move it, so two bones may aim at each other's
    const Bone *bone = &lowering->rig->bones[target->bone];
    size_t settled = bone->connected ? 0 : bone->constraint_count;
    while (settled > 0 && type_of(&bone->constraints[settled - 1])->keeps_head)
        settled--;
    return read_stage(lowering, target->bone, settled);
}

static Pose armature_space(Lowering *lowering, int bone) {
    int armature = lowering->rig->bones[bone].armature;
    return armature == NO_INDEX ? (Pose){.local = TRANSFORM_IDENTITY} : read_pose(lowering, armature);
}

// The frame that a transform in this space is relative to.
static Pose space_frame(Lowering *lowering, const Constraint *constraint, int bone, Space space) {
    if (space == SPACE_LOCAL && bone != NO_INDEX) return channel_space(lowering, bone);
    if (space == SPACE_POSE && bone != NO_INDEX) return armature_space(lowering, bone);
    if (space != SPACE_WORLD) refuse(lowering, constraint->place, "this space is not supported");
    return (Pose){.local = transform_inverse(lowering->ir, lowering->world)};
}

static Transform in_target_space(const Solve *solve, Pose target) {
    const Constraint *constraint = solve->constraint;
    Pose space = solve->shares_space ? solve->space
                                     : space_frame(solve->lowering, constraint, constraint->target->bone,
                                                   constraint->target_space);
    return pose_relative(solve->ir, space, target);
}

Transform solve_target(const Solve *solve) {
    return in_target_space(solve, read_target(solve->lowering, solve->constraint->target));
}

Vec3 solve_target_point(const Solve *solve) {
    Pose point = read_target_point(solve->lowering, solve->constraint->target);
    point.local = (Transform){point.local.origin, QUAT_IDENTITY, MAT3_IDENTITY};
    return in_target_space(solve, point).origin;
}

IrValue solve_value(const Solve *solve, int setting) {
    IrValue value = lower_value(solve->lowering, solve->constraint->settings[setting].value);
    return ir_clamp(solve->ir, value, -LARGEST_LENGTH, LARGEST_LENGTH);
}

void solve_records_aim(const Solve *solve, Vec3 unit_axis, Vec3 to) {
    Ir *ir = solve->ir;
    Program *program = solve->lowering->program;
    Aim aim = {.bone = solve->bone, .constraint = solve->constraint, .distance = vec_length(ir, to)};
    IrValue ahead = vec_dot(ir, unit_axis, to);
    aim.alignment = ir_div(ir, ahead, ir_max(ir, aim.distance, ir_const(ir, 1e-15)));
    ARENA_PUSH(solve->lowering->arena, program->aims, program->aim_count, aim);
}

Pose apply_constraint(Lowering *lowering, int bone, size_t index, Pose before) {
    Ir *ir = lowering->ir;
    const Constraint *constraint = &lowering->rig->bones[bone].constraints[index];
    const ConstraintType *type = type_of(constraint);
    if (!type->apply) return before;
    IrValue influence = ir_clamp(ir, lower_value(lowering, constraint->influence), 0, 1);
    if (influence == IR_ZERO) return before;
    if (influence != IR_ONE) refuse(lowering, constraint->place, "partial influence is not supported");

    Solve solve = {
        lowering, ir, bone, constraint, space_frame(lowering, constraint, bone, constraint->owner_space),
        false};
    Mat3 rotation;
    IrValue scale;
    if (constraint->owner_space == SPACE_WORLD && constraint->target_space == SPACE_WORLD &&
        type->ignores_world_axes && type->ignores_world_axes(constraint) &&
        mat_is_similarity(ir, solve.space.local.basis, &rotation, &scale)) {
        solve.space = (Pose){before.anchor, transform_of_mat(mat_diagonal((Vec3){{scale, scale, scale}}))};
        solve.shares_space = true;
    }
    Pose after = pose_mul(ir, solve.space, type->apply(&solve, pose_relative(ir, solve.space, before)));
    if (type->keeps_head && after.anchor == before.anchor) after.local.origin = before.local.origin;
    return after;
}
