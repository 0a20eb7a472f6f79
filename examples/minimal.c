#include "maxxum_150.h"
#include <stdio.h>
#include <string.h>

int main(void) {
    rig_real controls[MAXXUM_150_CONTROL_COUNT];
    rig_rigid deform[MAXXUM_150_BONE_COUNT];
    memcpy(controls, maxxum_150_defaults, sizeof controls);
    controls[MAXXUM_150_CONTROL_REAR_HITCH_LIFT_DEG] = 20;
    maxxum_150_evaluate(controls, deform);
    printf("The hitch rose %.3f m\n", (double)deform[MAXXUM_150_BONE_REAR_ATTACHMENT].t.z);
}
