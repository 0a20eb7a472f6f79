/* An iterated chain, differentiated at its solution: its joints move just enough to stay on their goals. */
#include "rigc_affine.h"
#include "rigc_ik_chain.h"
#include "rigc_math.h"

/* In chain lengths or radians: how far from its goal a chain still counts as on it, and how near to a limit a
 * joint counts as held. */
#define ON_GOAL RIG_R(2e-3)
#define AT_LIMIT RIG_R(1e-5)

/* In chain space and chain lengths. */
typedef struct {
    rig_vec3 spin, tail;
    rig_real stretch;
    unsigned moving; /* a bit for each freedom that is neither locked nor held */
} joint_rate;

typedef struct {
    rig_ik_chain chain;
    const rig_real *in, *out, *in_rates;
    rig_real scale; /* from metres to chain lengths */
    rig_vec3 base_spin;
    rig_real stir; /* the size of all given rates, which may cancel at the tips */
    joint_rate *joints;
    int columns;
    rig_real *amounts, *rows; /* by column; each row has its right-hand side last */
} chain_rates;

static rig_vec3 vec3_at(const rig_real *from) {
    return rig_vec3_make(from[0], from[1], from[2]);
}

static rig_quat quat_at(const rig_real *from) {
    return rig_quat_make(from[0], from[1], from[2], from[3]);
}

static rig_vec3 twice_vector_part(rig_quat q) {
    return rig_vec3_make(2 * q.x, 2 * q.y, 2 * q.z);
}

/* Of the frame that points at `toward` and leans to `side`. */
static rig_vec3 facing_spin(rig_vec3 toward, rig_vec3 toward_rate, rig_vec3 side, rig_vec3 side_rate) {
    const rig_real squared = rig_vec3_dot(toward, toward);
    const rig_vec3 swing = rig_vec3_scale(rig_vec3_cross(toward, toward_rate), 1 / squared);
    const rig_vec3 normal = rig_vec3_cross(toward, side),
                   lag = rig_vec3_sub(side_rate, rig_vec3_cross(swing, side));
    return rig_vec3_add(swing,
                        rig_vec3_scale(toward, rig_vec3_dot(normal, lag) / rig_vec3_dot(normal, normal)));
}

/* The chain must be in its starting pose, turned to its pole. */
static rig_vec3 pole_spin(const chain_rates *rates) {
    const int goal = rates->chain.joint_count * RIG_IK_JOINT_INPUT_SIZE, pole = goal + RIG_IK_GOAL_INPUT_SIZE;
    const rig_real *in = rates->in, *change = rates->in_rates;
    const rig_vec3 toward = vec3_at(in + goal + RIG_IK_POSITION), still = {0, 0, 0};
    const rig_quat root = rates->chain.joints[0].frame;
    const rig_vec3 to_pole =
        facing_spin(toward, vec3_at(change + goal + RIG_IK_POSITION), vec3_at(in + pole + RIG_IK_POLE),
                    vec3_at(change + pole + RIG_IK_POLE));
    return rig_vec3_sub(
        to_pole, facing_spin(toward, still, rig_quat_rotate(root, vec3_at(in + pole + RIG_IK_POLE_SIDE)),
                             rig_quat_rotate(root, vec3_at(change + pole + RIG_IK_POLE_SIDE))));
}

static unsigned freedoms_that_move(rig_ik_joint *joint) {
    unsigned free = 0, held = 0;
    for (int i = 0; i < 2 * RIG_IK_FREEDOMS; i++) {
        rig_real step[RIG_IK_FREEDOMS];
        if (!rig_ik_is_free(joint, i / 2)) continue;
        for (int freedom = 0; freedom < RIG_IK_FREEDOMS; freedom++)
            step[freedom] = freedom != i / 2 ? 0 : i % 2 ? AT_LIMIT : -AT_LIMIT;
        free |= 1U << i / 2;
        held |= rig_ik_try_step(joint, step);
    }
    return free & ~held;
}

static void place_at_solution(chain_rates *rates) {
    rates->columns = 0;
    for (int i = 0; i < rates->chain.joint_count; i++) {
        rig_ik_joint *joint = &rates->chain.joints[i];
        const rig_real *out = rates->out + i * RIG_IK_JOINT_OUTPUT_SIZE;
        rig_quat turn = rig_quat_mul(quat_at(rates->in + i * RIG_IK_JOINT_INPUT_SIZE + RIG_IK_TURN),
                                     quat_at(out + RIG_IK_CHANGE));
        if (i == 0) turn = rig_quat_mul(rig_quat_inverse(rates->chain.base), turn);
        rig_ik_start_joint(joint, turn);
        joint->pose.at[RIG_IK_STRETCH] = joint->start_length * out[RIG_IK_GROWTH];
        rates->joints[i].moving = freedoms_that_move(joint);
        for (int freedom = 0; freedom < RIG_IK_FREEDOMS; freedom++)
            rates->columns += (int)(rates->joints[i].moving >> freedom & 1U);
    }
    rig_ik_place(&rates->chain);
}

/* Scaled by its mobility. A ball without twist has to turn about Y as well, to stay so. */
static rig_vec3 freedom_direction(const rig_ik_joint *joint, int freedom) {
    const rig_quat q = joint->pose.turn;
    rig_vec3 axis = rig_ik_joint_axis(joint, freedom, false);
    if (rig_ik_is_ball(joint) && !rig_ik_is_free(joint, RIG_IK_Y) && freedom != RIG_IK_STRETCH)
        axis = rig_vec3_add(axis, rig_vec3_scale(rig_ik_joint_axis(joint, RIG_IK_Y, false),
                                                 (freedom == RIG_IK_X ? -q.z : q.x) / q.w));
    return rig_vec3_scale(axis, rig_sqrt(joint->row[RIG_IK_MOBILITY + freedom]));
}

/* What the joint's inputs do to it. A slider keeps the direction that it is given. */
static void add_given_motion(const chain_rates *rates, int index, rig_vec3 *head) {
    const rig_ik_joint *joint = &rates->chain.joints[index];
    joint_rate *rate = &rates->joints[index];
    const rig_real *in = rates->in + index * RIG_IK_JOINT_INPUT_SIZE,
                   *change = rates->in_rates + index * RIG_IK_JOINT_INPUT_SIZE;
    const rig_quat parent =
        joint->parent < 0 ? rig_quat_make(0, 0, 0, 1) : rates->chain.joints[joint->parent].frame;
    *head = rig_vec3_add(
        *head, rig_quat_rotate(parent, rig_vec3_scale(vec3_at(change + RIG_IK_OFFSET), rates->scale)));
    rate->stretch =
        change[RIG_IK_LENGTH] * rates->scale * rates->out[index * RIG_IK_JOINT_OUTPUT_SIZE + RIG_IK_GROWTH];
    if (index == 0) rate->spin = rates->base_spin;
    if (rig_ik_turns(joint) || !rig_ik_is_free(joint, RIG_IK_STRETCH)) return;
    const rig_quat own =
        rig_quat_mul(rig_quat_inverse(quat_at(in + RIG_IK_TURN)), quat_at(change + RIG_IK_TURN));
    rate->spin = rig_vec3_add(rate->spin, rig_quat_rotate(joint->frame, twice_vector_part(own)));
}

/* Every joint's rates, from the amounts and perhaps from the inputs' rates. */
static void move_chain(const chain_rates *rates, bool with_inputs) {
    const rig_real *amount = rates->amounts;
    for (int i = 0; i < rates->chain.joint_count; i++) {
        const rig_ik_joint *joint = &rates->chain.joints[i];
        joint_rate *rate = &rates->joints[i];
        rig_vec3 head = {0, 0, 0};
        rate->spin = rig_vec3_make(0, 0, 0);
        rate->stretch = 0;
        if (joint->parent >= 0) {
            const joint_rate *parent = &rates->joints[joint->parent];
            const rig_vec3 offset = rig_vec3_sub(joint->head, rates->chain.joints[joint->parent].tail);
            head = rig_vec3_add(parent->tail, rig_vec3_cross(parent->spin, offset));
            rig_vec3_set(&rate->spin, parent->spin);
        }
        if (with_inputs) add_given_motion(rates, i, &head);
        for (int freedom = 0; freedom < RIG_IK_FREEDOMS; freedom++) {
            if (!(rate->moving >> freedom & 1U)) continue;
            if (freedom == RIG_IK_STRETCH)
                rate->stretch += *amount++ * rig_sqrt(joint->row[RIG_IK_MOBILITY + freedom]);
            else
                rate->spin =
                    rig_vec3_add(rate->spin, rig_vec3_scale(freedom_direction(joint, freedom), *amount++));
        }
        head = rig_vec3_add(head, rig_quat_rotate(joint->frame, rig_vec3_make(0, rate->stretch, 0)));
        rate->tail = rig_vec3_add(head, rig_vec3_cross(rate->spin, rig_vec3_sub(joint->tail, joint->head)));
    }
}

static rig_real *put_column(const chain_rates *rates, rig_real *cell, rig_vec3 v) {
    const int stride = rates->columns + 1;
    cell[0] = v.x;
    cell[stride] = v.y;
    cell[2 * stride] = v.z;
    return cell + 3 * stride;
}

/* What one freedom does to the tips; in the last column, what they lack of their goals' motion. Returns the
 * number of rows. */
static int fill_column(const chain_rates *rates, int column) {
    const bool is_last = column == rates->columns;
    const int first_goal = rates->chain.joint_count * RIG_IK_JOINT_INPUT_SIZE;
    rig_real *cell = rates->rows + column;
    for (int i = 0; i < rates->columns; i++)
        rates->amounts[i] = i == column;
    move_chain(rates, is_last);
    for (int i = 0; i < rates->chain.goal_count; i++) {
        const rig_ik_goal *goal = &rates->chain.goals[i];
        const joint_rate *tip = &rates->joints[goal->tip];
        const rig_real *change = rates->in_rates + first_goal + i * RIG_IK_GOAL_INPUT_SIZE;
        const rig_vec3 velocity = rig_vec3_scale(vec3_at(change + RIG_IK_POSITION), rates->scale);
        const rig_vec3 spin = twice_vector_part(
            rig_quat_mul(quat_at(change + RIG_IK_ROTATION), rig_quat_inverse(goal->rotation)));
        if (goal->uses_position && goal->position_gain > 0)
            cell = put_column(rates, cell, is_last ? rig_vec3_sub(velocity, tip->tail) : tip->tail);
        if (goal->uses_rotation && goal->rotation_gain > 0)
            cell = put_column(rates, cell, is_last ? rig_vec3_sub(spin, tip->spin) : tip->spin);
    }
    return (int)(cell - rates->rows) / (rates->columns + 1);
}

static rig_real row_product(const rig_real *a, const rig_real *b, int count) {
    rig_real sum = 0;
    for (int i = 0; i < count; i++)
        sum += a[i] * b[i];
    return sum;
}

/* The least amounts that satisfy the rows, by Gram and Schmidt with the longest row first. False if there are
 * none. */
static bool find_amounts(const chain_rates *rates, int row_count, int *rank) {
    const int columns = rates->columns;
    rig_real *end = rates->rows + row_count * (columns + 1), demand = rates->stir, unmet = 0;
    for (int i = 0; i < columns; i++)
        rates->amounts[i] = rig_opaque(0);
    for (const rig_real *row = rates->rows; row < end; row += columns + 1)
        demand += rig_abs(row[columns]);
    for (*rank = 0; *rank < row_count; ++*rank) {
        rig_real *longest = rates->rows;
        for (rig_real *row = rates->rows; row < end; row += columns + 1)
            if (row_product(row, row, columns) > row_product(longest, longest, columns)) longest = row;
        const rig_real squared = row_product(longest, longest, columns);
        if (squared < RIG_R(1e-8)) break;
        for (rig_real *row = rates->rows; row < end; row += columns + 1) {
            const rig_real share = row == longest ? 0 : row_product(row, longest, columns) / squared;
            for (int i = 0; i <= columns; i++)
                row[i] -= share * longest[i];
        }
        for (int i = 0; i <= columns; i++) {
            if (i < columns) rates->amounts[i] += longest[i] * longest[columns] / squared;
            longest[i] = 0;
        }
    }
    for (const rig_real *row = rates->rows; row < end; row += columns + 1)
        unmet += rig_abs(row[columns]);
    return unmet <= ON_GOAL * demand + RIG_R(1e-12);
}

static bool is_on_its_goals(const rig_ik_chain *chain) {
    for (const rig_ik_goal *goal = chain->goals; goal < chain->goals + chain->goal_count; goal++) {
        const rig_ik_joint *tip = &chain->joints[goal->tip];
        const rig_vec3 turn = twice_vector_part(rig_quat_mul(goal->rotation, rig_quat_inverse(tip->frame)));
        if (goal->uses_position && goal->position_gain > 0 &&
            rig_vec3_length(rig_vec3_sub(goal->position, tip->tail)) > ON_GOAL)
            return false;
        if (goal->uses_rotation && goal->rotation_gain > 0 && rig_vec3_length(turn) > ON_GOAL) return false;
    }
    return true;
}

/* change = turn^-1 * the joint's whole turn */
static void put_joint_rates(const chain_rates *rates, int index, rig_real *to) {
    const rig_ik_joint *joint = &rates->chain.joints[index];
    const rig_real *in = rates->in + index * RIG_IK_JOINT_INPUT_SIZE,
                   *given = rates->in_rates + index * RIG_IK_JOINT_INPUT_SIZE;
    const rig_real *out = rates->out + index * RIG_IK_JOINT_OUTPUT_SIZE;
    rig_vec3 own = rig_vec3_scale(rates->joints[index].spin, RIG_R(0.5));
    if (joint->parent >= 0)
        own = rig_vec3_sub(own, rig_vec3_scale(rates->joints[joint->parent].spin, RIG_R(0.5)));
    own = rig_quat_rotate(rig_quat_inverse(joint->frame), own);

    const rig_quat change = quat_at(out + RIG_IK_CHANGE),
                   whole = rig_quat_mul(quat_at(in + RIG_IK_TURN), change);
    const rig_quat a = rig_quat_mul(rig_quat_inverse(quat_at(given + RIG_IK_TURN)), whole);
    const rig_quat b = rig_quat_mul(change, rig_quat_make(own.x, own.y, own.z, 0));
    to[RIG_IK_CHANGE] = rig_finite(a.x + b.x);
    to[RIG_IK_CHANGE + 1] = rig_finite(a.y + b.y);
    to[RIG_IK_CHANGE + 2] = rig_finite(a.z + b.z);
    to[RIG_IK_CHANGE + 3] = rig_finite(a.w + b.w);
    to[RIG_IK_GROWTH] =
        rig_finite((rates->joints[index].stretch / rates->scale - out[RIG_IK_GROWTH] * given[RIG_IK_LENGTH]) /
                   in[RIG_IK_LENGTH]);
}

static void differentiate_chain(const rig_real *table, const rig_real *in, rig_real *out,
                                chain_rates *rates) {
    const int joints = (int)table[RIG_IK_JOINT_COUNT], outputs = joints * RIG_IK_JOINT_OUTPUT_SIZE;
    const bool has_pole = table[RIG_IK_HAS_POLE] > 0;
    const int inputs = RIG_IK_CHAIN_INPUT + joints * RIG_IK_JOINT_INPUT_SIZE +
                       (int)table[RIG_IK_GOAL_COUNT] * RIG_IK_GOAL_INPUT_SIZE +
                       (has_pole ? RIG_IK_POLE_INPUT_SIZE : 0);
    for (int i = 0; i <= outputs; i++)
        out[i] = rig_opaque(0);
    if (!(in[RIG_IK_IS_WANTED] > 0)) return;

    rates->in = in + RIG_IK_CHAIN_INPUT;
    rates->in_rates = rates->in + inputs;
    rates->out = in + 2 * inputs;
    rig_ik_load(&rates->chain, table, rates->in, rates->chain.joints, rates->chain.goals);
    rates->scale = rates->chain.joints[0].start_length / rates->in[RIG_IK_LENGTH];
    rates->base_spin = has_pole ? pole_spin(rates) : rig_vec3_make(0, 0, 0);
    rates->stir = rig_vec3_length(rates->base_spin);
    for (int i = 0; i < inputs - RIG_IK_CHAIN_INPUT; i++)
        rates->stir += rig_abs(rates->in_rates[i]) * rig_min(rates->scale, 1);
    place_at_solution(rates);

    int rows = 0, rank = 0;
    rates->rows = rates->amounts + rates->columns;
    for (int column = 0; column <= rates->columns; column++)
        rows = fill_column(rates, column);
    if (!is_on_its_goals(&rates->chain) || !find_amounts(rates, rows, &rank)) {
        out[outputs] = 1;
        return;
    }
    out[outputs] = rank < rates->columns;
    for (int i = 0; i < joints * RIG_IK_JOINT_INPUT_SIZE && has_pole; i++)
        if (rates->in_rates[i] != 0) out[outputs] = 1; /* pole_spin takes the starting pose to be still */
    move_chain(rates, true);
    for (int i = 0; i < joints; i++)
        put_joint_rates(rates, i, out + i * RIG_IK_JOINT_OUTPUT_SIZE);
}

#define DEFINE_IK_RATES(name, most_joints, most_goals, work_size)                                            \
    void name(const rig_real *table, const rig_real *in, rig_real *out) {                                    \
        rig_ik_joint joints[most_joints];                                                                    \
        rig_ik_goal goals[most_goals];                                                                       \
        joint_rate joint_rates[most_joints];                                                                 \
        rig_real work[work_size];                                                                            \
        chain_rates rates;                                                                                   \
        rates.chain.joints = joints;                                                                         \
        rates.chain.goals = goals;                                                                           \
        rates.joints = joint_rates;                                                                          \
        rates.amounts = work;                                                                                \
        differentiate_chain(table, in, out, &rates);                                                         \
    }
DEFINE_IK_RATES(rig_ik_rates_short, RIG_IK_SHORT_JOINTS, RIG_IK_SHORT_GOALS, RIG_IK_SHORT_WORK)
DEFINE_IK_RATES(rig_ik_rates_long, RIG_IK_LONG_JOINTS, RIG_IK_LONG_GOALS, RIG_IK_LONG_WORK)
