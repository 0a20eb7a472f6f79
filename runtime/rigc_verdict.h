/* Internal. The self-test on any way of posing a rig, so that the compiler runs it without compiling. */
#ifndef RIGC_VERDICT_H
#define RIGC_VERDICT_H

#include "rigc_poses.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Metres and radians. For what IK moves, the first is a share of the chain's length. */
#define RIG_POSITION_TOLERANCE RIG_R(1e-4)
#define RIG_ANGLE_TOLERANCE (RIG_R(0.01) * RIG_PI / 180)
#define RIG_IK_POSITION_TOLERANCE_PER_METRE RIG_R(0.002)
#define RIG_IK_ANGLE_TOLERANCE (RIG_R(0.2) * RIG_PI / 180)

/* `pose` fills `deform`, and `matrices` unless that is NULL, as it may be for a rig without scale. */
typedef struct rig_poser {
    void (*pose)(const struct rig_poser *poser, const rig_real *controls);
    const void *context;
    rig_rigid *deform;
    rig_real *matrices;
} rig_poser;

#define rig_verdict_excess RIG_LINK_NAME(rig_verdict_excess)
#define rig_verdict_start RIG_LINK_NAME(rig_verdict_start)
#define rig_verdict_reach RIG_LINK_NAME(rig_verdict_reach)
#define rig_verdict_reading RIG_LINK_NAME(rig_verdict_reading)
#define rig_verdict_outputs RIG_LINK_NAME(rig_verdict_outputs)
#define rig_verdict_passes RIG_LINK_NAME(rig_verdict_passes)

/* A bone's error over its tolerance. `rounding` is that of rig_poses. */
rig_real rig_verdict_excess(rig_deviation error, rig_real ik_reach, rig_real rounding);

/* Sets every error to `error`, and blames nothing. */
void rig_verdict_start(rig_verdict *verdict, rig_real error);

void rig_verdict_reach(rig_verdict *verdict, const rig_poses *poses, const rig_poser *poser);

/* These add to a verdict: one reading, and all of them by the compiled rig. `outputs` is scratch space. */
void rig_verdict_reading(rig_verdict *verdict, const rig_reading *reading, rig_real value);
void rig_verdict_outputs(rig_verdict *verdict, const rig_poses *poses, rig_real *outputs);

bool rig_verdict_passes(const rig_verdict *verdict, const rig_poses *poses);

#ifdef __cplusplus
}
#endif

#endif
