/* Prints where the end of the gate's leaf is when it is opened by 30 degrees. */
#include <stdio.h>

#include "gate.h"

int main(void) {
    rig_real controls[GATE_CONTROL_COUNT], matrices[GATE_BONE_COUNT * RIG_MATRIX_SIZE];
    controls[rig_find_control(&gate_rig, "open_deg")] = 30;
    rig_evaluate_matrices(&gate_rig, controls, matrices);
    printf("%.3f %.3f\n", (double)(2 * matrices[1]), (double)(2 * matrices[5]));
    return 0;
}
