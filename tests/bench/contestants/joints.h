// For peers that do forward kinematics alone. They have no drivers or aims, so they are handed every joint's
// position, which the baseline works out beforehand. Each bone gets the fewest joints that its motion needs.
#ifndef BENCH_CONTESTANTS_JOINTS_H
#define BENCH_CONTESTANTS_JOINTS_H

#include "contestant.h"

// Bit i is set where the bone moves along, or turns about, axis i of its rest frame.
typedef struct {
    unsigned slides, turns;
} Freedom;

typedef struct {
    Freedom *freedoms; // by bone
    Rigid *motions;    // by pose and bone: in the bone's rest frame, relative to its parent
} Joints;

// False if the baseline cannot pose the rig.
bool find_joints(const Workload *work, Joints *joints);

static inline bool is_ball(Freedom freedom) {
    return (freedom.turns & (freedom.turns - 1)) != 0;
}

// A bone's rest frame in its parent's.
Rigid rest_in_parent(const Rig *rig, int bone);

// Writes the positions of a bone's slides and then of its hinge, and returns where those of a ball go.
double *put_positions(double *next, Freedom freedom, Rigid motion);

#endif
