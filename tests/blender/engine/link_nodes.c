/* Links the joints on standard input as Godot's, and prints each one's transform in the pose. The arguments
 * are the controls' values. A line in is: parent, rotation, position, scale, name. A line out lacks the first
 * and the last. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "rigc.h"

enum { MOST = 64 };

extern const rig_def *const tested_rig;

static rig_vec3 read_vector(char **at) {
    rig_vec3 v;
    v.x = strtod(*at, at);
    v.y = strtod(*at, at);
    v.z = strtod(*at, at);
    return v;
}

static void read_joint(char *at, rig_joint *joint) {
    at[strcspn(at, "\n")] = '\0';
    joint->parent = (int)strtol(at, &at, 10);
    const rig_vec3 axis = read_vector(&at);
    joint->reference.q = rig_quat_make(axis.x, axis.y, axis.z, strtod(at, &at));
    joint->reference.t = read_vector(&at);
    joint->reference.scale = read_vector(&at);
    joint->name = at + 1;
}

int main(int argc, char **argv) {
    static char lines[MOST][512];
    static rig_joint joints[MOST];
    static rig_link_entry entries[MOST];
    static rig_transform locals[MOST];
    static rig_real storage[8192];
    size_t count = 0;
    for (; count < MOST && fgets(lines[count], sizeof *lines, stdin); count++)
        read_joint(lines[count], &joints[count]);

    rig_instance instance;
    rig_link link;
    const rig_skeleton skeleton = {RIG_ENGINE_GODOT, joints, count};
    if (!rig_instance_init(&instance, tested_rig, NULL, storage, sizeof storage / sizeof *storage)) return 1;
    const rig_link_status status = rig_link_build(&link, tested_rig, &skeleton, NULL, entries, MOST);
    if (status != RIG_LINK_OK) {
        printf("status %d: %s\n", (int)status, link.names[0]);
        return 1;
    }
    for (int i = 1; i < argc; i++)
        rig_instance_set(&instance, i - 1, strtod(argv[i], NULL));
    rig_instance_update(&instance);
    rig_link_apply(&link, &instance, locals, MOST);
    for (const rig_transform *at = locals; at < locals + count; at++)
        printf("%.9g %.9g %.9g %.9g %.9g %.9g %.9g %.9g %.9g %.9g\n", at->q.x, at->q.y, at->q.z, at->q.w,
               at->t.x, at->t.y, at->t.z, at->scale.x, at->scale.y, at->scale.z);
    return 0;
}
