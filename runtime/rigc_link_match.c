/* A name only makes a joint a candidate: a bone and its mesh may share one, and importers then number them in
 * an order of their own. Where joints compete for a bone, or bones for a joint, their places decide. */
#include "rigc_link_match.h"

#include "rigc_affine.h"
#include "rigc_link_names.h"
#include "rigc_math.h"

/* "Items" are the rig's bones, and then its sockets. */
typedef struct {
    rig_link *link;
    const rig_def *rig;
    rig_link_entry *entries;
    const rig_joint *joints;
    rig_engine engine;
    int joint_count, item_count;
} link_search;

/* What speaks for a joint being an item's, the weightiest first. More is better. */
enum { IS_IN_PLACE, FEW_ANCESTORS_LOST, ANCESTORS_FOUND, IS_TURNED_ALIKE, LAST_RESORT, CLUE_COUNT };

static const rig_socket *item_socket(const link_search *search, int item) {
    return item < search->rig->bone_count ? NULL : &search->rig->sockets[item - search->rig->bone_count];
}

static const char *item_name(const link_search *search, int item) {
    const rig_socket *socket = item_socket(search, item);
    return socket ? socket->name : search->rig->bones[item].name;
}

static const char *item_blender_name(const link_search *search, int item) {
    const rig_socket *socket = item_socket(search, item);
    const char *name = socket ? socket->blender_name : search->rig->bones[item].blender_name;
    return name ? name : item_name(search, item);
}

static int item_parent(const link_search *search, int item) {
    const rig_socket *socket = item_socket(search, item);
    return socket ? socket->bone : search->rig->bones[item].parent;
}

static int item_track(const link_search *search, int item) {
    return item_socket(search, item) ? item_parent(search, item) : item;
}

static const rig_rigid *item_rest(const link_search *search, int item) {
    const rig_socket *socket = item_socket(search, item);
    return socket ? &socket->rest : &search->rig->bones[item].rest;
}

static rig_fit item_fit(const link_search *search, int item, int joint) {
    const char *own = item_name(search, item), *in_blender = item_blender_name(search, item);
    if (own != in_blender && rig_engine_same_bone(search->engine, own, search->joints[joint].name))
        return RIG_FIT_EXACT;
    return rig_name_fit(search->engine, in_blender, search->joints[joint].name);
}

static bool is_in_place(const link_search *search, int item, int joint) {
    const rig_vec3 head = item_rest(search, item)->t;
    const rig_vec3 gap = rig_vec3_sub(rig_link_head(search->link, &search->entries[joint]), head);
    return rig_vec3_length(gap) < RIG_R(1e-3) + RIG_R(1e-5) * rig_vec3_length(head);
}

static bool is_turned_alike(const link_search *search, int item, int joint) {
    const rig_rigid *rest = item_rest(search, item);
    const rig_quat a = item_socket(search, item) || search->rig->bones[item].is_object
                           ? rig_quat_to_engine(search->engine, rest->q)
                           : rig_frame_to_engine(search->engine, rig_rigid_make(rest->q, rest->t)).q;
    const rig_quat b = search->entries[joint].turn;
    return rig_abs(a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w) > RIG_R(0.9999);
}

/* A number may as well be part of another joint's own name, so it takes more than the name. */
static bool may_take(const link_search *search, int item, int joint) {
    const rig_fit fit = item_fit(search, item, joint);
    return fit > RIG_FIT_NUMBERED || (fit == RIG_FIT_NUMBERED && is_in_place(search, item, joint));
}

/* Negative: how many of the item's children are not named among the joint's. */
static int few_children_lost(const link_search *search, int item, int joint) {
    int lost = 0;
    for (int child = item + 1; child < search->item_count; child++) {
        bool is_found = item_parent(search, child) != item;
        for (int other = 0; other < search->joint_count && !is_found; other++)
            is_found = search->joints[other].parent == joint && item_fit(search, child, other);
        lost += !is_found;
    }
    return -lost;
}

static void gather_clues(const link_search *search, int item, int joint, int *clues) {
    clues[IS_IN_PLACE] = is_in_place(search, item, joint);
    clues[IS_TURNED_ALIKE] = is_turned_alike(search, item, joint);
    clues[FEW_ANCESTORS_LOST] = clues[ANCESTORS_FOUND] = 0;
    for (int above = item_parent(search, item); above >= 0; above = item_parent(search, above)) {
        int found = search->joints[joint].parent;
        while (found >= 0 && !item_fit(search, above, found))
            found = search->joints[found].parent;
        if (found >= 0) joint = found;
        clues[ANCESTORS_FOUND] += found >= 0;
        clues[FEW_ANCESTORS_LOST] -= found < 0;
    }
}

/* Positive if `item` and `joint` are the likelier pair. The two pairs share their item or their joint. */
static int compare_pairs(const link_search *search, int item, int joint, int other_item, int other_joint) {
    int own[CLUE_COUNT], other[CLUE_COUNT];
    gather_clues(search, item, joint, own);
    gather_clues(search, other_item, other_joint, other);
    if (item == other_item) {
        own[LAST_RESORT] = few_children_lost(search, item, joint);
        other[LAST_RESORT] = few_children_lost(search, item, other_joint);
    } else {
        own[LAST_RESORT] = (int)item_fit(search, item, joint);
        other[LAST_RESORT] = (int)item_fit(search, other_item, joint);
    }
    for (int i = 0; i < CLUE_COUNT; i++)
        if (own[i] != other[i]) return own[i] - other[i];
    return 0;
}

/* Whether a later item has the better claim to the joint. If not, `equal` is one with as good a claim that
 * would move it otherwise, or -1. */
static bool is_outbid(const link_search *search, int item, int joint, int *equal) {
    *equal = -1;
    for (int rival = item + 1; rival < search->item_count; rival++) {
        if (!may_take(search, rival, joint)) continue;
        const int lead = compare_pairs(search, item, joint, rival, joint);
        if (lead < 0) return true;
        if (lead == 0 && item_track(search, rival) != item_track(search, item)) *equal = rival;
    }
    return false;
}

/* Godot wraps a hinted node in another of the same name. To move the wrapper is to move both. */
static bool only_wraps(const link_search *search, int item, int outer, int inner) {
    for (int i = 0; i < search->joint_count; i++)
        if ((search->joints[i].parent == outer) != (i == inner)) return false;
    return is_in_place(search, item, outer);
}

static bool collide(const link_search *search, const char *name, const char *other) {
    search->link->names[0] = name;
    search->link->names[1] = other;
    return false;
}

static bool match_item(const link_search *search, int item) {
    int best = -1, equal_joint = -1, equal_item = -1;
    for (int joint = 0, equal; joint < search->joint_count; joint++) {
        if (search->entries[joint].track >= 0 || !item_fit(search, item, joint)) continue;
        if (is_outbid(search, item, joint, &equal)) continue;
        const int lead = best < 0 ? 1 : compare_pairs(search, item, joint, item, best);
        if (lead > 0 || (lead == 0 && only_wraps(search, item, joint, best))) {
            if (lead > 0) equal_joint = -1;
            best = joint;
            equal_item = equal;
        } else if (lead == 0 && !only_wraps(search, item, best, joint)) {
            equal_joint = joint;
        }
    }
    if (equal_joint >= 0) return collide(search, search->joints[best].name, search->joints[equal_joint].name);
    if (best < 0 || !may_take(search, item, best)) return true;
    if (equal_item >= 0) return collide(search, item_name(search, item), item_name(search, equal_item));
    search->entries[best].track = item_track(search, item);
    search->entries[best].rider = item_socket(search, item) ? item - search->rig->bone_count : -1;
    return true;
}

/* Blender tells these names apart, and the engine does not. */
static bool spellings_differ(const link_search *search) {
    const rig_bone *bones = search->rig->bones;
    for (int i = 0; i < search->rig->bone_count; i++)
        for (int j = 0; j < i; j++)
            if (bones[i].is_object == bones[j].is_object &&
                rig_engine_same_bone(search->engine, bones[i].name, bones[j].name))
                return collide(search, bones[j].name, bones[i].name);

    /* only Unreal finds its joints by name */
    const rig_joint *joints = search->joints;
    for (int i = 0; i < search->joint_count && search->engine == RIG_ENGINE_UNREAL; i++)
        for (int j = 0; j < i; j++)
            if (rig_engine_same_bone(search->engine, joints[i].name, joints[j].name))
                return collide(search, joints[j].name, joints[i].name);
    return true;
}

bool rig_link_match(rig_link *link, const rig_def *rig, rig_link_entry *entries) {
    const link_search search = {link,
                                rig,
                                entries,
                                link->skeleton.joints,
                                link->skeleton.engine,
                                (int)link->skeleton.joint_count,
                                rig->bone_count + rig->socket_count};
    if (!spellings_differ(&search)) return false;
    for (int item = 0; item < search.item_count; item++) {
        const rig_socket *socket = item_socket(&search, item);
        if ((!socket || socket->is_rider) && !match_item(&search, item)) return false;
    }
    return true;
}
