/* Poses a three.js skeleton from WebAssembly; rig.mjs is the other half. Build with -DRIG_FLOAT, and with
 * -DASSET=x -include x.h for the rig x. */
#include "rigc.h"

#define EXPORT(name) __attribute__((export_name(#name))) name
#define JOIN(a, b) a##b
#define RIG_OF(asset) JOIN(asset, _rig)

enum { MAX_JOINTS = 512, MAX_STORAGE = 16384 };

static char names[MAX_JOINTS + 1][256]; /* the last is for a control's */
static rig_joint joints[MAX_JOINTS];
static rig_link_entry entries[MAX_JOINTS];
static rig_transform locals[MAX_JOINTS];
static rig_real storage[MAX_STORAGE];
static rig_instance instance;
static rig_link link;

/* Where JavaScript writes a joint's name, or with -1 a control's. NULL past the last. */
char *EXPORT(name_buffer)(int joint) {
    return joint >= MAX_JOINTS ? NULL : names[joint < 0 ? MAX_JOINTS : joint];
}

/* Where it then writes that joint's reference pose. */
rig_transform *EXPORT(add_joint)(int joint, int parent) {
    joints[joint].name = names[joint];
    joints[joint].parent = parent;
    return &joints[joint].reference;
}

rig_link_status EXPORT(start)(size_t joint_count) {
    const rig_skeleton skeleton = {RIG_ENGINE_THREE, joints, joint_count};
    const rig_def *rig = &RIG_OF(ASSET);
    if (!rig_instance_init(&instance, rig, NULL, storage, MAX_STORAGE)) return RIG_LINK_BAD_ARGUMENT;
    return rig_link_build(&link, rig, &skeleton, NULL, entries, MAX_JOINTS);
}

/* What a failed start is about. */
const char *EXPORT(fault_name)(int which) {
    return link.names[which] ? link.names[which] : "";
}

rig_real EXPORT(skeleton_size)(void) {
    return link.size;
}

bool EXPORT(set_control)(rig_real value) {
    return rig_instance_set_named(&instance, names[MAX_JOINTS], value);
}

const rig_transform *EXPORT(pose)(void) {
    rig_instance_update(&instance);
    rig_link_apply(&link, &instance, locals, MAX_JOINTS);
    return locals;
}
