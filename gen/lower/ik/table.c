#include "lower/ik/table.h"

#include <math.h>
#include <string.h>

#include "rigc_affine.h"
#include "rigc_ik.h"

IR_DEFINE_SOLVER(short_rates, rig_ik_rates_short, "rigc_ik.h", ir_rates_unknown);
IR_DEFINE_SOLVER(long_rates, rig_ik_rates_long, "rigc_ik.h", ir_rates_unknown);

static IrValue chain_rates(Ir *ir, const IrCallRates *solved) {
    Arena arena = {0};
    IrCall call = solved->call;
    size_t ins = call.in_count, outs = call.out_count;
    IrValue *in = ARENA_NEW(&arena, IrValue, 2 * ins + outs), *out = ARENA_NEW(&arena, IrValue, outs + 1);
    memcpy(in, call.in, ins * sizeof *in);
    memcpy(in + ins, solved->in_rates, ins * sizeof *in);
    memcpy(in + 2 * ins, solved->out, outs * sizeof *in);
    call.solver = call.solver->run == rig_solve_ik_short ? &short_rates : &long_rates;
    call.in = in;
    call.in_count = 2 * ins + outs;
    call.out_count = outs + 1;
    ir_call(ir, call, out);
    memcpy(solved->out_rates, out, outs * sizeof *out);
    IrValue unknown = ir_less(ir, IR_ZERO, out[outs]);
    arena_free(&arena);
    return unknown;
}

IR_DEFINE_SOLVER(short_chain, rig_solve_ik_short, "rigc_ik.h", chain_rates);
IR_DEFINE_SOLVER(long_chain, rig_solve_ik_long, "rigc_ik.h", chain_rates);

// However stiff a free axis is, and however little a bone stretches, Blender leaves it this mobile.
static const double LEAST_MOBILITY = 0.01;

size_t ik_count_goals_with(const IkTree *tree, int flag) {
    size_t count = 0;
    for (size_t i = 0; i < tree->goal_count; i++)
        count += tree->goals[i].constraint->settings[flag].flag;
    return count;
}

// A fork whose constraints all allow stretch does not stretch.
bool ik_stretches(const Rig *rig, const IkTree *tree, int bone) {
    return rig->bones[bone].ik.stretch > 0 && tree->goal_count == 1 &&
           ik_count_goals_with(tree, IK_USE_STRETCH);
}

const IkGoal *ik_goal_with_pole(const IkTree *tree) {
    const IkGoal *goal = &tree->goals[0];
    bool counts = tree->goal_count == 1 && goal->constraint->settings[IK_USE_LOCATION].flag;
    return counts && goal->constraint->pole_target ? goal : NULL;
}

// With only Y locked, Blender heeds the limits on X and Z together or not at all.
AngleLimit ik_limit_of(const IkJoint *joint, int axis) {
    bool only_swings = !joint->lock[0] && joint->lock[1] && !joint->lock[2];
    if (!joint->limited[axis] || joint->lock[axis] ||
        (only_swings && !(joint->limited[0] && joint->limited[2])))
        return (AngleLimit){0};
    const double *ends = joint->limits[axis];
    return (AngleLimit){true, fmin(fmax(ends[0], -M_PI), M_PI), fmin(fmax(ends[1], -M_PI), M_PI)};
}

int ik_lock_count(const IkJoint *joint) {
    return joint->lock[0] + joint->lock[1] + joint->lock[2];
}

// The size of the system that each step solves.
static size_t row_count(const IkTree *tree) {
    return 3 * (ik_count_goals_with(tree, IK_USE_LOCATION) + ik_count_goals_with(tree, IK_USE_ROTATION));
}

static size_t column_count(const Rig *rig, const IkTree *tree) {
    size_t count = 0;
    for (size_t i = 0; i < tree->bones.count; i++) {
        int bone = tree->bones.at[i];
        count += (size_t)(3 - ik_lock_count(&rig->bones[bone].ik)) + ik_stretches(rig, tree, bone);
    }
    return count;
}

// Moving and placing each bone, filling each cell, and about four sweeps over every pair of rows.
size_t ik_step_operations(const Rig *rig, const IkTree *tree) {
    size_t rows = row_count(tree), columns = column_count(rig, tree), pairs = rows * (rows - 1) / 2;
    return 200 * tree->bones.count + 30 * rows * columns + 4 * pairs * (12 * columns + 6 * rows + 20);
}

size_t ik_most_steps(const IkTree *tree) {
    double most = 0;
    for (size_t i = 0; i < tree->goal_count; i++)
        most = fmax(most, tree->goals[i].constraint->settings[IK_ITERATIONS].value->number);
    return (size_t)most;
}

static rig_affine affine_of(const Frame *frame) {
    rig_affine affine;
    _Static_assert(sizeof affine == sizeof *frame, "both are four columns");
    memcpy(&affine, frame, sizeof affine);
    return affine;
}

// With Blender's rounding errors left in. They shake its solver out of the cycles that a perfectly
// symmetric chain can fall into, and must do the same here.
static rig_quat rest_as_exported(const Rig *rig, const Bone *bone) {
    rig_affine rest = affine_of(&bone->rest), from_parent;
    if (bone->parent != NO_INDEX) {
        rig_affine parent = affine_of(&rig->bones[bone->parent].rest);
        if (rig_affine_invert(&from_parent, &parent)) rig_affine_mul(&rest, &from_parent, &rest);
    }
    return rig_affine_orientation(&rest);
}

static void fill_joint_row(const Lowering *lowering, const IkTree *tree, int bone, double *row) {
    const Bone *source = &lowering->rig->bones[bone];
    const IkJoint *joint = &source->ik;
    rig_quat rest = rest_as_exported(lowering->rig, source);
    row[RIG_IK_PARENT] = ik_place_of(tree->bones, source->parent);
    memcpy(row + RIG_IK_REST, &rest, sizeof rest);

    for (int axis = 0; axis < 3; axis++) {
        if (joint->lock[axis]) continue;
        row[RIG_IK_MOBILITY + axis] = fmin(fmax(1 - joint->stiffness[axis], LEAST_MOBILITY), 1);
        AngleLimit limit = ik_limit_of(joint, axis);
        row[RIG_IK_LIMITED + axis] = limit.applies;
        row[RIG_IK_MIN + axis] = limit.low;
        row[RIG_IK_MAX + axis] = limit.high;
    }
    if (!ik_stretches(lowering->rig, tree, bone)) return;
    row[RIG_IK_MOBILITY + RIG_IK_STRETCH] = fmin(fmax(joint->stretch * joint->stretch, LEAST_MOBILITY), 1);
}

static const IrSolver *solver_for(const Rig *rig, const IkTree *tree) {
    size_t joints = tree->bones.count, goals = tree->goal_count;
    size_t rows = row_count(tree), columns = column_count(rig, tree), work = RIG_IK_WORK_SIZE(rows, columns);
    if (goals <= RIG_IK_SHORT_GOALS && joints <= RIG_IK_SHORT_JOINTS && work <= RIG_IK_SHORT_WORK)
        return &short_chain;
    if (goals <= RIG_IK_LONG_GOALS && joints <= RIG_IK_LONG_JOINTS && work <= RIG_IK_LONG_WORK)
        return &long_chain;
    return NULL;
}

// Whether a fork stretches then hangs on the order of the bones in Blender, which a map does not keep.
static bool has_mixed_stretch(const Rig *rig, const IkTree *tree) {
    size_t allowing = ik_count_goals_with(tree, IK_USE_STRETCH);
    for (size_t i = 0; i < tree->bones.count; i++)
        if (rig->bones[tree->bones.at[i]].ik.stretch > 0) return allowing > 0 && allowing < tree->goal_count;
    return false;
}

static const char *const *table_labels(const Lowering *lowering, const IkTree *tree, size_t table_count) {
    const char **labels = ARENA_NEW(lowering->arena, const char *, table_count),
               **row = labels + RIG_IK_HEADER_SIZE;
    labels[0] = "joints, goals, most steps, has a pole";
    for (size_t i = 0; i < tree->bones.count; i++, row += RIG_IK_JOINT_ROW_SIZE)
        *row = arena_format(lowering->arena,
                            "%s: parent, rest rotation (4), mobility (4), is limited (3), min (3), max (3)",
                            lowering->rig->bones[tree->bones.at[i]].name);
    for (size_t i = 0; i < tree->goal_count; i++, row += RIG_IK_GOAL_ROW_SIZE)
        *row = "goal: its tip, uses position, uses rotation";
    return labels;
}

bool ik_prepare_call(Lowering *lowering, const IkTree *tree, IrCall *call) {
    size_t joints = tree->bones.count;
    call->table_count =
        RIG_IK_HEADER_SIZE + joints * RIG_IK_JOINT_ROW_SIZE + tree->goal_count * RIG_IK_GOAL_ROW_SIZE;
    double *table = ARENA_NEW(lowering->arena, double, call->table_count), *row = table + RIG_IK_HEADER_SIZE;
    table[RIG_IK_JOINT_COUNT] = (double)joints;
    table[RIG_IK_GOAL_COUNT] = (double)tree->goal_count;
    table[RIG_IK_ITERATIONS] = (double)ik_most_steps(tree);
    table[RIG_IK_HAS_POLE] = ik_goal_with_pole(tree) != NULL;
    for (size_t i = 0; i < joints; i++, row += RIG_IK_JOINT_ROW_SIZE)
        fill_joint_row(lowering, tree, tree->bones.at[i], row);
    for (size_t i = 0; i < tree->goal_count; i++, row += RIG_IK_GOAL_ROW_SIZE) {
        const Setting *settings = tree->goals[i].constraint->settings;
        row[RIG_IK_TIP] = ik_place_of(tree->bones, tree->goals[i].tip);
        row[RIG_IK_USES_POSITION] = settings[IK_USE_LOCATION].flag;
        row[RIG_IK_USES_ROTATION] = settings[IK_USE_ROTATION].flag;
    }
    call->table = table;
    call->labels = table_labels(lowering, tree, call->table_count);
    call->solver = solver_for(lowering->rig, tree);

    const char *place = tree->goals[0].constraint->place;
    if (!call->solver)
        refuse(lowering, place,
               "%zu IK chains with %zu bones in all start at one bone, which is more than the solver holds; "
               "lower their Chain Lengths",
               tree->goal_count, joints);
    if (has_mixed_stretch(lowering->rig, tree))
        refuse(lowering, place,
               "IK chains that start at one bone must agree on Stretch; switch it off in all");
    return call->solver != NULL;
}
