#include "rigc_batch.h"

#include "rigc_geometry.h"

enum { RIGID_SIZE = 7 };

void rig_batch_set_controls(const rig_batch_def *layout, rig_real *batch, size_t instance,
                            const rig_real *controls) {
    for (size_t i = 0; i < layout->control_count; i++)
        batch[RIG_BATCH_INDEX(layout->control_count, instance, i)] = controls[i];
}

static bool has_bone(const rig_batch_def *layout, int bone) {
    return bone >= 0 && (size_t)bone < layout->bone_count;
}

static void load_rigid(rig_rigid *out, const rig_real *values) {
    out->q = rig_quat_make(values[0], values[1], values[2], values[3]);
    out->t = rig_vec3_make(values[4], values[5], values[6]);
}

bool rig_batch_bone(const rig_batch_def *layout, const rig_real *full, size_t instance, int bone,
                    rig_rigid *out) {
    if (!has_bone(layout, bone)) return false;
    rig_real values[RIGID_SIZE];
    for (size_t i = 0; i < RIGID_SIZE; i++)
        values[i] =
            full[RIG_BATCH_INDEX(layout->bone_count * RIGID_SIZE, instance, (size_t)bone * RIGID_SIZE + i)];
    load_rigid(out, values);
    return true;
}

bool rig_batch_packed_bone(const rig_batch_def *layout, const rig_real *packed, size_t instance, int bone,
                           rig_rigid *out) {
    if (!has_bone(layout, bone)) return false;
    rig_real values[RIGID_SIZE];
    for (size_t i = 0; i < RIGID_SIZE; i++) {
        size_t at = (size_t)bone * RIGID_SIZE + i;
        int source = layout->packed_sources[at];
        if (source == 0) {
            values[i] = layout->constants[at];
        } else {
            rig_real stored =
                packed[RIG_BATCH_INDEX(layout->packed_count, instance, (source < 0 ? -source : source) - 1)];
            values[i] = source < 0 ? -stored : stored;
        }
    }
    load_rigid(out, values);
    return true;
}
