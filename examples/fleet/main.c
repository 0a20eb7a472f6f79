/* Poses a fleet of tractors with the batch entry point, half on each of two threads. */
#include <pthread.h>
#include <stdio.h>

#include "maxxum_150.batch.h"

enum { FLEET_SIZE = 1000, THREAD_COUNT = 2 };

static rig_real fleet_controls[RIG_BATCH_SIZE(MAXXUM_150_CONTROL_COUNT, FLEET_SIZE)];
static rig_real fleet_poses[RIG_BATCH_SIZE(MAXXUM_150_PACKED_COUNT, FLEET_SIZE)];

/* `first` is a multiple of RIG_BATCH_BLOCK. */
typedef struct {
    size_t first, count;
} Range;

static void controls_of(size_t tractor, rig_real *controls) {
    rig_default_controls(&maxxum_150_rig, controls);
    controls[MAXXUM_150_CONTROL_STEERING_DEG] = (rig_real)(tractor % 61) - 30;
    controls[MAXXUM_150_CONTROL_REAR_HITCH_LIFT_DEG] = (rig_real)(tractor % 25);
}

/* Ranges share nothing, so any job system can run this. */
static void *pose_range(void *argument) {
    const Range *range = argument;
    maxxum_150_evaluate_packed(fleet_controls + RIG_BATCH_SIZE(MAXXUM_150_CONTROL_COUNT, range->first),
                               fleet_poses + RIG_BATCH_SIZE(MAXXUM_150_PACKED_COUNT, range->first),
                               range->count);
    return NULL;
}

static bool pose_fleet(void) {
    const size_t half = FLEET_SIZE / 2 / RIG_BATCH_BLOCK * RIG_BATCH_BLOCK;
    Range ranges[THREAD_COUNT] = {{0, half}, {half, FLEET_SIZE - half}};
    pthread_t threads[THREAD_COUNT];
    int started = 0;
    while (started < THREAD_COUNT &&
           pthread_create(&threads[started], NULL, pose_range, &ranges[started]) == 0)
        started++;
    for (int i = 0; i < started; i++)
        pthread_join(threads[i], NULL);
    return started == THREAD_COUNT;
}

static bool hitch_is_as_if_posed_alone(size_t tractor) {
    rig_real controls[MAXXUM_150_CONTROL_COUNT];
    rig_rigid alone[MAXXUM_150_BONE_COUNT], hitch;
    controls_of(tractor, controls);
    maxxum_150_evaluate(controls, alone);
    rig_batch_packed_bone(&maxxum_150_batch_layout, fleet_poses, tractor, MAXXUM_150_BONE_REAR_ATTACHMENT,
                          &hitch);
    double metres = (double)(hitch.t.z - alone[MAXXUM_150_BONE_REAR_ATTACHMENT].t.z);
    return metres > -1e-5 && metres < 1e-5;
}

int main(void) {
    for (size_t tractor = 0; tractor < FLEET_SIZE; tractor++) {
        rig_real controls[MAXXUM_150_CONTROL_COUNT];
        controls_of(tractor, controls);
        rig_batch_set_controls(&maxxum_150_batch_layout, fleet_controls, tractor, controls);
    }
    if (!pose_fleet()) return 1;

    int agreeing = 0;
    for (size_t tractor = 0; tractor < FLEET_SIZE; tractor++)
        agreeing += hitch_is_as_if_posed_alone(tractor);
    printf("%d of %d tractors have their hitch where it is when posed alone\n", agreeing, FLEET_SIZE);
    return agreeing == FLEET_SIZE ? 0 : 1;
}
