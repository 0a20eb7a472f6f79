/* Tries a rig's model functions, and prints what it finds. ASSET is the rig's prefix. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "support/dice.h"

#define JOIN_EXPANDED(prefix, suffix) prefix##suffix
#define JOIN(prefix, suffix) JOIN_EXPANDED(prefix, suffix)
#define OF_ASSET(suffix) JOIN(ASSET, suffix)

enum { MOST = 16, TRIALS = 300 };

static const rig_def *const rig = &OF_ASSET(_rig);

static double jacobian_error(rig_real *controls) {
    const rig_real step = sizeof(rig_real) == sizeof(float) ? RIG_R(1e-3) : RIG_R(1e-6);
    rig_real outputs[MOST], jacobian[MOST * MOST], before[MOST], after[MOST];
    double worst = 0;
    OF_ASSET(_jacobian)(controls, outputs, jacobian);
    for (int column = 0; column < rig->control_count; column++) {
        const rig_real kept = controls[column];
        controls[column] = kept - step;
        OF_ASSET(_outputs)(controls, before);
        controls[column] = kept + step;
        OF_ASSET(_outputs)(controls, after);
        controls[column] = kept;
        for (int row = 0; row < rig->output_count; row++) {
            const double central = (double)((after[row] - before[row]) / (2 * step));
            worst = fmax(worst, fabs(central - (double)jacobian[row * rig->control_count + column]) /
                                    fmax(fabs(central), 1));
        }
    }
    return worst;
}

/* From the defaults, to the first outputs of a random pose. */
static bool recovers(const rig_real *wanted, size_t count) {
    rig_goal goals[MOST];
    rig_real controls[MOST], outputs[MOST];
    for (size_t i = 0; i < count; i++)
        goals[i] = (rig_goal){(int)i, wanted[i]};
    memcpy(controls, OF_ASSET(_defaults), sizeof OF_ASSET(_defaults));
    bool holds = (OF_ASSET(_solve)(goals, count, NULL, controls) & ~(rig_status)RIG_SINGULAR) == RIG_OK;
    OF_ASSET(_outputs)(controls, outputs);
    for (size_t i = 0; i < count; i++)
        holds &= fabs((double)(outputs[i] - wanted[i])) < 2e-5 * fmax(fabs((double)wanted[i]), 1);
    for (int i = 0; i < rig->control_count; i++)
        holds &= controls[i] >= rig->controls[i].min && controls[i] <= rig->controls[i].max;
    return holds;
}

int main(void) {
    Dice dice = {1};
    int trials = 0, recovered[MOST] = {0};
    double worst = 0;
    while (trials < TRIALS) {
        rig_real controls[MOST], outputs[MOST];
        for (int i = 0; i < rig->control_count; i++)
            controls[i] =
                (rig_real)dice_between(&dice, (double)rig->controls[i].min, (double)rig->controls[i].max);
        if (OF_ASSET(_outputs)(controls, outputs) != RIG_OK) continue;
        trials++;
        worst = fmax(worst, jacobian_error(controls));
        for (int i = 0; i < rig->output_count; i++)
            recovered[i] += recovers(outputs, (size_t)i + 1);
    }
    printf("%g", worst);
    for (int i = 0; i < rig->output_count; i++)
        printf(" %g", (double)recovered[i] / TRIALS);
    return 0;
}
