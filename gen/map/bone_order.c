// Numbers the bones parents first. Chains may be as long as the rig, so nothing here recurses.
#include "map/reader.h"

enum { UNSEEN = -1, ON_CHAIN = -2, MOST_BONES_LISTED = 20 };

// The arrays are indexed by a bone's place in the map's list.
typedef struct {
    const Node *list;
    NameTable names;
    int *parents;
    int *numbers; // or UNSEEN or ON_CHAIN
} Family;

static int read_parent(const Family *family, size_t place) {
    Object object;
    if (!object_open_named(&object, family->list, place, "bone", family->names.names[place])) return NO_INDEX;
    Node parent = object_optional(&object, "parent");
    if (parent.json && !json_is_null(parent.json)) return node_reference(parent, "bone", &family->names);

    // an unknown armature is reported with the rest of the bone
    const char *armature = json_string_value(object_optional(&object, "armature").json);
    return armature && *armature ? names_find(&family->names, armature) : NO_INDEX;
}

static void report_cycle(const Family *family, int first) {
    Text cycle = {0};
    int bone = first;
    int listed = 0;
    do {
        text_format(&cycle, "\"%s\" -> ", family->names.names[bone]);
        bone = family->parents[bone];
    } while (bone != first && ++listed < MOST_BONES_LISTED);

    Object object;
    object_open_named(&object, family->list, (size_t)first, "bone", family->names.names[first]);
    node_error(object.node, "its parents form a cycle: %s%s\"%s\"", cycle.bytes,
               bone == first ? "" : "... -> ", family->names.names[first]);
    text_free(&cycle);
}

// Lists `bone` and its ancestors that have no number yet, and cuts a cycle among them.
static size_t unnumbered_chain(Family *family, int bone, int *chain) {
    size_t length = 0;
    for (; bone != NO_INDEX && family->numbers[bone] == UNSEEN; bone = family->parents[bone]) {
        family->numbers[bone] = ON_CHAIN;
        chain[length++] = bone;
    }
    if (bone != NO_INDEX && family->numbers[bone] == ON_CHAIN) {
        report_cycle(family, bone);
        family->parents[chain[length - 1]] = NO_INDEX;
    }
    return length;
}

const size_t *declare_bones(Reader *reader, const Node *list) {
    Family family = {.list = list};
    declare_names(list, "bone", &family.names);
    if (json_is_array(list->json) && !json_array_size(list->json))
        node_error(*list, "a rig needs at least one bone");
    size_t count = family.names.count;
    family.parents = ARENA_NEW(reader->arena, int, count);
    family.numbers = ARENA_NEW(reader->arena, int, count);
    for (size_t i = 0; i < count; i++) {
        family.parents[i] = read_parent(&family, i);
        family.numbers[i] = UNSEEN;
    }

    Rig *rig = reader->rig;
    rig->bones = ARENA_NEW(reader->arena, Bone, count);
    size_t *places = ARENA_NEW(reader->arena, size_t, count);
    int *chain = ARENA_NEW(reader->arena, int, count);
    for (size_t i = 0; i < count; i++) {
        for (size_t left = unnumbered_chain(&family, (int)i, chain); left > 0; left--) {
            int place = chain[left - 1];
            int parent = family.parents[place];
            family.numbers[place] = (int)rig->bone_count;
            places[rig->bone_count] = (size_t)place;
            Bone *bone = &rig->bones[rig->bone_count++];
            bone->name = family.names.names[place];
            bone->parent = parent == NO_INDEX ? NO_INDEX : family.numbers[parent];
            bone->armature = NO_INDEX;
            names_add(&reader->bones, reader->arena, bone->name);
        }
    }
    return places;
}
