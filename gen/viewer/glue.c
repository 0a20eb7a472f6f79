// What the viewer adds to the WebAssembly module of gen/targets/web/files/glue.c. inspection.js is the other
// side.
#include "glue.h"

IMPORT(add_pin)(int bone, int carrier, const rig_vec3 *point, const rig_vec3 *axis);
IMPORT(add_report)(void *context, const char *text);

void EXPORT(describe_pins)(void) {
    const rig_def *rig = &THE_RIG(rig);
    for (int i = 0; i < rig->pin_count; i++)
        add_pin(rig->pins[i].bone, rig->pins[i].carrier, &rig->pins[i].point, &rig->pins[i].axis);
}

bool EXPORT(selftest)(void) {
    const rig_poses *const list[] = {&THE_RIG(test_poses), NULL};
    size_t count = RIG_SELFTEST_SCRATCH(THE_RIG(rig).bone_count);
    return rig_selftest_all(list, allocate(count * sizeof(rig_real)), count, add_report, NULL);
}
