/* For each value of the wheel's control among the arguments, prints z and w of its one bone's quaternion. */
#include <stdio.h>
#include <stdlib.h>

#include "rigc.h"

extern const rig_def *const tested_rig;

int main(int argc, char **argv) {
    if (tested_rig->bone_count != 1 || tested_rig->control_count != 1) return 1;
    for (int i = 1; i < argc; i++) {
        const rig_real spin = (rig_real)strtod(argv[i], NULL);
        rig_rigid deform;
        tested_rig->evaluate(&spin, &deform);
        printf("%.9g %.9g\n", (double)deform.q.z, (double)deform.q.w);
    }
    return 0;
}
