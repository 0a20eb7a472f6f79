/* Internal. What <asset>.model.c is written in. */
#ifndef RIGC_MODEL_H
#define RIGC_MODEL_H

#include "rigc_status.h"

typedef struct {
    rig_real min, max;
    bool is_real; /* a solve never moves a whole number or a switch */
} rig_freedom;

typedef struct {
    int control_count, output_count;
    const rig_freedom *freedoms; /* by control */
    const bool *can_move;        /* as the Jacobian */
    rig_status (*jacobian)(const rig_real *controls, rig_real *outputs, rig_real *jacobian);
} rig_model;

#define RIG_MODEL_WORK_SIZE(controls, outputs) ((outputs) * (2 * (controls) + (outputs) + 5) + 4 * (controls))

/* No solve takes the Jacobian more often. */
#define RIG_MOST_SOLVE_STEPS 400

#ifdef __cplusplus
extern "C" {
#endif

#define rig_meet_goals RIG_LINK_NAME(rig_meet_goals)

/* <asset>_solve. `work` has room for RIG_MODEL_WORK_SIZE. */
rig_status rig_meet_goals(const rig_model *model, const rig_goal *goals, size_t count, const bool *is_free,
                          rig_real *controls, rig_real *work);

/* Keeps the lowest bone, and passes the bit on. */
static inline rig_status rig_blame(int *first, int bone, rig_status bit) {
    if (*first < 0 || bone < *first) *first = bone;
    return bit;
}

static inline void rig_put_twist(rig_twist *out, rig_real vx, rig_real vy, rig_real vz, rig_real wx,
                                 rig_real wy, rig_real wz) {
    out->linear.x = vx;
    out->linear.y = vy;
    out->linear.z = vz;
    out->angular.x = wx;
    out->angular.y = wy;
    out->angular.z = wz;
}

#ifdef __cplusplus
}
#endif

#endif
