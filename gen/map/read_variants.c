#include "map/reader.h"

static void read_slots(Node list, NameTable *slots) {
    size_t count = node_list_size(list, MAP_MAX_ITEMS);
    for (size_t i = 0; i < count; i++) {
        Node item = node_item(&list, i);
        const char *name = node_name(item, NULL);
        if (name && names_find(slots, name) >= 0) node_error(item, "duplicate slot name \"%s\"", name);
        if (name) names_add(slots, list.arena, name);
    }
}

static const char **read_materials(Node node, const NameTable *slots) {
    const char **materials = ARENA_NEW(node.arena, const char *, slots->count);
    size_t count = 0;
    const char **keys = node_sorted_keys(node, MAP_MAX_ITEMS, &count);
    for (size_t i = 0; i < count; i++) {
        int slot = names_find(slots, keys[i]);
        if (slot < 0)
            node_unknown(node, "slot", keys[i], slots);
        else
            materials[slot] = node_name(node_member(&node, keys[i]), NULL);
    }
    return materials;
}

static void read_finishes(const Node *list, const NameTable *names, const NameTable *slots,
                          Variants *variants) {
    if (names->count * slots->count > MAP_MAX_MATERIALS) {
        node_error(*list, "too many finishes; the limit for slots times finishes is %d", MAP_MAX_MATERIALS);
        return;
    }
    variants->finish_count = names->count;
    variants->finishes = ARENA_NEW(list->arena, Finish, names->count);
    for (size_t i = 0; i < names->count; i++) {
        Object object;
        if (!object_open_named(&object, list, i, "finish", names->names[i])) continue;
        variants->finishes[i].name = names->names[i];
        variants->finishes[i].materials = read_materials(object_required(&object, "materials"), slots);
        object_close(&object);
    }
}

void read_variants(Reader *reader, Node node) {
    Variants *variants = &reader->rig->variants;
    variants->default_finish = NO_INDEX;
    Object object;
    if (!object_open(&object, node)) return;

    NameTable slots = {0};
    read_slots(object_required(&object, "slots"), &slots);
    variants->slots = slots.names;
    variants->slot_count = slots.count;

    NameTable names = {0};
    Node finishes = object_required(&object, "finishes");
    declare_names(&finishes, "finish", &names);
    read_finishes(&finishes, &names, &slots, variants);

    if (names.count) variants->default_finish = 0;
    Node chosen = object_optional(&object, "default");
    if (chosen.json) variants->default_finish = node_reference(chosen, "finish", &names);
    object_close(&object);
}
