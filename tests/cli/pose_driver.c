// Poses the asset ASSET for each row of controls on standard input, and prints its deformations as a row.
// Exits with 1 if either batch layout gives other bits than the single pose.
#include <stdio.h>
#include <stdlib.h>

#define JOIN(a, b) a##b
#define NAMED(asset, suffix) JOIN(asset, suffix)
#define OF_ASSET(suffix) NAMED(ASSET, suffix)

static const rig_batch_def *const layout = &OF_ASSET(_batch_layout);

static bool read_row(rig_real *controls) {
    char word[64];
    for (size_t i = 0; i < layout->control_count; i++) {
        if (scanf("%63s", word) != 1) return false;
        controls[i] = (rig_real)strtod(word, NULL);
    }
    return true;
}

static bool same(rig_real a, rig_real b) {
    return a == b || (a != a && b != b); // NOLINT(misc-redundant-expression): both are NaN
}

static bool same_rigid(const rig_rigid *a, const rig_rigid *b) {
    return same(a->q.x, b->q.x) && same(a->q.y, b->q.y) && same(a->q.z, b->q.z) && same(a->q.w, b->q.w) &&
           same(a->t.x, b->t.x) && same(a->t.y, b->t.y) && same(a->t.z, b->t.z);
}

int main(void) {
    enum { MOST_CONTROLS = 64, MOST_BONES = 256, INSTANCE = 18 };
    static rig_real controls[MOST_CONTROLS], batch[RIG_BATCH_SIZE(MOST_CONTROLS, INSTANCE + 1)];
    static rig_real full[RIG_BATCH_SIZE(7 * MOST_BONES, INSTANCE + 1)], packed[sizeof full / sizeof *full];
    static rig_rigid deform[MOST_BONES];
    if (layout->control_count > MOST_CONTROLS || layout->bone_count > MOST_BONES) return 2;
    while (read_row(controls)) {
        OF_ASSET(_evaluate)(controls, deform);
        rig_batch_set_controls(layout, batch, INSTANCE, controls);
        OF_ASSET(_evaluate_batch)(batch, full, INSTANCE + 1);
        OF_ASSET(_evaluate_packed)(batch, packed, INSTANCE + 1);
        for (int bone = 0; bone < (int)layout->bone_count; bone++) {
            const rig_rigid *d = &deform[bone];
            rig_rigid read;
            if (!rig_batch_bone(layout, full, INSTANCE, bone, &read) || !same_rigid(d, &read)) return 1;
            if (!rig_batch_packed_bone(layout, packed, INSTANCE, bone, &read) || !same_rigid(d, &read))
                return 1;
            printf("%.17g %.17g %.17g %.17g %.17g %.17g %.17g ", (double)d->q.x, (double)d->q.y,
                   (double)d->q.z, (double)d->q.w, (double)d->t.x, (double)d->t.y, (double)d->t.z);
        }
        putchar('\n');
    }
    return 0;
}
