/* Tries a rig's solver and its batch of outputs, and prints what it finds. ASSET is the rig's prefix. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "support/dice.h"

#define JOIN_EXPANDED(prefix, suffix) prefix##suffix
#define JOIN(prefix, suffix) JOIN_EXPANDED(prefix, suffix)
#define OF_ASSET(suffix) JOIN(ASSET, suffix)

enum { MOST = 16, TRIALS = 1000 };
#define TOLERANCE (sizeof(rig_real) == sizeof(float) ? 1e-4 : 2e-9)

static const rig_def *const rig = &OF_ASSET(_rig);
static int misreported, batches_differ;

/* `beyond` is a share of each range. */
static void draw(Dice *dice, double beyond, rig_real *controls) {
    for (int i = 0; i < rig->control_count; i++) {
        const double low = (double)rig->controls[i].min, high = (double)rig->controls[i].max;
        controls[i] = (rig_real)(low + (high - low) * dice_between(dice, -beyond, 1 + beyond));
    }
}

/* From the defaults, to the first outputs of a pose. */
static bool recovers(const rig_real *wanted, size_t count) {
    rig_goal goals[MOST];
    rig_real controls[MOST], outputs[MOST];
    for (size_t i = 0; i < count; i++)
        goals[i] = (rig_goal){(int)i, wanted[i]};
    memcpy(controls, OF_ASSET(_defaults), sizeof OF_ASSET(_defaults));
    const bool claims =
        (OF_ASSET(_solve)(goals, count, NULL, controls) & ~(rig_status)RIG_SINGULAR) == RIG_OK;
    bool meets = !(OF_ASSET(_outputs)(controls, outputs) & RIG_CANNOT_CLOSE);
    for (size_t i = 0; i < count; i++)
        meets &= fabs((double)(outputs[i] - wanted[i])) < TOLERANCE * fmax(fabs((double)wanted[i]), 1);
    for (int i = 0; i < rig->control_count; i++)
        misreported += controls[i] < rig->controls[i].min || controls[i] > rig->controls[i].max;
    misreported += claims && !meets;
    return claims && meets;
}

/* A batch has no shortcut for controls within their ranges. */
static void compare_with_batch(const rig_real *controls) {
    static rig_real in[RIG_BATCH_SIZE(MOST, 1)], out[RIG_BATCH_SIZE(MOST + 1, 1)];
    rig_real outputs[MOST + 1];
    outputs[rig->output_count] = (rig_real)OF_ASSET(_outputs)(controls, outputs);
    rig_batch_set_controls(&OF_ASSET(_batch_layout), in, 0, controls);
    OF_ASSET(_outputs_batch)(in, out, 1);
    for (int i = 0; i <= rig->output_count; i++)
        batches_differ += out[RIG_BATCH_INDEX(rig->output_count + 1, 0, i)] != outputs[i];
}

int main(void) {
    Dice dice = {1};
    int recovered[MOST] = {0};
    for (int trials = 0; trials < TRIALS;) {
        rig_real controls[MOST], outputs[MOST];
        draw(&dice, 0.7, controls);
        compare_with_batch(controls);
        OF_ASSET(_outputs)(controls, outputs);
        if (trials % 20 == 0) recovers(outputs, (size_t)rig->output_count); /* mostly out of reach */

        draw(&dice, 0, controls);
        compare_with_batch(controls);
        if (OF_ASSET(_outputs)(controls, outputs) != RIG_OK) continue;
        trials++;
        for (int i = 0; i < rig->output_count; i++)
            recovered[i] += recovers(outputs, (size_t)i + 1);
    }
    printf("%d %d", misreported, batches_differ);
    for (int i = 0; i < rig->output_count; i++)
        printf(" %g", (double)recovered[i] / TRIALS);
    return 0;
}
