/* Builds a link: all that can be settled before the first pose. */
#include "rigc_link.h"

#include "rigc_joint.h"
#include "rigc_link_match.h"
#include "rigc_math.h"

enum { NOT_BOUND = -2 }; /* an entry's anchor until its reference pose is known */

static rig_link_status fail(rig_link *link, rig_link_status status, const char *name, const char *other) {
    link->names[0] = name;
    link->names[1] = other;
    return status;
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
        rig_affine_set(&bind, rig_quat_make(0, 0, 0, 1), rig_vec3_make(0, 0, 0));
    } else {
        rig_affine_load(&bind, entries[joint->parent].bind);
    }
    entry->anchor = -1;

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

static rig_vec3 rest_head(const rig_def *rig, const rig_link_entry *entry) {
    return entry->rider < 0 ? rig->bones[entry->track].rest.t : rig->sockets[entry->rider].rest.t;
}

/* How far the linked joints are from the first of them, or else from the origin, for each metre of the same
 * in the rig. 1 if they all stand on the origin. */
static rig_real measure_size(const rig_link *link, const rig_def *rig) {
    const rig_real least = RIG_R(1e-3); /* metres */
    const rig_link_entry *first = NULL;
    rig_real own = 0, wanted = 0;
    for (size_t i = 0; i < link->skeleton.joint_count; i++) {
        const rig_link_entry *entry = &link->entries[i];
        if (entry->track < 0) continue;
        if (!first) first = entry;
        own += rig_vec3_length(rig_vec3_sub(rig_link_head(link, entry), rig_link_head(link, first)));
        wanted += rig_vec3_length(rig_vec3_sub(rest_head(rig, entry), rest_head(rig, first)));
    }
    if (first && wanted < least) {
        own = rig_vec3_length(rig_link_head(link, first));
        wanted = rig_vec3_length(rest_head(rig, first));
    }
    return wanted < least ? 1 : own / wanted;
}

/* Other proportions stay within this factor, and a mix-up of units, even of feet and metres, does not. */
static bool is_plausible_size(rig_real size) {
    return size < 3 && 3 * size > 1;
}

static rig_link_status find_missing(rig_link *link, const rig_def *rig, const rig_link_options *options) {
    for (int index = 0; index < rig->bone_count; index++) {
        const rig_bone *bone = &rig->bones[index];
        const bool is_wanted = options->strict ? bone->needs_joint || !bone->is_object
                                               : bone->needs_joint && !options->allow_missing;
        bool is_found = !is_wanted;
        for (size_t i = 0; i < link->skeleton.joint_count && !is_found; i++)
            is_found = link->entries[i].track == index && link->entries[i].rider < 0;
        if (!is_found) return fail(link, RIG_LINK_MISSING_JOINT, bone->name, NULL);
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
    for (size_t step = 0; step < link->skeleton.joint_count; step++) {
        const int index = entries[step].in_order, parent = link->skeleton.joints[index].parent;
        rig_link_entry *entry = &entries[index];
        if (parent >= 0) entry->anchor = entries[parent].track >= 0 ? parent : entries[parent].anchor;
        if (entry->track < 0) continue;
        const rig_bone *bone = &rig->bones[entry->track];
        const rig_socket *rider = entry->rider < 0 ? NULL : &rig->sockets[entry->rider];

        /* a joint that hangs from another bone in the skeleton than in the rig slides relative to it */
        const int above = entry->anchor < 0 ? -1 : entries[entry->anchor].track;
        const bool slides = rider ? above != entry->track : bone->slides || above != bone->parent;
        entry->head = rig_point_to_engine(engine, rest_head(rig, entry));
        entry->translates =
            takes_translation(engine, options, rider ? rider->name : bone->name, above < 0, slides);
    }
}

rig_link_status rig_link_build(rig_link *link, const rig_def *rig, const rig_skeleton *skeleton,
                               const rig_link_options *options, rig_link_entry *entries, size_t entry_count) {
    static const rig_link_options defaults = {false, false, NULL, NULL, false, false};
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
    link->size = 1;
    link->is_rigid = !rig->evaluate_scaled;
    for (size_t i = 0; i < skeleton->joint_count; i++) {
        entries[i].track = entries[i].rider = -1;
        entries[i].translates = false;
        entries[i].anchor = NOT_BOUND;
    }

    rig_link_status status = check_list(link, rig, options->from_mesh);
    if (status == RIG_LINK_OK) status = check_list(link, rig, options->use_translation);
    if (status == RIG_LINK_OK) status = bind_joints(link, entries);
    if (status != RIG_LINK_OK) return status;
    if (!rig_link_match(link, rig, entries)) return RIG_LINK_COLLISION;
    link->size = measure_size(link, rig);
    if (!options->any_size && !is_plausible_size(link->size))
        return fail(link, RIG_LINK_WRONG_SIZE, rig->name, NULL);
    if (find_missing(link, rig, options) != RIG_LINK_OK) return RIG_LINK_MISSING_JOINT;

    settle_tracks(link, rig, options, entries);
    link->rig = rig;
    return RIG_LINK_OK;
}
