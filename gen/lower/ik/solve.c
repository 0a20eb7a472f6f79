#include "lower/ik/solve.h"

#include <math.h>

#include "geometry/decompose.h"
#include "lower/constraints/constraint.h"
#include "lower/drivers/value.h"
#include "lower/ik/table.h"
#include "lower/pose/channels.h"
#include "rigc_ik.h"

// One tree on its way to the solver.
typedef struct {
    Lowering *lowering;
    Ir *ir;
    const IkTree *tree;
    IkLinks *links;
    Transform chain_space; // in the frame of the links' base
    IrValue acts;          // a condition
} Problem;

static void put_vec(IrValue *to, Vec3 v) {
    for (int i = 0; i < 3; i++)
        to[i] = v.e[i];
}

static void put_quat(IrValue *to, Quat q) {
    put_vec(to, q.v);
    to[3] = q.w;
}

static IrValue influence_of(Lowering *lowering, const Constraint *constraint) {
    return ir_clamp(lowering->ir, lower_value(lowering, constraint->influence), 0, 1);
}

// Of a bone's IK constraints, only the first that has any influence acts.
static IrValue goal_acts(Lowering *lowering, const IkGoal *goal) {
    Ir *ir = lowering->ir;
    IrValue acts = ir_less(ir, IR_ZERO, influence_of(lowering, goal->constraint));
    for (const Constraint *other = lowering->rig->bones[goal->owner].constraints; other < goal->constraint;
         other++)
        if (ik_is_at_work(other))
            acts = ir_and(ir, acts, ir_less_equal(ir, influence_of(lowering, other), IR_ZERO));
    return acts;
}

static IrValue tree_acts(Lowering *lowering, const IkTree *tree) {
    if (tree->goal_count == 1) return goal_acts(lowering, tree->goals);
    for (const IkGoal *goal = tree->goals; goal < tree->goals + tree->goal_count; goal++) {
        if (goal_acts(lowering, goal) != IR_TRUE)
            refuse(lowering, goal->constraint->place,
                   "its chain starts at the same bone as another, so its influence must stay above 0: at 0, "
                   "Blender's versions disagree; shorten the chains until they share no bone");
        bool is_one_of_several_positions = goal->constraint->settings[IK_USE_LOCATION].flag &&
                                           ik_count_goals_with(tree, IK_USE_LOCATION) > 1;
        if (goal->constraint->pole_target &&
            (!is_one_of_several_positions || influence_of(lowering, goal->constraint) != IR_ONE))
            refuse(lowering, goal->constraint->place,
                   "its chain starts at the same bone as another, where a pole is not supported with these "
                   "settings; remove the pole, or shorten the chains until they share no bone");
    }
    return IR_TRUE;
}

static IrValue length_of(const Problem *problem, int bone) {
    return ir_scale(problem->ir, problem->lowering->rig->bones[bone].length,
                    ik_link(problem->links, bone)->scale.e[1]);
}

static void put_joint(const Problem *problem, int bone, IrValue *in) {
    Ir *ir = problem->ir;
    const Bone *bones = problem->lowering->rig->bones;
    const IkLink *link = ik_link(problem->links, bone);
    if (bone != problem->tree->bones.at[0] && !bones[bone].connected) {
        Vec3 tail = {.e[1] = ir_const(ir, bones[bones[bone].parent].length)};
        Vec3 scale = ik_parent_scale(problem->lowering, problem->links, bone);
        put_vec(in + RIG_IK_OFFSET, vec_product(ir, scale, vec_sub(ir, link->head, tail)));
    }
    Transform from_rest = transform_inverse(ir, ik_rest_rotation(problem->lowering, bone));
    put_quat(in + RIG_IK_TURN, transform_quat(ir, transform_mul(ir, from_rest, link->rotation)));
    in[RIG_IK_LENGTH] = length_of(problem, bone);
}

static Transform in_chain_space(const Problem *problem, Pose pose) {
    return pose_relative(problem->ir, pose_mul(problem->ir, problem->links->base, problem->chain_space),
                         pose);
}

// The commonest cycle, which deserves its own advice.
static bool rides_on_chain(const Problem *problem, const Constraint *constraint, const Target *target) {
    Lowering *lowering = problem->lowering;
    const IkGroup *group = problem->links->group;
    for (int bone = target ? target->bone : NO_INDEX; bone >= group->bones.at[0];
         bone = lowering->rig->bones[bone].parent) {
        if (lowering->ik_groups[bone] != group || !ik_may_move(lowering, bone)) continue;
        refuse(lowering, constraint->place,
               "dependency cycle: its %s rides on bone \"%s\", which the chain moves; parent it to something "
               "else, or lower the Chain Length",
               target == constraint->target ? "target" : "pole", lowering->rig->bones[bone].name);
        return true;
    }
    return false;
}

static Vec3 point_of(const Problem *problem, const Target *target) {
    Pose point = read_target_point(problem->lowering, target);
    point.local = transform_at(point.local, TRANSFORM_IDENTITY);
    return in_chain_space(problem, point).origin;
}

static Quat rotation_of(const Problem *problem, const Constraint *constraint) {
    Transform rotation, frame = in_chain_space(problem, read_target(problem->lowering, constraint->target));
    Vec3 scale;
    if (!ik_split_scale(problem->lowering, frame, &rotation, &scale))
        refuse(
            problem->lowering, constraint->place,
            "seen from the chain, the target is sheared or mirrored, so it has no rotation to reach; apply "
            "the scale of the armature and the target, or switch Rotation off");
    return transform_quat(problem->ir, rotation);
}

static IrValue weight_of(const Problem *problem, const Constraint *constraint, int flag, int weight) {
    if (!constraint->settings[flag].flag) return IR_ZERO;
    IrValue value = lower_value(problem->lowering, constraint->settings[weight].value);
    return ir_select(problem->ir, problem->acts, ir_clamp(problem->ir, value, 0.01, 1), IR_ZERO);
}

// Without a pole, influence moves the goal: from where the tip is before IK, toward the target.
static void put_goal(const Problem *problem, const IkGoal *goal, IrValue *in) {
    Ir *ir = problem->ir;
    const Constraint *constraint = goal->constraint;
    IrValue influence = constraint->pole_target ? IR_ONE : influence_of(problem->lowering, constraint);
    Transform tip =
        pose_relative(ir, (Pose){.local = problem->chain_space},
                      (Pose){.local = ik_rigid_frame(problem->lowering, problem->links, goal->tip)});
    if (constraint->settings[IK_USE_LOCATION].flag) {
        Vec3 tail = transform_point(ir, tip, (Vec3){.e[1] = length_of(problem, goal->tip)});
        put_vec(in + RIG_IK_POSITION, vec_lerp(ir, tail, point_of(problem, constraint->target), influence));
    }
    if (constraint->settings[IK_USE_ROTATION].flag) {
        Quat before = transform_quat(ir, tip);
        put_quat(in + RIG_IK_ROTATION, quat_slerp(ir, before, rotation_of(problem, constraint), influence));
    }
    in[RIG_IK_POSITION_WEIGHT] = weight_of(problem, constraint, IK_USE_LOCATION, IK_WEIGHT);
    in[RIG_IK_ROTATION_WEIGHT] = weight_of(problem, constraint, IK_USE_ROTATION, IK_ORIENT_WEIGHT);
}

static void put_pole(const Problem *problem, const Constraint *constraint, IrValue *in) {
    Ir *ir = problem->ir;
    IrValue angle = lower_value(problem->lowering, constraint->settings[IK_POLE_ANGLE].value);
    angle = ir_clamp(ir, angle, -M_PI, M_PI);
    put_vec(in + RIG_IK_POLE, point_of(problem, constraint->pole_target));
    in[RIG_IK_POLE_SIDE + RIG_IK_X] = ir_cos(ir, angle);
    in[RIG_IK_POLE_SIDE + RIG_IK_Z] = ir_sin(ir, angle);
}

static void put_inputs(const Problem *problem, IrCall *call) {
    const IkTree *tree = problem->tree;
    const IkGoal *pole = ik_goal_with_pole(tree);
    call->in_count = tree->bones.count * RIG_IK_JOINT_INPUT_SIZE + tree->goal_count * RIG_IK_GOAL_INPUT_SIZE +
                     (pole ? RIG_IK_POLE_INPUT_SIZE : 0);
    IrValue *in = ARENA_NEW(problem->lowering->arena, IrValue, call->in_count);
    call->in = in;
    for (size_t i = 0; i < tree->bones.count; i++, in += RIG_IK_JOINT_INPUT_SIZE)
        put_joint(problem, tree->bones.at[i], in);
    for (size_t i = 0; i < tree->goal_count; i++, in += RIG_IK_GOAL_INPUT_SIZE)
        put_goal(problem, &tree->goals[i], in);
    if (pole) put_pole(problem, pole->constraint, in);
}

static IrValue growth_of(const Problem *problem, const IrValue *out, int place) {
    if (place == NO_INDEX ||
        !ik_stretches(problem->lowering->rig, problem->tree, problem->tree->bones.at[place]))
        return IR_ONE;
    return ir_clamp(problem->ir, out[place * RIG_IK_JOINT_OUTPUT_SIZE + RIG_IK_GROWTH], 1e-6, LARGEST_SCALE);
}

static int lock_count(const IkJoint *joint) {
    return joint->lock[0] + joint->lock[1] + joint->lock[2];
}

// A hinge that starts out turned only about its own axis stays so, which later work can build on.
static Quat change_of(const Problem *problem, const IrValue *in, const IrValue *out, int place) {
    const IkJoint *joint = &problem->lowering->rig->bones[problem->tree->bones.at[place]].ik;
    const IrValue *start = in + place * RIG_IK_JOINT_INPUT_SIZE + RIG_IK_TURN;
    const IrValue *change = out + place * RIG_IK_JOINT_OUTPUT_SIZE + RIG_IK_CHANGE;
    bool is_hinge = lock_count(joint) >= 2 && !(place == 0 && ik_goal_with_pole(problem->tree));
    for (int axis = 0; axis < 3; axis++)
        if (joint->lock[axis] && start[axis] != IR_ZERO) is_hinge = false;

    Quat q = {.w = change[3]};
    for (int axis = 0; axis < 3; axis++)
        q.v.e[axis] = is_hinge && joint->lock[axis] ? IR_ZERO : change[axis];
    return quat_assume_unit(problem->ir, q);
}

// Takes `share` of each bone's turn, and of its growth beyond its parent's. A bone grows along all axes.
static void apply_output(const Problem *problem, const IrValue *in, const IrValue *out, IrValue share) {
    Ir *ir = problem->ir;
    IkBones bones = problem->tree->bones;
    IrValue *growths = ARENA_NEW(problem->lowering->arena, IrValue, bones.count);
    for (int i = 0; i < (int)bones.count; i++) {
        Quat change = quat_slerp(ir, QUAT_IDENTITY, change_of(problem, in, out, i), share);
        change = quat_select(ir, problem->acts, change, QUAT_IDENTITY);

        int parent = ik_place_of(bones, problem->lowering->rig->bones[bones.at[i]].parent);
        growths[i] = growth_of(problem, out, i);
        if (share != IR_ONE) {
            IrValue beyond = ir_div(ir, growths[i], growth_of(problem, out, parent));
            growths[i] = lerp(ir, IR_ONE, beyond, share);
            if (parent != NO_INDEX) growths[i] = ir_mul(ir, growths[parent], growths[i]);
        }
        IkLink *link = ik_link(problem->links, bones.at[i]);
        link->rotation = transform_mul(ir, link->rotation, transform_of_quat(ir, change));
        link->scale = vec_scale(ir, growths[i], link->scale);
    }
}

static void solve_tree(Lowering *lowering, const IkTree *tree, IkLinks *links) {
    Ir *ir = lowering->ir;
    int root = tree->bones.at[0];
    Problem problem = {lowering, ir, tree, links, .acts = tree_acts(lowering, tree)};
    IrCall call = {.out_count = tree->bones.count * RIG_IK_JOINT_OUTPUT_SIZE};
    if (problem.acts == IR_FALSE || !ik_prepare_call(lowering, tree, &call)) return;

    for (const IkGoal *goal = tree->goals; goal < tree->goals + tree->goal_count; goal++)
        if (rides_on_chain(&problem, goal->constraint, goal->constraint->target) ||
            rides_on_chain(&problem, goal->constraint, goal->constraint->pole_target))
            return;

    Transform parent = ik_rigid_frame(lowering, links, lowering->rig->bones[root].parent);
    problem.chain_space = transform_mul(ir, parent, ik_rest_rotation(lowering, root));
    problem.chain_space.origin = ik_rigid_frame(lowering, links, root).origin;
    put_inputs(&problem, &call);

    // with a pole, influence takes a share of the result
    const Constraint *first = tree->goals[0].constraint;
    IrValue *out = ARENA_NEW(lowering->arena, IrValue, call.out_count);
    ir_call(ir, call, out);
    apply_output(&problem, call.in, out, first->pole_target ? influence_of(lowering, first) : IR_ONE);
}

// The length in rig space of the goal's chain, at rest.
static double reach_of(const Rig *rig, const IkGoal *goal) {
    double reach = 0;
    for (int bone = goal->tip; bone >= goal->root; bone = rig->bones[bone].parent) {
        const double *y = rig->bones[bone].rest.axis[1];
        reach += rig->bones[bone].length * sqrt(y[0] * y[0] + y[1] * y[1] + y[2] * y[2]);
    }
    return reach;
}

void ik_solve_group(Lowering *lowering, const IkGroup *group, TaskResult *result) {
    IkLinks *links = ik_links_before(lowering, group);
    for (const IkTree *tree = group->trees; tree < group->trees + group->tree_count; tree++) {
        solve_tree(lowering, tree, links);
        for (size_t i = 0; i < tree->goal_count; i++)
            result->ik_reach = fmax(result->ik_reach, reach_of(lowering->rig, &tree->goals[i]));
    }
    result->links = links;
}

static bool has_pole(const IkGroup *group) {
    for (size_t i = 0; i < group->tree_count; i++)
        if (ik_goal_with_pole(&group->trees[i])) return true;
    return false;
}

bool ik_may_move(Lowering *lowering, int bone) {
    const IkGroup *group = lowering->ik_groups[bone];
    for (; bone != NO_INDEX && group && lowering->ik_groups[bone] == group;
         bone = lowering->rig->bones[bone].parent) {
        const Bone *source = &lowering->rig->bones[bone];
        if (lock_count(&source->ik) < 3 || source->ik.stretch > 0 || has_pole(group)) return true;

        // a locked axis returns to rest, so the bone must be there already
        if (source->constraint_count > 0 || !source->inherits_rotation) return true;
        Transform posed = channel_transform(lowering, bone);
        if (!quat_is_identity(posed.turn) || !mat_same(posed.basis, MAT3_IDENTITY)) return true;
    }
    return false;
}
