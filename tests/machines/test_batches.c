// Both batch functions pose each instance as the single one does. tests/portability compares their very bits.
#include "maxxum_150.batch.h"
#include "posed.h"
#include "support/dice.h"

enum { INSTANCES = RIG_BATCH_BLOCK + 3 };

static void assert_same(rig_rigid a, rig_rigid b) {
    const rig_real differences[] = {a.q.x - b.q.x, a.q.y - b.q.y, a.q.z - b.q.z, a.q.w - b.q.w,
                                    a.t.x - b.t.x, a.t.y - b.t.y, a.t.z - b.t.z};
    for (size_t i = 0; i < sizeof differences / sizeof *differences; i++)
        assert_true(fabs((double)differences[i]) < 1e-5);
}

static void batches_agree_with_single_poses(void **state) {
    (void)state;
    static rig_real controls[INSTANCES][MAXXUM_150_CONTROL_COUNT];
    static rig_real batch[RIG_BATCH_SIZE(MAXXUM_150_CONTROL_COUNT, INSTANCES)];
    static rig_real full[RIG_BATCH_SIZE(MAXXUM_150_FULL_COUNT, INSTANCES)];
    static rig_real packed[RIG_BATCH_SIZE(MAXXUM_150_PACKED_COUNT, INSTANCES)];
    const rig_batch_def *layout = &maxxum_150_batch_layout;
    Dice dice = {1};
    for (size_t instance = 0; instance < INSTANCES; instance++) {
        for (int i = 0; i < MAXXUM_150_CONTROL_COUNT; i++)
            controls[instance][i] = (rig_real)dice_between(&dice, -40, 60);
        rig_batch_set_controls(layout, batch, instance, controls[instance]);
    }
    maxxum_150_evaluate_batch(batch, full, INSTANCES);
    maxxum_150_evaluate_packed(batch, packed, INSTANCES);

    for (size_t instance = 0; instance < INSTANCES; instance++) {
        rig_rigid single[MAXXUM_150_BONE_COUNT], read;
        maxxum_150_evaluate(controls[instance], single);
        for (int bone = 0; bone < MAXXUM_150_BONE_COUNT; bone++) {
            assert_true(rig_batch_bone(layout, full, instance, bone, &read));
            assert_same(read, single[bone]);
            assert_true(rig_batch_packed_bone(layout, packed, instance, bone, &read));
            assert_same(read, single[bone]);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(batches_agree_with_single_poses)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
