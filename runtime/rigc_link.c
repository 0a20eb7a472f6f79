/* Builds a link: all that can be settled before the first pose. */
#include "rigc_link.h"

#include "rigc_joint.h"
#include "rigc_math.h"

enum { NOT_BOUND = -2 }; /* an entry's anchor until its reference pose is known */

static rig_link_status fail(rig_link *link, rig_link_status status, const char *name, const char *other) {
    link->names[0] = name;
    link->names[1] = other;
    return status;
}

static rig_link_status match_bone(rig_link *link, const rig_def *rig, int bone, bool strict,
                                  rig_link_entry *entries) {
    const rig_skeleton *skeleton = &link->skeleton;
    const char *name = rig->bones[bone].name, *found = NULL;
    for (int other = 0; other < bone; other++)
        if (rig_engine_same_bone(skeleton->engine, rig->bones[other].name, name))
            return fail(link, RIG_LINK_COLLISION, rig->bones[other].name, name);

    for (size_t i = 0; i < skeleton->joint_count; i++) {
        if (!rig_engine_same_bone(skeleton->engine, skeleton->joints[i].name, name)) continue;
        if (found) return fail(link, RIG_LINK_COLLISION, found, skeleton->joints[i].name);
        found = skeleton->joints[i].name;
        entries[i].track = bone;
    }
    return found || !strict ? RIG_LINK_OK : fail(link, RIG_LINK_MISSING_JOINT, name, NULL);
}

/* A rider needs no joint, and leaves a bone's joint to the bone. */
static rig_link_status match_rider(rig_link *link, const rig_def *rig, int socket, rig_link_entry *entries) {
    const rig_skeleton *skeleton = &link->skeleton;
    const char *name = rig->sockets[socket].name, *found = NULL;
    for (size_t i = 0; i < skeleton->joint_count; i++) {
        rig_link_entry *entry = &entries[i];
        if (!rig_engine_same_bone(skeleton->engine, skeleton->joints[i].name, name)) continue;
        if (entry->rider >= 0) return fail(link, RIG_LINK_COLLISION, rig->sockets[entry->rider].name, name);
        if (entry->track >= 0) continue;
        if (found) return fail(link, RIG_LINK_COLLISION, found, skeleton->joints[i].name);
        found = skeleton->joints[i].name;
        entry->track = rig->sockets[socket].bone;
        entry->rider = socket;
    }
    return RIG_LINK_OK;
}

/* The highest joint at or above this one that is not bound yet; -1 for a bad parent or a cycle. */
static int highest_unbound(const rig_skeleton *skeleton, const rig_link_entry *entries, int joint) {
    for (size_t steps = 0; steps < skeleton->joint_count; steps++) {
        const int parent = skeleton->joints[joint].parent;
        if (parent < -1 || parent >= (int)skeleton->joint_count) break;
        if (parent == -1 || entries[parent].anchor != NOT_BOUND) return joint;
        joint = parent;
    }
    return -1;
}

static bool is_uniform(rig_vec3 scale) {
    const rig_real slack = RIG_R(1e-5) * scale.y;
    return rig_abs(scale.x - scale.y) < slack && rig_abs(scale.z - scale.y) < slack;
}

static bool bind_joint(rig_link *link, rig_link_entry *entries, int index) {
    const rig_joint *joint = &link->skeleton.joints[index];
    rig_link_entry *entry = &entries[index];
    rig_affine bind, unbind;
    if (joint->parent < 0) {
        entry->anchor = -1;
        rig_affine_set(&bind, rig_quat_make(0, 0, 0, 1), rig_vec3_make(0, 0, 0));
    } else {
        const rig_link_entry *parent = &entries[joint->parent];
        entry->anchor = parent->track >= 0 ? joint->parent : parent->anchor;
        rig_affine_load(&bind, parent->bind);
    }

    const rig_quat q = joint->reference.q;
    rig_joint_compose(link->skeleton.engine, &bind, &joint->reference);
    if (!rig_is_finite(rig_affine_volume(&bind) + rig_vec3_dot(bind.origin, bind.origin)) ||
        rig_abs(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w - 1) > RIG_R(1e-3) ||
        !rig_affine_invert(&unbind, &bind))
        return false;
    rig_affine_store(entry->bind, &bind);
    rig_affine_store(entry->unbind, &unbind);
    entry->turn = rig_affine_orientation(&bind);
    link->is_rigid = link->is_rigid && is_uniform(joint->reference.scale);
    return true;
}

static rig_link_status bind_joints(rig_link *link, rig_link_entry *entries) {
    const rig_skeleton *skeleton = &link->skeleton;
    for (int i = 0, bound = 0; i < (int)skeleton->joint_count; i++) {
        while (entries[i].anchor == NOT_BOUND) {
            const int next = highest_unbound(skeleton, entries, i);
            if (next < 0 || !bind_joint(link, entries, next))
                return fail(link, RIG_LINK_BAD_JOINT, skeleton->joints[next < 0 ? i : next].name, NULL);
            entries[bound++].in_order = next;
        }
    }
    return RIG_LINK_OK;
}

static bool is_listed(rig_engine engine, const char *const *list, const char *name) {
    for (; list && *list; list++)
        if (rig_engine_same_bone(engine, *list, name)) return true;
    return false;
}

static rig_link_status check_list(rig_link *link, const rig_def *rig, const char *const *list) {
    const rig_engine engine = link->skeleton.engine;
    for (; list && *list; list++) {
        bool known = false;
        for (int bone = 0; bone < rig->bone_count && !known; bone++)
            known = rig_engine_same_bone(engine, rig->bones[bone].name, *list);
        for (int i = 0; i < rig->socket_count && !known; i++)
            known = rig->sockets[i].is_rider && rig_engine_same_bone(engine, rig->sockets[i].name, *list);
        if (!known) return fail(link, RIG_LINK_UNKNOWN_NAME, *list, NULL);
    }
    return RIG_LINK_OK;
}

static bool takes_translation(rig_engine engine, const rig_link_options *options, const char *name,
                              bool is_root, bool slides) {
    if (is_listed(engine, options->from_mesh, name)) return false;
    if (is_root || options->translate_all) return true;
    return options->use_translation ? is_listed(engine, options->use_translation, name) : slides;
}

static void settle_tracks(const rig_link *link, const rig_def *rig, const rig_link_options *options,
                          rig_link_entry *entries) {
    const rig_engine engine = link->skeleton.engine;
    for (size_t i = 0; i < link->skeleton.joint_count; i++) {
        rig_link_entry *entry = &entries[i];
        if (entry->track < 0) continue;
        const rig_bone *bone = &rig->bones[entry->track];
        const rig_socket *rider = entry->rider < 0 ? NULL : &rig->sockets[entry->rider];

        /* a joint that hangs from another bone in the skeleton than in the rig slides relative to it */
        const int above = entry->anchor < 0 ? -1 : entries[entry->anchor].track;
        const bool slides = rider ? above != entry->track : bone->slides || above != bone->parent;
        entry->head = rig_point_to_engine(engine, rider ? rider->rest.t : bone->rest.t);
        entry->translates =
            takes_translation(engine, options, rider ? rider->name : bone->name, above < 0, slides);
    }
}

rig_link_status rig_link_build(rig_link *link, const rig_def *rig, const rig_skeleton *skeleton,
                               const rig_link_options *options, rig_link_entry *entries, size_t entry_count) {
    static const rig_link_options defaults = {false, false, NULL, NULL};
    if (!link) return RIG_LINK_BAD_ARGUMENT;
    link->rig = NULL;
    if (!rig || !skeleton || !skeleton->joints || !entries || entry_count < skeleton->joint_count)
        return fail(link, RIG_LINK_BAD_ARGUMENT, NULL, NULL);
    if (!options) options = &defaults;

    link->skeleton.engine = skeleton->engine;
    link->skeleton.joints = skeleton->joints;
    link->skeleton.joint_count = skeleton->joint_count;
    link->entries = entries;
    link->names[0] = link->names[1] = NULL;
    link->is_rigid = !rig->evaluate_scaled;
    for (size_t i = 0; i < skeleton->joint_count; i++) {
        entries[i].track = entries[i].rider = -1;
        entries[i].translates = false;
        entries[i].anchor = NOT_BOUND;
    }

    rig_link_status status = check_list(link, rig, options->from_mesh);
    if (status == RIG_LINK_OK) status = check_list(link, rig, options->use_translation);
    for (int bone = 0; bone < rig->bone_count && status == RIG_LINK_OK; bone++)
        status = match_bone(link, rig, bone, options->strict, entries);
    for (int socket = 0; socket < rig->socket_count && status == RIG_LINK_OK; socket++)
        if (rig->sockets[socket].is_rider) status = match_rider(link, rig, socket, entries);
    if (status == RIG_LINK_OK) status = bind_joints(link, entries);
    if (status != RIG_LINK_OK) return status;

    settle_tracks(link, rig, options, entries);
    link->rig = rig;
    return RIG_LINK_OK;
}
