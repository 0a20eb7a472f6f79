#include "rigc_affine.h"
#include "rigc_ik_chain.h"
#include "rigc_ik_sdls.h"
#include "rigc_math.h"

/* Blender stops after a step smaller than RIG_IK_SETTLED radians, though not before FEWEST_STEPS. A stretch
 * counts for more than a turn. Stopping where it does matters: it can still be far from the goal. Only the
 * tests of derivatives go on. */
#ifndef RIG_IK_SETTLED
#define RIG_IK_SETTLED RIG_R(1e-3)
#endif
#define STRETCH_IMPORTANCE RIG_R(100.0)
enum { FEWEST_STEPS = 12 };

/* A chain is in a cycle if its tip's place and turn change by less than SAME_PLACE in LAP steps. */
#define SAME_PLACE RIG_R(5e-6)
enum { LAP = 8, MARK_SIZE = 7 };

static void lay_out(rig_sdls *system, const rig_ik_chain *chain, rig_real *work) {
    system->rows = system->columns = 0;
    system->mobility = work;
    for (int i = 0; i < chain->goal_count; i++)
        system->rows += 3 * (chain->goals[i].uses_position + chain->goals[i].uses_rotation);
    for (int i = 0; i < chain->joint_count; i++)
        for (int freedom = 0; freedom < RIG_IK_FREEDOMS; freedom++)
            if (rig_ik_is_free(&chain->joints[i], freedom))
                system->mobility[system->columns++] = chain->joints[i].row[RIG_IK_MOBILITY + freedom];
    system->leverage = system->mobility + system->columns;
    system->step = system->leverage + system->columns;
    system->cells = system->step + system->columns;
}

static rig_vec3 position_error(const rig_ik_goal *goal, const rig_ik_joint *tip) {
    const rig_vec3 error = rig_vec3_sub(goal->position, tip->tail);
    const rig_real distance = rig_vec3_length(error);
    return distance > goal->stride ? rig_vec3_scale(error, goal->stride / distance) : error;
}

/* The axis of the missing turn, times the sine of its angle. */
static rig_vec3 rotation_error(const rig_ik_goal *goal, const rig_ik_joint *tip) {
    const rig_quat q = rig_quat_mul(goal->rotation, rig_quat_inverse(tip->frame));
    const rig_vec3 axis = {q.x, q.y, q.z};
    return rig_vec3_scale(axis, 2 * q.w);
}

/* How a unit step of one freedom moves the tip's tail, or turns the tip. */
static rig_vec3 effect(const rig_ik_joint *joint, int freedom, rig_vec3 axis, const rig_vec3 *tail) {
    if (freedom == RIG_IK_STRETCH) return tail ? axis : rig_vec3_scale(axis, 0);
    return tail ? rig_vec3_cross(axis, rig_vec3_sub(*tail, joint->head)) : axis;
}

static void set_cells(const rig_sdls *system, int row, int column, rig_vec3 v) {
    rig_sdls_row(system, row)[column] = v.x;
    rig_sdls_row(system, row + 1)[column] = v.y;
    rig_sdls_row(system, row + 2)[column] = v.z;
}

/* Fills the three rows of a goal's position or rotation. A held freedom has no column, and what it is
 * allowed to do comes off the error. */
static void fill_rows(const rig_ik_chain *chain, const rig_sdls *system, int row, const rig_ik_goal *goal,
                      bool position, bool first_step) {
    const rig_ik_joint *tip = &chain->joints[goal->tip];
    const rig_real gain = position ? goal->position_gain : goal->rotation_gain;
    rig_vec3 error = rig_vec3_scale(position ? position_error(goal, tip) : rotation_error(goal, tip), gain);
    int column = system->columns, ancestor = goal->tip;
    for (int i = chain->joint_count - 1; i >= 0; i--) {
        const rig_ik_joint *joint = &chain->joints[i];
        for (int freedom = RIG_IK_FREEDOMS - 1; freedom >= 0; freedom--) {
            if (!rig_ik_is_free(joint, freedom)) continue;
            set_cells(system, row, --column, rig_vec3_make(0, 0, 0));
            if (i != ancestor) continue;

            const rig_vec3 axis = rig_ik_joint_axis(joint, freedom, first_step);
            const rig_vec3 motion = rig_vec3_scale(effect(joint, freedom, axis, position ? &tip->tail : NULL),
                                                   gain * rig_sqrt(system->mobility[column]));
            if (joint->held & 1U << freedom)
                error = rig_vec3_sub(error, rig_vec3_scale(motion, joint->allowed[freedom]));
            else
                set_cells(system, row, column, motion);
        }
        if (i == ancestor) ancestor = joint->parent;
    }
    set_cells(system, row, system->columns, error);
}

static void fill_system(const rig_ik_chain *chain, const rig_sdls *system, bool first_step) {
    int row = -3;
    for (const rig_ik_goal *goal = chain->goals; goal < chain->goals + chain->goal_count; goal++) {
        if (goal->uses_position) fill_rows(chain, system, row += 3, goal, true, first_step);
        if (goal->uses_rotation) fill_rows(chain, system, row += 3, goal, false, first_step);
    }
}

/* A ball's swing is held as a whole. */
static void hold(rig_ik_joint *joint, int freedom) {
    const bool swings = rig_ik_is_ball(joint) && (freedom == RIG_IK_X || freedom == RIG_IK_Z);
    joint->held |= swings ? 1U << RIG_IK_X | 1U << RIG_IK_Z : 1U << freedom;
}

typedef struct {
    rig_real largest_step;
    bool held_more;
    rig_ik_joint *nearest; /* the joint that meets a limit soonest, or NULL */
    int nearest_freedom;
    rig_real nearest_room;
} attempt;

/* Tries the system's step on every joint, and holds the freedoms that push against their limits. */
static void try_step(rig_ik_chain *chain, const rig_real *amounts, attempt *result) {
    result->largest_step = result->nearest_room = 0;
    result->held_more = false;
    result->nearest = NULL;
    result->nearest_freedom = 0;
    for (rig_ik_joint *joint = chain->joints; joint < chain->joints + chain->joint_count; joint++) {
        rig_real step[RIG_IK_FREEDOMS];
        for (int freedom = 0; freedom < RIG_IK_FREEDOMS; freedom++) {
            const rig_real importance = freedom == RIG_IK_STRETCH ? STRETCH_IMPORTANCE : 1;
            step[freedom] = rig_ik_is_free(joint, freedom) ? *amounts++ : 0;
            result->largest_step = rig_max(result->largest_step, rig_abs(step[freedom]) * importance);
        }

        const unsigned stopped = rig_ik_try_step(joint, step);
        for (int freedom = 0; freedom < RIG_IK_FREEDOMS; freedom++) {
            if (!(stopped & ~joint->held & 1U << freedom)) continue;
            const rig_real room = rig_abs(joint->allowed[freedom]);
            if (room <= 0) {
                hold(joint, freedom);
                result->held_more = true;
            } else if (!result->nearest || room < result->nearest_room) {
                result->nearest = joint;
                result->nearest_freedom = freedom;
                result->nearest_room = room;
            }
        }
    }
}

/* Finds a step within the limits, by holding one more freedom at its limit until none is overrun.
 * Returns the step's size. */
static rig_real find_step(rig_ik_chain *chain, const rig_sdls *system, bool first_step) {
    rig_real size = 0;
    attempt tried;
    for (int i = 0; i < chain->joint_count; i++)
        chain->joints[i].held = 0;
    for (;;) {
        fill_system(chain, system, first_step);
        rig_sdls_solve(system);
        try_step(chain, system->step, &tried);
        if (tried.nearest) {
            hold(tried.nearest, tried.nearest_freedom);
            size = rig_max(size, tried.nearest_room);
        } else if (!tried.held_more) {
            return rig_max(size, tried.largest_step);
        }
    }
}

static void accept_trials(rig_ik_chain *chain) {
    for (rig_ik_joint *joint = chain->joints; joint < chain->joints + chain->joint_count; joint++) {
        joint->pose.turn = joint->trial.turn;
        for (int freedom = 0; freedom < RIG_IK_FREEDOMS; freedom++)
            joint->pose.at[freedom] = joint->trial.at[freedom];
    }
}

/* Whether the tip is where `mark` has it. Moves the mark there. */
static bool is_back_at(const rig_ik_joint *tip, rig_real *mark) {
    const rig_real place[MARK_SIZE] = {tip->tail.x,  tip->tail.y,  tip->tail.z, tip->frame.x,
                                       tip->frame.y, tip->frame.z, tip->frame.w};
    bool is_back = true;
    for (int i = 0; i < MARK_SIZE; i++) {
        is_back = is_back && rig_abs(place[i] - mark[i]) < SAME_PLACE;
        mark[i] = rig_opaque(place[i]);
    }
    return is_back;
}

/* Steps a placed chain toward its goals. `work` has room for its RIG_IK_WORK_SIZE.
 *
 * A chain that cannot settle mostly rocks between a few poses, so whole laps of that are left out. Only with
 * two freedoms at most: a third may be creeping out of the cycle, too slowly to see. */
static void iterate_chain(rig_ik_chain *chain, rig_real *work) {
    rig_sdls system;
    rig_real mark[MARK_SIZE];
    for (int i = 0; i < MARK_SIZE; i++)
        mark[i] = rig_opaque(0);
    lay_out(&system, chain, work);
    const bool may_skip = system.columns <= 2 && chain->goal_count == 1;
    for (int steps = 1; steps <= chain->iterations; steps++) {
        const rig_real size = find_step(chain, &system, steps == 1);
        accept_trials(chain);
        if (size < RIG_IK_SETTLED && steps >= FEWEST_STEPS) return;
        rig_ik_place(chain);

        const bool ends_lap = steps >= FEWEST_STEPS && (chain->iterations - steps) % LAP == 0;
        if (ends_lap && may_skip && is_back_at(&chain->joints[chain->goals->tip], mark)) return;
    }
}

static void solve_chain(const rig_real *table, const rig_real *in, rig_real *out, rig_ik_joint *joints,
                        rig_ik_goal *goals, rig_real *work) {
    rig_ik_chain chain;
    if (in[RIG_IK_IS_WANTED] > 0) {
        rig_ik_load(&chain, table, in + RIG_IK_CHAIN_INPUT, joints, goals);
        iterate_chain(&chain, work);
        rig_ik_store(&chain, in + RIG_IK_CHAIN_INPUT, out);
        return;
    }
    for (int i = 0; i < (int)table[RIG_IK_JOINT_COUNT]; i++, out += RIG_IK_JOINT_OUTPUT_SIZE) {
        out[RIG_IK_CHANGE] = out[RIG_IK_CHANGE + 1] = out[RIG_IK_CHANGE + 2] = 0;
        out[RIG_IK_CHANGE + 3] = out[RIG_IK_GROWTH] = 1;
    }
}

void rig_solve_ik_short(const rig_real *table, const rig_real *in, rig_real *out) {
    rig_ik_joint joints[RIG_IK_SHORT_JOINTS];
    rig_ik_goal goals[RIG_IK_SHORT_GOALS];
    rig_real work[RIG_IK_SHORT_WORK];
    solve_chain(table, in, out, joints, goals, work);
}

void rig_solve_ik_long(const rig_real *table, const rig_real *in, rig_real *out) {
    rig_ik_joint joints[RIG_IK_LONG_JOINTS];
    rig_ik_goal goals[RIG_IK_LONG_GOALS];
    rig_real work[RIG_IK_LONG_WORK];
    solve_chain(table, in, out, joints, goals, work);
}
