/* The self-test of compiled code, as numbers. */
#include "rigc_selftest.h"

#include "rigc_math.h"
#include "rigc_verdict.h"

static void pose_compiled(const rig_poser *poser, const rig_real *controls) {
    const rig_def *rig = poser->context;
    rig->evaluate(controls, poser->deform);
    rig_evaluate_matrices(rig, controls, poser->matrices);
}

bool rig_selftest_measure(const rig_poses *poses, rig_real *scratch, size_t scratch_count,
                          rig_verdict *verdict) {
    const rig_def *rig = poses->rig;
    if (!scratch || scratch_count < RIG_SELFTEST_SCRATCH(rig->bone_count)) {
        rig_verdict_start(verdict, RIG_REAL_MAX);
        return false;
    }
    rig_rigid *deform = (rig_rigid *)scratch;
    const rig_poser poser = {pose_compiled, rig, deform, (rig_real *)(deform + rig->bone_count)};
    rig_verdict_reach(verdict, poses, &poser);
    if (poses->judge_outputs) poses->judge_outputs(verdict, poses);
    return rig_verdict_passes(verdict, poses);
}
