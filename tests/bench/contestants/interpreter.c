#include "baseline.h"
#include "contestant.h"

static Workload work;
static const Baseline *baseline;
static Rigid *output;

static bool load(const Workload *workload) {
    work = *workload;
    baseline = baseline_new(work.rig, work.arena);
    output = aligned_storage(work.arena, work.rig->bone_count * sizeof *output);
    return baseline != NULL;
}

static void read_pose(size_t pose, Rigid *deform) {
    baseline_evaluate(baseline, work.controls + pose * work.rig->control_count, deform);
}

static void run(void) {
    for (size_t pose = 0; pose < WORKLOAD_POSES; pose++)
        read_pose(pose, output);
}

const Contestant contestant = {METHOD, load, run, read_pose};
