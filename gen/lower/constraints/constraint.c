#include "lower/constraints/constraint.h"

#include "geometry/blend.h"
#include "geometry/decompose.h"
#include "lower/constraints/influence.h"
#include "lower/drivers/value.h"

const char *const TRACK_AXES[] = {"TRACK_X",          "TRACK_Y",          "TRACK_Z", "TRACK_NEGATIVE_X",
                                  "TRACK_NEGATIVE_Y", "TRACK_NEGATIVE_Z", NULL};

bool always(const Solve *solve) {
    (void)solve;
    return true;
}

Hold holds_facing(const Constraint *constraint) {
    (void)constraint;
    return (Hold){.kind = HOLDS_FACING};
}

const Constraint *last_head_mover(const Bone *bone) {
    for (size_t i = bone->constraint_count; i-- > 0;)
        if (!constraint_type(&bone->constraints[i])->keeps_head) return &bone->constraints[i];
    return NULL;
}

// `bone` is NO_INDEX for a socket or a fixed frame.
static SpaceFrame space_frame(const Solve *solve, int bone, Space space) {
    Lowering *lowering = solve->lowering;
    const Constraint *constraint = solve->constraint;
    if (space == SPACE_CUSTOM && constraint->space_target)
        return plain_space(read_target(lowering, constraint->space_target));
    if (space == SPACE_WORLD || space == SPACE_CUSTOM) return plain_space(world_frame(lowering));
    if (bone == NO_INDEX || (space != SPACE_LOCAL && lowering->rig->bones[bone].is_object)) {
        refuse(lowering, constraint->place, "%s",
               bone == NO_INDEX ? "a socket or a fixed frame has only WORLD and CUSTOM space"
                                : "an object has only WORLD, LOCAL and CUSTOM space");
        return plain_space(world_frame(lowering));
    }
    if (space == SPACE_LOCAL || space == SPACE_LOCAL_OWNER_ORIENT) return local_space(lowering, bone);
    Pose armature = armature_frame(lowering, bone);
    if (space == SPACE_POSE) return plain_space(armature);
    return plain_space(pose_mul(solve->ir, armature, rest_in_armature(lowering, bone)));
}

// The same motion, along the axes of the owner's rest frame in place of the target's.
static Transform in_owner_orientation(const Solve *solve, Transform local) {
    Ir *ir = solve->ir;
    Mat3 change = rest_in_armature(solve->lowering, solve->constraint->target->bone).basis;
    if (!solve->lowering->rig->bones[solve->bone].is_object)
        change = mat_mul(ir, mat_inverse(ir, rest_in_armature(solve->lowering, solve->bone).basis), change);
    local = transform_mul(ir, transform_of_mat(change), local);
    return transform_mul(ir, local, transform_of_mat(mat_inverse(ir, change)));
}

static Transform in_target_space(const Solve *solve, Pose (*read)(Lowering *, const Target *)) {
    const Target *target = solve->constraint->target;
    Space space = solve->constraint->target_space;
    int bone = target->rest ? NO_INDEX : target->bone;
    SpaceFrame frame = solve->shares_space ? solve->space : space_frame(solve, bone, space);
    bool is_local = bone != NO_INDEX && (space == SPACE_LOCAL || space == SPACE_LOCAL_OWNER_ORIENT);
    Transform t = is_local && !target->head_tail
                      ? read_local(solve->lowering, bone)
                      : space_enter(solve->ir, &frame, read(solve->lowering, target));
    return is_local && space == SPACE_LOCAL_OWNER_ORIENT ? in_owner_orientation(solve, t) : t;
}

Transform solve_target(const Solve *solve) {
    return in_target_space(solve, read_target);
}

Transform solve_target_segment(const Solve *solve) {
    return in_target_space(solve, read_target_segment);
}

Vec3 solve_target_point(const Solve *solve) {
    return in_target_space(solve, read_target_point).origin;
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

void solve_records_pivoted_aim(const Solve *solve, Vec3 unit_pivot, Vec3 to) {
    Program *program = solve->lowering->program;
    solve_records_aim(solve, unit_pivot, to);
    Aim *aim = &program->aims[program->aim_count - 1];
    aim->alignment = ir_neg(solve->ir, ir_abs(solve->ir, aim->alignment));
    aim->has_pivot = true;
}

// Influence blends in the world, and gives the same in any space that is only turned and evenly scaled.
static bool blends_as_the_world(const Solve *solve) {
    Pose seen = {.local = transform_of_mat(
                     mat_mul(solve->ir, solve->lowering->world.basis, solve->space.frame.local.basis))};
    Pose world = world_frame(solve->lowering);
    return vec_same(solve->space.final_scale, vec_all(IR_ONE)) && stand_in_anchor(solve->ir, &seen, NULL) &&
           stand_in_anchor(solve->ir, &world, NULL);
}

// Returns whether it has applied the influence too, which then sets `arc_cosine`.
static bool apply_in_space(Solve *solve, IrValue influence, TaskResult *stage, IrValue *arc_cosine) {
    Ir *ir = solve->ir;
    const Constraint *constraint = solve->constraint;
    const ConstraintType *type = constraint_type(constraint);
    Pose before = stage->pose;
    solve->space = space_frame(solve, solve->bone, constraint->owner_space);
    solve->shares_space = constraint->owner_space == SPACE_WORLD && constraint->target_space == SPACE_WORLD &&
                          type->ignores_world_axes && type->ignores_world_axes(solve) &&
                          stand_in_anchor(ir, &solve->space.frame, before.anchor);

    bool is_local = constraint->owner_space == SPACE_LOCAL;
    Transform owner = is_local && stage->knows_local ? stage->local : space_enter(ir, &solve->space, before);
    stage->local = type->apply(solve, owner);
    bool blends = influence != IR_ONE && blends_as_the_world(solve);
    if (blends) {
        Blend blend = transform_blend(ir, owner, stage->local, influence);
        stage->local = blend.frame;
        *arc_cosine = blend.arc_cosine;
    }
    stage->knows_local = is_local && (blends || influence == IR_ONE);
    stage->pose = space_leave(ir, &solve->space, stage->local);
    if (vec_same(stage->local.origin, owner.origin))
        stage->pose.local.origin = pose_in(ir, before, stage->pose.anchor).origin;
    return blends;
}

void apply_constraint(Lowering *lowering, int bone, const Constraint *constraint, TaskResult *stage) {
    const ConstraintType *type = constraint_type(constraint);
    if (!type->apply && !type->carry) return;
    IrValue influence = ir_clamp(lowering->ir, lower_value(lowering, constraint->influence), 0, 1);
    if (influence == IR_ZERO) return;

    Solve solve = {.lowering = lowering, .ir = lowering->ir, .bone = bone, .constraint = constraint};
    Pose before = stage->pose;
    IrValue arc_cosine = IR_ONE;
    bool is_blended = false;
    if (type->carry) {
        stage->pose = type->carry(&solve, before);
        stage->knows_local = false;
    } else {
        is_blended = apply_in_space(&solve, influence, stage, &arc_cosine);
    }
    if (influence == IR_ONE) return;
    if (!is_blended) stage->pose = blended_in_world(lowering, before, stage->pose, influence, &arc_cosine);
    if (distort_small_blend(lowering, bone, influence, arc_cosine, &stage->pose)) stage->knows_local = false;
}
