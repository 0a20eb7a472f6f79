/* Plays a rig's first sequence. For each time in seconds among the arguments, prints a line for each bone:
 * its head, then its name. */
#include <stdio.h>
#include <stdlib.h>

#include "rigc.h"

extern const rig_def *const tested_rig;

int main(int argc, char **argv) {
    static rig_real storage[8192];
    rig_instance instance;
    if (!rig_instance_init(&instance, tested_rig, NULL, storage, sizeof storage / sizeof *storage)) return 1;
    for (int i = 1; i < argc; i++) {
        const rig_playhead at = {0, (rig_real)strtod(argv[i], NULL), false};
        if (!rig_sequence_sample(tested_rig, at, instance.controls, (size_t)tested_rig->control_count))
            return 1;
        rig_instance_update(&instance);
        rig_rigid frame;
        for (int bone = 0; rig_instance_bone(&instance, bone, RIG_SPACE_POSED, &frame); bone++)
            printf("%.9g %.9g %.9g %s\n", (double)frame.t.x, (double)frame.t.y, (double)frame.t.z,
                   tested_rig->bones[bone].name);
    }
    return 0;
}
