/* Internal. The steps of the self-test, for the compiler to run on poses that it computes itself. */
#ifndef RIGC_VERDICT_H
#define RIGC_VERDICT_H

#include "rigc_selftest.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Metres and radians. The largest rig_real stands for a NaN. */
typedef struct {
    rig_real position, angle;
} rig_deviation;

typedef struct {
    rig_deviation strict, ik; /* the worst of the bones under each tolerance */
    rig_real excess;          /* the worst error over its tolerance; passes below 1 */
    int worst_bone, worst_pose;
} rig_verdict;

#define rig_verdict_start RIG_LINK_NAME(rig_verdict_start)
#define rig_verdict_add RIG_LINK_NAME(rig_verdict_add)
#define rig_verdict_report RIG_LINK_NAME(rig_verdict_report)

void rig_verdict_start(rig_verdict *verdict);

/* Compares one pose. `matrices` may be NULL for a rig without scale. */
void rig_verdict_add(rig_verdict *verdict, const rig_poses *poses, int pose, const rig_rigid *deform,
                     const rig_real *matrices);

/* Writes the rig's lines. True if it passes. */
bool rig_verdict_report(const rig_verdict *verdict, const rig_poses *poses, rig_writer *write, void *context);

#ifdef __cplusplus
}
#endif

#endif
