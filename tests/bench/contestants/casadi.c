// The C that CasADi generates from casadi_rig.py.
#include "contestant.h"

// CasADi's calling convention. A straight-line function needs neither work array.
int pose(const double **inputs, double **outputs, long long *integer_work, double *real_work, int memory);

static Workload work;
static Rigid *output;

static bool load(const Workload *workload) {
    work = *workload;
    output = aligned_storage(work.arena, work.rig->bone_count * sizeof *output);
    return true;
}

static void read_pose(size_t index, Rigid *deform) {
    const double *controls = work.controls + index * work.rig->control_count;
    double *numbers = (double *)deform;
    pose(&controls, &numbers, NULL, NULL, 0);
}

static void run(void) {
    for (size_t index = 0; index < WORKLOAD_POSES; index++)
        read_pose(index, output);
}

const Contestant contestant = {METHOD, load, run, read_pose};
