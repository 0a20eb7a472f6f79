#include "rigc_ik_chain.h"

#include "rigc_affine.h"
#include "rigc_math.h"

static rig_vec3 read_vec3(const rig_real *from) {
    return rig_vec3_make(from[0], from[1], from[2]);
}

static rig_quat read_quat(const rig_real *from) {
    return rig_quat_make(from[0], from[1], from[2], from[3]);
}

static rig_real extent(const rig_ik_joint *joint) {
    return rig_vec3_length(joint->offset) + joint->start_length;
}

/* Returns the factor that it applied to lengths. */
static rig_real load_joints(rig_ik_chain *chain, const rig_real *rows, const rig_real *in) {
    rig_real total = 0;
    for (int i = 0; i < chain->joint_count; i++, in += RIG_IK_JOINT_INPUT_SIZE) {
        rig_ik_joint *joint = &chain->joints[i];
        joint->row = rows + i * RIG_IK_JOINT_ROW_SIZE;
        joint->parent = (int)joint->row[RIG_IK_PARENT];
        joint->offset = read_vec3(in + RIG_IK_OFFSET);
        joint->start_length = in[RIG_IK_LENGTH];
        rig_ik_start_joint(joint, read_quat(in + RIG_IK_TURN));
        total += extent(joint);
    }

    const rig_real scale = total > 0 ? 1 / total : 1;
    for (int i = 0; i < chain->joint_count; i++) {
        rig_ik_joint *joint = &chain->joints[i];
        joint->offset = rig_vec3_scale(joint->offset, scale);
        joint->start_length *= scale;
        joint->pose.at[RIG_IK_STRETCH] = joint->start_length;
    }
    return scale;
}

/* Half the mean extent of the joints from the tip to the root, where one that both turns and
 * stretches counts twice. */
static rig_real stride_for(const rig_ik_chain *chain, int tip) {
    rig_real total = 0, count = 0;
    for (int i = tip; i >= 0; i = chain->joints[i].parent) {
        const rig_ik_joint *joint = &chain->joints[i];
        total += extent(joint);
        count += rig_ik_is_free(joint, RIG_IK_STRETCH) && rig_ik_turns(joint) ? 2 : 1;
    }
    return total / (2 * count);
}

static void load_goals(rig_ik_chain *chain, const rig_real *row, const rig_real *in, rig_real scale) {
    rig_real total = 0;
    for (int i = 0; i < chain->goal_count; i++) {
        const rig_real *goal_in = in + i * RIG_IK_GOAL_INPUT_SIZE;
        total += goal_in[RIG_IK_POSITION_WEIGHT] + goal_in[RIG_IK_ROTATION_WEIGHT];
    }
    if (total <= 0) chain->iterations = 0;
    for (int i = 0; i < chain->goal_count; i++, row += RIG_IK_GOAL_ROW_SIZE, in += RIG_IK_GOAL_INPUT_SIZE) {
        rig_ik_goal *goal = &chain->goals[i];
        goal->tip = (int)row[RIG_IK_TIP];
        goal->uses_position = row[RIG_IK_USES_POSITION] > 0;
        goal->uses_rotation = row[RIG_IK_USES_ROTATION] > 0;
        goal->position = rig_vec3_scale(read_vec3(in + RIG_IK_POSITION), scale);
        goal->rotation = read_quat(in + RIG_IK_ROTATION);
        goal->position_gain = total > 0 ? rig_sqrt(in[RIG_IK_POSITION_WEIGHT] / total) : 0;
        goal->rotation_gain = total > 0 ? rig_sqrt(in[RIG_IK_ROTATION_WEIGHT] / total) : 0;
        goal->stride = stride_for(chain, goal->tip);
    }
}

/* The frame whose Y is along `toward` and whose X leans to `side`. */
static rig_quat facing(rig_vec3 toward, rig_vec3 side) {
    rig_affine frame;
    frame.x = side;
    frame.y = toward;
    frame.z = rig_vec3_cross(side, toward);
    return rig_affine_orientation(&frame);
}

/* Turns the chain as a whole, to point at its goal with the root's chosen side toward the pole. */
static void face_pole(rig_ik_chain *chain, const rig_real *in) {
    const rig_ik_goal *goal = chain->goals;
    const rig_vec3 side = rig_quat_rotate(chain->joints[0].frame, read_vec3(in + RIG_IK_POLE_SIDE));
    while (!goal->uses_position)
        goal++;
    const rig_quat from = facing(chain->joints[goal->tip].tail, side);
    const rig_quat to = facing(goal->position, read_vec3(in + RIG_IK_POLE));
    chain->base = rig_quat_mul(to, rig_quat_inverse(from));
    rig_ik_place(chain);
}

void rig_ik_load(rig_ik_chain *chain, const rig_real *table, const rig_real *in, rig_ik_joint *joints,
                 rig_ik_goal *goals) {
    const int joint_count = (int)table[RIG_IK_JOINT_COUNT], goal_count = (int)table[RIG_IK_GOAL_COUNT];
    const rig_real *rows = table + RIG_IK_HEADER_SIZE, *goals_in = in + joint_count * RIG_IK_JOINT_INPUT_SIZE;
    chain->joints = joints;
    chain->goals = goals;
    chain->joint_count = joint_count;
    chain->goal_count = goal_count;
    chain->iterations = (int)table[RIG_IK_ITERATIONS];
    chain->base = rig_quat_make(0, 0, 0, 1);

    const rig_real scale = load_joints(chain, rows, in);
    load_goals(chain, rows + joint_count * RIG_IK_JOINT_ROW_SIZE, goals_in, scale);
    rig_ik_place(chain);
    if (table[RIG_IK_HAS_POLE] > 0) face_pole(chain, goals_in + goal_count * RIG_IK_GOAL_INPUT_SIZE);
}

void rig_ik_place(rig_ik_chain *chain) {
    for (int i = 0; i < chain->joint_count; i++) {
        rig_ik_joint *joint = &chain->joints[i];
        const rig_vec3 bone = rig_vec3_make(0, joint->pose.at[RIG_IK_STRETCH], 0);
        rig_quat rest = chain->base;
        joint->head = joint->offset;
        if (joint->parent >= 0) {
            const rig_ik_joint *parent = &chain->joints[joint->parent];
            joint->head = rig_vec3_add(parent->tail, rig_quat_rotate(parent->frame, joint->offset));
            rest = rig_quat_mul(parent->frame, read_quat(joint->row + RIG_IK_REST));
        }
        joint->frame = rig_quat_mul(rest, joint->pose.turn);
        joint->tail = rig_vec3_add(joint->head, rig_quat_rotate(joint->frame, bone));
    }
}

void rig_ik_store(const rig_ik_chain *chain, const rig_real *in, rig_real *out) {
    for (int i = 0; i < chain->joint_count; i++, in += RIG_IK_JOINT_INPUT_SIZE) {
        const rig_ik_joint *joint = &chain->joints[i];
        const rig_quat turn = i == 0 ? rig_quat_mul(chain->base, joint->pose.turn) : joint->pose.turn;
        const rig_quat change = rig_quat_mul(rig_quat_inverse(read_quat(in + RIG_IK_TURN)), turn);
        const rig_real growth =
            joint->start_length > 0 ? joint->pose.at[RIG_IK_STRETCH] / joint->start_length : 1;
        const bool finite = rig_is_finite(change.x + change.y + change.z + change.w + growth);
        *out++ = finite ? change.x : 0;
        *out++ = finite ? change.y : 0;
        *out++ = finite ? change.z : 0;
        *out++ = finite ? change.w : 1;
        *out++ = finite ? growth : 1;
    }
}
