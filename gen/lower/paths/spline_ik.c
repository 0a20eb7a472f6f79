#include "lower/paths/spline_ik.h"

#include "geometry/decompose.h"
#include "lower/constraints/bulge.h"
#include "lower/ik/groups.h"
#include "lower/paths/shape.h"

static IkBones chain_from(Lowering *lowering, int tip, const Constraint *constraint) {
    const Value *wanted = constraint->settings[SPLINE_CHAIN_COUNT].value;
    if (wanted->kind != VALUE_NUMBER || wanted->number < 1 || lowering->rig->bones[tip].is_object) {
        refuse(lowering, constraint->place,
               "Spline IK needs a bone, and a constant chain_count of 1 or more");
        return (IkBones){0};
    }
    IkBones chain = {0};
    for (int bone = tip; bone != NO_INDEX && (double)chain.count < wanted->number;
         bone = ik_parent_of(lowering->rig, bone))
        chain.count++;
    chain.at = ARENA_NEW(lowering->arena, int, chain.count);
    for (size_t i = chain.count; i-- > 0; tip = ik_parent_of(lowering->rig, tip))
        chain.at[i] = tip;
    return chain;
}

static void add_chain(Lowering *lowering, int tip, const Constraint *constraint) {
    IkGroup *group = ARENA_NEW(lowering->arena, IkGroup, 1);
    group->bones = chain_from(lowering, tip, constraint);
    for (size_t i = 0; i < group->bones.count; i++) {
        const Bone *bone = &lowering->rig->bones[group->bones.at[i]];
        if (!lowering->ik_groups[group->bones.at[i]] && bone->length > 0) continue;
        refuse(lowering, constraint->place, "its bone \"%s\" %s", bone->name,
               bone->length > 0 ? "is in another IK or Spline IK chain too; shorten one of them"
                                : "has no length");
        return;
    }
    for (size_t i = 0; i < group->bones.count; i++) {
        lowering->ik_groups[group->bones.at[i]] = group;
        lowering->splines[group->bones.at[i]] = constraint;
    }
}

void spline_find_chains(Lowering *lowering) {
    const Rig *rig = lowering->rig;
    lowering->splines = ARENA_NEW(lowering->arena, const Constraint *, rig->bone_count);
    for (int bone = 0; bone < (int)rig->bone_count; bone++)
        for (size_t i = 0; i < rig->bones[bone].constraint_count; i++)
            if (constraint_type(&rig->bones[bone].constraints[i]) == &constraint_spline_ik)
                add_chain(lowering, bone, &rig->bones[bone].constraints[i]);
}

// Frames and points are in the armature's space.
typedef struct {
    Solve solve;
    IkBones bones;
    double length; // at rest
    IrValue influence;
    Transform *before; // each bone as its channels and its stack leave it
    PathJoint *joints;

    // The bones solved so far carry the next one, turning it about their last tail.
    Quat turn;
    Vec3 tail_before, tail;
} Chain;

static double length_of(const Chain *chain, size_t i) {
    return chain->solve.lowering->rig->bones[chain->bones.at[i]].length;
}

static void find_joints(Chain *chain, Pose armature) {
    Lowering *lowering = chain->solve.lowering;
    Ir *ir = lowering->ir;
    const Constraint *constraint = chain->solve.constraint;
    const Setting *set = constraint->settings;
    size_t count = chain->bones.count;
    int mode = set[SPLINE_Y_SCALE_MODE].choice;
    PathStep *steps = ARENA_NEW(lowering->arena, PathStep, count);
    for (size_t i = 0; i < count; i++) {
        double span =
            set[SPLINE_USE_EVEN_DIVISIONS].flag ? chain->length / (double)count : length_of(chain, i);
        IrValue size = mode == Y_SCALE_BONE_ORIGINAL ? transform_sizes(ir, chain->before[i]).e[1] : IR_ONE;
        steps[i].advance = ir_scale(ir, mode == Y_SCALE_FIT_CURVE ? span / chain->length : span, size);
        steps[i].reach = ir_scale(ir, length_of(chain, i), size);
    }
    chain->joints = lay_joints(&chain->solve, steps, count, mode != Y_SCALE_FIT_CURVE);

    // with Chain Offset, Blender takes the curve as if it stood at the world's origin
    Pose curve =
        set[SPLINE_USE_CHAIN_OFFSET].flag ? world_frame(lowering) : read_target(lowering, constraint->target);
    Transform to_armature = pose_relative(ir, armature, curve);
    for (size_t i = 0; i <= count; i++)
        chain->joints[i].place = transform_point(ir, to_armature, chain->joints[i].place);
}

// The lengths that the bone's axes get at full influence. Y's is `stretch`.
static Vec3 wanted_sizes(const Chain *chain, size_t i, Vec3 sizes, IrValue stretch) {
    Ir *ir = chain->solve.ir;
    const Setting *set = chain->solve.constraint->settings;
    int mode = set[SPLINE_XZ_SCALE_MODE].choice;
    bool keeps_own =
        mode == XZ_SCALE_BONE_ORIGINAL || (mode != XZ_SCALE_NONE && set[SPLINE_USE_ORIGINAL_SCALE].flag);
    IrValue change = keeps_own ? ratio_or_zero(ir, stretch, sizes.e[1]) : stretch, across = IR_ONE;
    change = ir_clamp(ir, change, 1e-5, 1e4);
    if (mode == XZ_SCALE_INVERSE_PRESERVE) across = ir_div(ir, IR_ONE, change);
    if (mode == XZ_SCALE_VOLUME_PRESERVE) across = ir_sqrt(ir, bulge_of(&chain->solve, SPLINE_BULGE, change));
    if (set[SPLINE_USE_CURVE_RADIUS].flag) {
        IrValue both = ir_add(ir, chain->joints[i].radius, chain->joints[i + 1].radius);
        across = ir_mul(ir, across, ir_scale(ir, 0.5, both));
    }
    Vec3 wanted = vec_scale(ir, across, keeps_own ? sizes : vec_all(IR_ONE));
    wanted.e[1] = stretch;
    return wanted;
}

static Vec3 head_of(const Chain *chain, size_t i, Vec3 carried) {
    Ir *ir = chain->solve.ir;
    if (chain->solve.constraint->settings[SPLINE_USE_CHAIN_OFFSET].flag) return carried;
    Vec3 joint = chain->joints[i].place;
    if (i == 0) return vec_lerp(ir, carried, joint, chain->influence);
    IrValue is_on_curve = ir_less(ir, IR_ZERO, chain->joints[i + 1].hold);
    IrValue is_held = ir_and(ir, is_on_curve, ir_less_equal(ir, IR_ONE, chain->influence));
    return vec_select(ir, is_held, joint, carried);
}

static Transform solve_bone(Chain *chain, size_t i) {
    Ir *ir = chain->solve.ir;
    Transform before = chain->before[i], bone = transform_turned(ir, chain->turn, before);
    Vec3 span = vec_sub(ir, chain->joints[i + 1].place, chain->joints[i].place);
    IrValue share = ir_mul(ir, chain->influence, chain->joints[i + 1].hold);
    Vec3 offset = quat_rotate(ir, chain->turn, vec_sub(ir, before.origin, chain->tail_before));
    Vec3 head = head_of(chain, i, vec_add(ir, chain->tail, offset));

    Vec3 from = transform_unit_axis(ir, bone, 1), flip_axis = transform_unit_axis(ir, bone, 0);
    for (int axis = 0; axis < 3;
         axis++) // a chain that lies in a plane stays in it, even to turn straight back
        if (from.e[axis] == IR_ZERO && span.e[axis] == IR_ZERO) flip_axis = MAT3_IDENTITY.axis[axis];
    Quat swing = quat_slerp(ir, QUAT_IDENTITY, quat_swing(ir, from, span, flip_axis), share);
    chain->turn = quat_mul(ir, swing, chain->turn);

    Vec3 sizes = transform_sizes(ir, before);
    IrValue stretch = ir_scale(ir, 1 / length_of(chain, i), vec_length(ir, span));
    Vec3 wanted = wanted_sizes(chain, i, sizes, ir_min(ir, stretch, ir_const(ir, LARGEST_SCALE)));
    bone = transform_turned(ir, chain->turn, before);
    bone = transform_resized(ir, bone, vec_lerp(ir, sizes, wanted, share));
    bone.origin = head;

    Vec3 along = {.e[1] = ir_const(ir, length_of(chain, i))};
    chain->tail_before = transform_point(ir, before, along);
    chain->tail = transform_point(ir, bone, along);
    return bone;
}

void spline_solve_chain(Lowering *lowering, int root, TaskResult *result) {
    Ir *ir = lowering->ir;
    const Constraint *constraint = lowering->splines[root];
    Chain chain = {.bones = lowering->ik_groups[root]->bones, .turn = QUAT_IDENTITY};
    chain.solve = (Solve){.lowering = lowering, .ir = ir, .bone = root, .constraint = constraint};
    chain.influence = ir_clamp(ir, lowering->lower_value(lowering, constraint->influence), 0, 1);
    chain.before = ARENA_NEW(lowering->arena, Transform, chain.bones.count);
    Pose armature = armature_frame(lowering, root);
    for (size_t i = 0; i < chain.bones.count; i++) {
        chain.before[i] = pose_relative(ir, armature, read_pose_before_ik(lowering, chain.bones.at[i]));
        chain.length += length_of(&chain, i);
    }
    find_joints(&chain, armature);

    Pose *poses = ARENA_NEW(lowering->arena, Pose, chain.bones.count);
    result->ik_reach = 0;
    for (size_t i = 0; i < chain.bones.count; i++) {
        ir_enter_scope(ir, (size_t)chain.bones.at[i]);
        poses[i] = pose_mul(ir, armature, solve_bone(&chain, i));
        double size = 1;
        ir_is_const(ir, transform_sizes(ir, lowering->rests[chain.bones.at[i]]).e[1], &size);
        result->ik_reach += size * length_of(&chain, i);
    }
    result->chain_poses = poses;
}
