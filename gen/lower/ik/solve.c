#include "lower/ik/solve.h"

#include <math.h>
#include <string.h>

#include "geometry/decompose.h"
#include "lower/constraints/constraint.h"
#include "lower/drivers/value.h"
#include "lower/ik/iteration.h"
#include "lower/ik/method.h"
#include "lower/ik/refusals.h"
#include "lower/pose/channels.h"

// In chain lengths.
static const double NEAR_ENOUGH = 0.002;

// One tree on its way to the solver.
typedef struct {
    Lowering *lowering;
    Ir *ir;
    const IkTree *tree;
    IkLinks *links;
    Transform chain_space; // in the frame of the links' base
    IrValue acts;          // a condition
} Problem;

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
    FOR_EACH (const IkGoal, goal, tree->goals, tree->goal_count) {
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

static IrValue weight_of(const Problem *problem, const Constraint *constraint, int weight) {
    return ir_clamp(problem->ir, lower_value(problem->lowering, constraint->settings[weight].value), 0.01, 1);
}

// The tip's frame, in chain space.
static Transform tip_of(const Problem *problem, const IkGoal *goal) {
    return pose_relative(problem->ir, (Pose){.local = problem->chain_space},
                         (Pose){.local = ik_rigid_frame(problem->lowering, problem->links, goal->tip)});
}

static Vec3 tail_of(const Problem *problem, const IkGoal *goal) {
    Vec3 tail = {.e[1] = ik_length(problem->lowering, problem->links, goal->tip)};
    return transform_point(problem->ir, tip_of(problem, goal), tail);
}

// Without a pole, influence moves the goal: from where the tip is before IK, toward the target.
static IkDemand demand_of(const Problem *problem, const IkGoal *goal) {
    Ir *ir = problem->ir;
    const Constraint *constraint = goal->constraint;
    IrValue influence = constraint->pole_target ? IR_ONE : influence_of(problem->lowering, constraint);
    IkDemand demand = {0};
    if (ik_uses_itasc(constraint))
        ik_check_itasc(problem->lowering, problem->links, problem->tree, goal,
                       influence_of(problem->lowering, constraint));
    if (constraint->settings[IK_USE_LOCATION].flag) {
        Vec3 before = tail_of(problem, goal);
        demand.position = vec_lerp(ir, before, point_of(problem, constraint->target), influence);
        demand.position_weight = weight_of(problem, constraint, IK_WEIGHT);
    }
    if (constraint->settings[IK_USE_ROTATION].flag) {
        Quat before = transform_quat(ir, tip_of(problem, goal));
        demand.rotation = quat_slerp(ir, before, rotation_of(problem, constraint), influence);
        demand.rotation_weight = weight_of(problem, constraint, IK_ORIENT_WEIGHT);
    }
    if (ik_goal_with_pole(problem->tree)) {
        IrValue angle = lower_value(problem->lowering, constraint->settings[IK_POLE_ANGLE].value);
        angle = ir_clamp(ir, angle, -M_PI, M_PI);
        demand.pole = point_of(problem, constraint->pole_target);
        demand.pole_side.e[0] = ir_cos(ir, angle);
        demand.pole_side.e[2] = ir_sin(ir, angle);
    }
    return demand;
}

// Takes `share` of each bone's turn, and of its growth beyond its parent's. A bone grows along all axes.
static void apply_motions(const Problem *problem, IkMotion *motions, IrValue share) {
    Ir *ir = problem->ir;
    IkBones bones = problem->tree->bones;
    IrValue *growths = ARENA_NEW(problem->lowering->arena, IrValue, bones.count);
    for (size_t i = 0; i < bones.count; i++) {
        Quat change = quat_slerp(ir, QUAT_IDENTITY, motions[i].change, share);
        change = quat_select(ir, problem->acts, change, QUAT_IDENTITY);

        int parent = ik_place_of(bones, problem->lowering->rig->bones[bones.at[i]].parent);
        IrValue growth = ir_clamp(ir, motions[i].growth, 1e-6, LARGEST_SCALE);
        growths[i] = motions[i].growth = ir_select(ir, problem->acts, growth, IR_ONE);
        if (share != IR_ONE) {
            IrValue beyond = parent == NO_INDEX ? growths[i] : ir_div(ir, growths[i], motions[parent].growth);
            growths[i] = lerp(ir, IR_ONE, beyond, share);
            if (parent != NO_INDEX) growths[i] = ir_mul(ir, growths[parent], growths[i]);
        }
        IkLink *link = ik_link(problem->links, bones.at[i]);
        link->rotation = transform_mul(ir, link->rotation, transform_of_quat(ir, change));
        link->scale = vec_scale(ir, growths[i], link->scale);
    }
}

// Whether the solved chain ends further from a position that it is to reach than Blender's rule for stopping
// explains.
static IrValue misses(const Problem *problem, const IkDemand *demands) {
    Ir *ir = problem->ir;
    const IkTree *tree = problem->tree;
    IrValue allowed = ir_const(ir, NEAR_ENOUGH * ik_tree_size(problem->lowering->rig, tree)), any = IR_FALSE;
    for (size_t i = 0; i < tree->goal_count; i++) {
        if (demands[i].position_weight == IR_ZERO) continue;
        IrValue miss = vec_length(ir, vec_sub(ir, tail_of(problem, &tree->goals[i]), demands[i].position));
        any = ir_or(ir, any, ir_less(ir, allowed, miss));
    }
    return any;
}

static void push_parts(const Problem *problem, IrValue **values, size_t *count, Quat q, IrValue more) {
    const IrValue parts[] = {q.v.e[0], q.v.e[1], q.v.e[2], q.w, more};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        ARENA_PUSH(problem->lowering->arena, *values, *count, parts[i]);
}

// The operations between the demands and the motions.
static size_t operations_of(const Problem *problem, const IkDemand *demands, const IkMotion *motions) {
    IrValue *values = NULL;
    size_t count = 0;
    FOR_EACH (const IkDemand, demand, demands, problem->tree->goal_count) {
        push_parts(problem, &values, &count, demand->rotation, IR_ZERO);
        push_parts(problem, &values, &count, (Quat){.v = demand->position}, IR_ZERO);
        push_parts(problem, &values, &count, (Quat){.v = demand->pole}, IR_ZERO);
    }
    for (size_t i = 0; i < problem->tree->bones.count; i++) {
        const IkLink *link = ik_link(problem->links, problem->tree->bones.at[i]);
        push_parts(problem, &values, &count, link->rotation.turn, link->scale.e[1]);
        push_parts(problem, &values, &count, (Quat){.v = link->head}, IR_ZERO);
    }
    size_t given = ir_count(problem->ir, values, count).total;
    for (size_t i = 0; i < problem->tree->bones.count; i++)
        push_parts(problem, &values, &count, motions[i].change, motions[i].growth);
    return ir_count(problem->ir, values, count).total - given;
}

static bool are_fixed(const Ir *ir, const IkMotion *motions, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!vec_is_const(ir, motions[i].change.v, NULL) || !ir_is_const(ir, motions[i].growth, NULL))
            return false;
    return true;
}

static void solve_demands(const Problem *problem, const IkDemand *demands, IrCall call) {
    Lowering *lowering = problem->lowering;
    Ir *ir = problem->ir;
    const IkTree *tree = problem->tree;
    IkChain chain = {.constraint = tree->goals[0].constraint, .most_steps = ik_most_steps(tree)};
    chain.step_operations = ik_step_operations(lowering->rig, tree);

    // an iteration that the compiler can run to its end needs no formula
    IkMotion *motions = ik_iterate(lowering, problem->links, tree, demands, call, problem->acts);
    bool is_fixed = are_fixed(ir, motions, tree->bones.count);
    chain.choice = is_fixed ? (IkChoice){.method = IK_FIXED} : ik_choice_for(lowering, chain.constraint);
    IrValue fit[IK_FIT_SIZE];
    ik_put_fit(lowering, &chain.choice, fit);
    IkExact exact = {.cannot_close = IR_FALSE};
    if (!is_fixed && ik_solve_exactly(lowering, problem->links, tree, demands, fit, &exact)) {
        chain.form = exact.form;
        chain.slack = exact.slack;
        chain.exact_operations = operations_of(problem, demands, exact.motions);
        memcpy(chain.risks, exact.risks, sizeof chain.risks);
        memcpy(chain.errand, exact.errand.e, sizeof chain.errand);
    } else if (!is_fixed) {
        chain.choice = IK_UNSOLVED;
    }

    if (chain.choice.reason) ik_check_iterated(lowering, tree);

    IrValue iterates = chain.iterates = ik_must_iterate(lowering, &chain, fit);
    if (exact.motions && iterates != IR_TRUE) {
        motions =
            ik_iterate(lowering, problem->links, tree, demands, call, ir_and(ir, problem->acts, iterates));
        for (size_t i = 0; i < tree->bones.count; i++) {
            motions[i].change = quat_select(ir, iterates, motions[i].change, exact.motions[i].change);
            motions[i].growth = ir_select(ir, iterates, motions[i].growth, exact.motions[i].growth);
        }
    }

    // with a pole, influence takes a share of the result, and less than all is not meant to close
    IrValue share = chain.constraint->pole_target ? influence_of(lowering, chain.constraint) : IR_ONE;
    apply_motions(problem, motions, share);
    IrValue iteration_fails = ir_and(ir, iterates, misses(problem, demands));
    IrValue fails = ir_or(ir, iteration_fails, ir_and(ir, ir_not(ir, iterates), exact.cannot_close));
    chain.cannot_close = ir_and(ir, ir_and(ir, problem->acts, ir_less_equal(ir, IR_ONE, share)), fails);
    chain.is_open = chain.cannot_close;
    if (chain.form && iterates != IR_FALSE) {
        IrValue reaches = ir_less(ir, exact.risks[IK_RISK_MISS], ir_const(ir, NEAR_ENOUGH * NEAR_ENOUGH));
        chain.is_open = ir_and(ir, chain.is_open, ir_or(ir, exact.cannot_close, reaches));
    }
    ARENA_PUSH(lowering->arena, lowering->program->chains, lowering->program->chain_count, chain);
}

static void solve_tree(Lowering *lowering, const IkTree *tree, IkLinks *links) {
    Ir *ir = lowering->ir;
    int root = tree->bones.at[0];
    Problem problem = {lowering, ir, tree, links, .acts = tree_acts(lowering, tree)};
    IrCall call = {0};
    if (problem.acts == IR_FALSE || !ik_prepare_call(lowering, tree, &call)) return;

    FOR_EACH (const IkGoal, goal, tree->goals, tree->goal_count)
        if (rides_on_chain(&problem, goal->constraint, goal->constraint->target) ||
            rides_on_chain(&problem, goal->constraint, goal->constraint->pole_target))
            return;

    Transform parent = ik_rigid_frame(lowering, links, lowering->rig->bones[root].parent);
    problem.chain_space = transform_mul(ir, parent, ik_rest_rotation(lowering, root));
    problem.chain_space.origin = ik_rigid_frame(lowering, links, root).origin;
    IkDemand *demands = ARENA_NEW(lowering->arena, IkDemand, tree->goal_count);
    for (size_t i = 0; i < tree->goal_count; i++)
        demands[i] = demand_of(&problem, &tree->goals[i]);
    solve_demands(&problem, demands, call);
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
    FOR_EACH (const IkTree, tree, group->trees, group->tree_count) {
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
        if (ik_lock_count(&source->ik) < 3 || source->ik.stretch > 0 || has_pole(group)) return true;

        // a locked axis returns to rest, so the bone must be there already
        if (source->constraint_count > 0 || !source->inherits_rotation) return true;
        Transform posed = channel_transform(lowering, bone);
        if (!quat_is_identity(posed.turn) || !mat_same(posed.basis, MAT3_IDENTITY)) return true;
    }
    return false;
}
