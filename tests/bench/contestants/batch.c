// The whole workload in one call, with packed output if PACKED is defined.
#include "generated.h"

#ifdef PACKED
#define EVALUATE OF_ASSET(_evaluate_packed)
#define READ_BONE rig_batch_packed_bone
#else
#define EVALUATE OF_ASSET(_evaluate_batch)
#define READ_BONE rig_batch_bone
#endif

static size_t bone_count;
static rig_real *controls, *output;

static rig_real *new_buffer(Arena *arena, size_t values_each) {
    return aligned_storage(arena, RIG_BATCH_SIZE(values_each, WORKLOAD_POSES) * sizeof(rig_real));
}

static bool load(const Workload *workload) {
    size_t control_count = workload->rig->control_count;
    bone_count = workload->rig->bone_count;
    controls = new_buffer(workload->arena, control_count);
    output = new_buffer(workload->arena, 7 * bone_count);
    for (size_t pose = 0; pose < WORKLOAD_POSES; pose++)
        for (size_t i = 0; i < control_count; i++)
            controls[RIG_BATCH_INDEX(control_count, pose, i)] =
                (rig_real)workload->controls[pose * control_count + i];
    return true;
}

static void run(void) {
    EVALUATE(controls, output, WORKLOAD_POSES);
}

static void read_pose(size_t pose, Rigid *deform) {
    for (size_t bone = 0; bone < bone_count; bone++) {
        rig_rigid found = {0};
        READ_BONE(&OF_ASSET(_batch_layout), output, pose, (int)bone, &found);
        deform[bone] = widen(found);
    }
}

const Contestant contestant = {METHOD, load, run, read_pose};
