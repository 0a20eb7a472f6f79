// Both batch functions pose each instance as the single one does. tests/portability compares their very bits.
#include "crawler_loader.batch.h"
#include "maxxum_150.batch.h"
#include "posed.h"

enum { INSTANCES = RIG_BATCH_BLOCK + 3 };

static void assert_same(rig_rigid a, rig_rigid b) {
    const rig_real differences[] = {a.q.x - b.q.x, a.q.y - b.q.y, a.q.z - b.q.z, a.q.w - b.q.w,
                                    a.t.x - b.t.x, a.t.y - b.t.y, a.t.z - b.t.z};
    for (size_t i = 0; i < sizeof differences / sizeof *differences; i++)
        assert_true(fabs((double)differences[i]) < 1e-5);
}

typedef void Batch(const rig_real *controls, rig_real *out, size_t count);

static void assert_batches_agree(const rig_def *rig, const rig_batch_def *layout, Batch *in_full,
                                 Batch *in_packed) {
    static rig_real batch[RIG_BATCH_SIZE(MOST_CONTROLS, INSTANCES)];
    static rig_real full[RIG_BATCH_SIZE(7 * MOST_BONES, INSTANCES)],
        packed[RIG_BATCH_SIZE(7 * MOST_BONES, INSTANCES)];
    for (unsigned instance = 0; instance < INSTANCES; instance++) {
        const Posed single = scattered(rig, instance);
        rig_batch_set_controls(layout, batch, instance, single.controls);
    }
    in_full(batch, full, INSTANCES);
    in_packed(batch, packed, INSTANCES);

    for (unsigned instance = 0; instance < INSTANCES; instance++) {
        const Posed single = scattered(rig, instance);
        rig_rigid read;
        for (int bone = 0; bone < rig->bone_count; bone++) {
            assert_true(rig_batch_bone(layout, full, instance, bone, &read));
            assert_same(read, single.deform[bone]);
            assert_true(rig_batch_packed_bone(layout, packed, instance, bone, &read));
            assert_same(read, single.deform[bone]);
        }
    }
}

static void batches_agree_with_single_poses(void **state) {
    (void)state;
    assert_batches_agree(&maxxum_150_rig, &maxxum_150_batch_layout, maxxum_150_evaluate_batch,
                         maxxum_150_evaluate_packed);
    assert_batches_agree(&crawler_loader_rig, &crawler_loader_batch_layout, crawler_loader_evaluate_batch,
                         crawler_loader_evaluate_packed);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(batches_agree_with_single_poses)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
