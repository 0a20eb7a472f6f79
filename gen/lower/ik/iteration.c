#include "lower/ik/iteration.h"

#include "geometry/decompose.h"
#include "rigc_ik.h"

static void put_vec(IrValue *to, Vec3 v) {
    for (int i = 0; i < 3; i++)
        to[i] = v.e[i];
}

static void put_quat(IrValue *to, Quat q) {
    put_vec(to, q.v);
    to[3] = q.w;
}

static void put_joint(const Lowering *lowering, const IkLinks *links, int bone, bool is_root, IrValue *in) {
    Ir *ir = lowering->ir;
    const Bone *bones = lowering->rig->bones;
    if (!is_root && !bones[bone].connected) {
        Vec3 tail = {.e[1] = ir_const(ir, bones[bones[bone].parent].length)};
        Vec3 scale = ik_parent_scale(lowering, links, bone);
        put_vec(in + RIG_IK_OFFSET, vec_product(ir, scale, vec_sub(ir, ik_link(links, bone)->head, tail)));
    }
    put_quat(in + RIG_IK_TURN, ik_turn_from_rest(lowering, links, bone));
    in[RIG_IK_LENGTH] = ik_length(lowering, links, bone);
}

static void put_inputs(const Lowering *lowering, const IkLinks *links, const IkTree *tree,
                       const IkDemand *demands, IrValue *in) {
    for (size_t i = 0; i < tree->bones.count; i++, in += RIG_IK_JOINT_INPUT_SIZE)
        put_joint(lowering, links, tree->bones.at[i], i == 0, in);
    for (size_t i = 0; i < tree->goal_count; i++, in += RIG_IK_GOAL_INPUT_SIZE) {
        put_vec(in + RIG_IK_POSITION, demands[i].position);
        put_quat(in + RIG_IK_ROTATION, demands[i].rotation);
        in[RIG_IK_POSITION_WEIGHT] = demands[i].position_weight;
        in[RIG_IK_ROTATION_WEIGHT] = demands[i].rotation_weight;
    }
    if (!ik_goal_with_pole(tree)) return;
    put_vec(in + RIG_IK_POLE, demands->pole);
    put_vec(in + RIG_IK_POLE_SIDE, demands->pole_side);
}

// A hinge that starts out turned only about its own axis stays so, which later work can build on.
static Quat change_of(Ir *ir, const IkJoint *joint, bool faces_pole, const IrValue *start,
                      const IrValue *change) {
    bool is_hinge = ik_lock_count(joint) >= 2 && !faces_pole;
    for (int axis = 0; axis < 3; axis++)
        if (joint->lock[axis] && start[axis] != IR_ZERO) is_hinge = false;

    Quat q = {.w = change[3]};
    for (int axis = 0; axis < 3; axis++)
        q.v.e[axis] = is_hinge && joint->lock[axis] ? IR_ZERO : change[axis];
    return quat_assume_unit(ir, q);
}

IkMotion *ik_iterate(const Lowering *lowering, const IkLinks *links, const IkTree *tree,
                     const IkDemand *demands, IrCall call, IrValue is_wanted) {
    Ir *ir = lowering->ir;
    size_t count = tree->bones.count;
    bool has_pole = ik_goal_with_pole(tree) != NULL;
    call.in_count = RIG_IK_CHAIN_INPUT + count * RIG_IK_JOINT_INPUT_SIZE +
                    tree->goal_count * RIG_IK_GOAL_INPUT_SIZE + (has_pole ? RIG_IK_POLE_INPUT_SIZE : 0);
    call.out_count = count * RIG_IK_JOINT_OUTPUT_SIZE;
    IrValue *in = ARENA_NEW(lowering->arena, IrValue, call.in_count);
    IrValue *out = ARENA_NEW(lowering->arena, IrValue, call.out_count);
    in[RIG_IK_IS_WANTED] = ir_select(ir, is_wanted, IR_ONE, IR_ZERO);
    put_inputs(lowering, links, tree, demands, in + RIG_IK_CHAIN_INPUT);
    call.in = in;
    call.is_optional = true;
    ir_call(ir, call, out);

    IkMotion *motions = ARENA_NEW(lowering->arena, IkMotion, count);
    for (size_t i = 0; i < count; i++, out += RIG_IK_JOINT_OUTPUT_SIZE) {
        int bone = tree->bones.at[i];
        const IrValue *start = in + RIG_IK_CHAIN_INPUT + i * RIG_IK_JOINT_INPUT_SIZE + RIG_IK_TURN;
        motions[i].change =
            change_of(ir, &lowering->rig->bones[bone].ik, has_pole && i == 0, start, out + RIG_IK_CHANGE);
        motions[i].growth = ik_stretches(lowering->rig, tree, bone) ? out[RIG_IK_GROWTH] : IR_ONE;
    }
    return motions;
}
