// A pose a call, by the generated code or, if BY_HAND is defined, by its rival.
#include "generated.h"

#ifdef BY_HAND
#include "linkages/by_hand.h"
#define EVALUATE pose_by_hand
#else
#define EVALUATE OF_ASSET(_evaluate)
#endif

static size_t control_count, bone_count;
static rig_real *controls;
static rig_rigid *output;

static bool load(const Workload *workload) {
    control_count = workload->rig->control_count;
    bone_count = workload->rig->bone_count;
    controls = aligned_storage(workload->arena, WORKLOAD_POSES * control_count * sizeof *controls);
    output = aligned_storage(workload->arena, bone_count * sizeof *output);
    for (size_t i = 0; i < WORKLOAD_POSES * control_count; i++)
        controls[i] = (rig_real)workload->controls[i];
    return true;
}

static void run(void) {
    for (size_t pose = 0; pose < WORKLOAD_POSES; pose++)
        EVALUATE(controls + pose * control_count, output);
}

static void read_pose(size_t pose, Rigid *deform) {
    EVALUATE(controls + pose * control_count, output);
    for (size_t bone = 0; bone < bone_count; bone++)
        deform[bone] = widen(output[bone]);
}

const Contestant contestant = {METHOD, load, run, read_pose};
