/* Uses what release 2 added to the engine layer, on api_gate.json, as C or as C++. Every later release must
 * build and pass it unchanged. */
#include <stdio.h>
#include <string.h>

#include "gate.h"

static void print(void *file, const char *text) {
    (void)fputs(text, (FILE *)file);
}

static bool tows(void) {
    static rig_real storage[2][GATE_INSTANCE_SIZE];
    const rig_mount origin = {RIG_AT_ORIGIN, 0}, eye = rig_find_mount(&gate_rig, "eye");
    rig_instance gate, trailer;
    return rig_instance_init(&gate, &gate_rig, NULL, storage[0], GATE_INSTANCE_SIZE) &&
           rig_instance_init(&trailer, &gate_rig, NULL, storage[1], GATE_INSTANCE_SIZE) &&
           eye.kind == RIG_AT_SOCKET && eye.index == GATE_SOCKET_EYE &&
           rig_instance_tow(&trailer, origin, &gate, eye, rig_quat_make(0, 0, 1, 0)) &&
           (double)trailer.placement.t.x == 2.25 && trailer.placement.q.z == 1;
}

static bool links(void) {
    const rig_joint joint = {"leaf.L", -1, {{0, 0, 0, 1}, {125, 0, 0}, {1, 1, 1}}};
    const rig_skeleton skeleton = {RIG_ENGINE_GLTF, &joint, 1};
    rig_link_options options;
    rig_link_entry entry;
    rig_link link;
    memset(&options, 0, sizeof options);
    options.allow_missing = true;
    if (rig_link_build(&link, &gate_rig, &skeleton, &options, &entry, 1) != RIG_LINK_WRONG_SIZE) return false;
    options.any_size = true;
    return link.size == 100 &&
           rig_link_build(&link, &gate_rig, &skeleton, &options, &entry, 1) == RIG_LINK_OK;
}

static bool has_no_probe(void) {
    static rig_real storage[GATE_INSTANCE_SIZE];
    rig_instance gate;
    rig_ray ray;
    return rig_instance_init(&gate, &gate_rig, NULL, storage, GATE_INSTANCE_SIZE) &&
           gate_rig.probe_count == 0 && !rig_instance_probe(&gate, 0, &ray) &&
           !rig_instance_set_ground(&gate, 0, NULL, NULL);
}

int main(void) {
    rig_real scratch[RIG_SELFTEST_SCRATCH(GATE_BONE_COUNT)];
    const rig_poses *const list[] = {&gate_test_poses, NULL};
    if (!tows()) return 1;
    if (!links()) return 2;
    if (!has_no_probe()) return 4;
    if (rig_find_output(&gate_rig, "none") != -1) return 3;
    return !rig_selftest_all(list, scratch, sizeof scratch / sizeof *scratch, print, stdout);
}
