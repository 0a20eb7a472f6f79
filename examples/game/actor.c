#include "actor.h"

#include <stdio.h>

#include "rigc_all_rigs.h"

/* Stands in for Unreal's importer: one extra root, then the bones, in its names and coordinates. */
static rig_skeleton import_skeleton(Actor *actor, const rig_def *rig) {
    const rig_transform identity = {{0, 0, 0, 1}, {0, 0, 0}, {1, 1, 1}};
    actor->joints[0] = (rig_joint){"Armature", -1, identity};
    for (int i = 0; i < rig->bone_count; i++) {
        const rig_bone *bone = &rig->bones[i];
        rig_rigid local = bone->rest;
        if (bone->parent >= 0) local = rig_rigid_mul(rig_rigid_inverse(rig->bones[bone->parent].rest), local);
        local = rig_to_unreal(local);
        rig_unreal_bone_name(bone->name, actor->names[i + 1], MAX_NAME);
        actor->joints[i + 1] =
            (rig_joint){actor->names[i + 1], bone->parent + 1, {local.q, local.t, identity.scale}};
    }
    return (rig_skeleton){RIG_ENGINE_UNREAL, actor->joints, (size_t)rig->bone_count + 1};
}

bool actor_spawn(Actor *actor, const char *asset) {
    const rig_def *rig = rig_find_asset(rigc_all_rigs, asset);
    if (!rig_instance_init(&actor->instance, rig, NULL, actor->storage, MAX_STORAGE) ||
        rig->bone_count >= MAX_JOINTS) {
        (void)fprintf(stderr, "%s: the rig is missing or too large\n", asset);
        return false;
    }

    const rig_skeleton skeleton = import_skeleton(actor, rig);
    const rig_link_options options = {.strict = true};
    if (rig_link_build(&actor->link, rig, &skeleton, &options, actor->entries, MAX_JOINTS) != RIG_LINK_OK) {
        (void)fprintf(stderr, "%s: the skeleton does not fit, at the bone %s\n", asset, actor->link.names[0]);
        return false;
    }
    return true;
}

rig_real actor_present(Actor *actor) {
    actor->world = rig_to_unreal(actor->instance.placement);
    rig_link_apply(&actor->link, &actor->instance, actor->locals, MAX_JOINTS);
    return rig_pin_error(&actor->link, actor->locals, MAX_JOINTS);
}
