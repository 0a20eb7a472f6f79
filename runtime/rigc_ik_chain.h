/* Internal. An IK chain while it is being solved. */
#ifndef RIGC_IK_CHAIN_H
#define RIGC_IK_CHAIN_H

#include "rigc_ik_joint.h"

typedef struct {
    int tip;
    bool uses_position, uses_rotation;
    rig_vec3 position;
    rig_quat rotation;
    rig_real position_gain, rotation_gain; /* the squares of all gains add up to 1 */
    rig_real stride;                       /* one step aims at most this far toward the position */
} rig_ik_goal;

/* Lengths are scaled so that all bones and offsets add up to 1. */
typedef struct {
    rig_ik_joint *joints;
    rig_ik_goal *goals;
    int joint_count, goal_count, iterations;
    rig_quat base; /* the turn of the whole chain toward its pole */
} rig_ik_chain;

#ifdef __cplusplus
extern "C" {
#endif

#define rig_ik_load RIG_LINK_NAME(rig_ik_load)
#define rig_ik_place RIG_LINK_NAME(rig_ik_place)
#define rig_ik_store RIG_LINK_NAME(rig_ik_store)

/* Places the chain in its starting pose. `joints` and `goals` are its storage. */
void rig_ik_load(rig_ik_chain *chain, const rig_real *table, const rig_real *in, rig_ik_joint *joints,
                 rig_ik_goal *goals);

/* Finds each joint's frame, head and tail from the joints' poses. */
void rig_ik_place(rig_ik_chain *chain);

void rig_ik_store(const rig_ik_chain *chain, const rig_real *in, rig_real *out);

#ifdef __cplusplus
}
#endif

#endif
