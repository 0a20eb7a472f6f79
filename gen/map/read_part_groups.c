// Part groups, from a map or from Live2D's .pose3.json. The two differ only in their keys.
#include "map/reader.h"

typedef struct {
    const char *fade_time, *groups, *part, *links;
} PartKeys;

static const PartKeys map_keys = {"fade_time", "groups", "part", "links"};
static const PartKeys pose3_keys = {"FadeInTime", "Groups", "Id", "Link"};

static const double default_fade_seconds = 0.5;

typedef struct {
    Reader *reader;
    const PartKeys *keys;
    NameTable members; // of the group being read
    size_t name_count; // with their links
} PartReader;

// Cubism takes null for a key that is left out.
static Node optional_or_null(Object *object, const char *key) {
    Node node = object_optional(object, key);
    if (json_is_null(node.json)) node.json = NULL;
    return node;
}

static const char *read_part_name(PartReader *parts, Node node) {
    if (++parts->name_count == MAP_MAX_ITEMS + 1)
        node_error(node, "too many parts; the limit is %d", MAP_MAX_ITEMS);
    return parts->name_count > MAP_MAX_ITEMS ? NULL : node_name(node, NULL);
}

static void read_part(PartReader *parts, Node node, Part *part) {
    Object object;
    if (!object_open(&object, node)) return;
    Node name = object_required(&object, parts->keys->part);
    part->name = read_part_name(parts, name);
    if (part->name) {
        if (names_find(&parts->members, part->name) >= 0)
            node_error(name, "duplicate part \"%s\" in one group", part->name);
        names_add(&parts->members, node.arena, part->name);
        part->control = find_or_add_control(parts->reader, part->name);
    }

    Node links = optional_or_null(&object, parts->keys->links);
    part->link_count = node_list_size(links, MAP_MAX_ITEMS);
    part->links = ARENA_NEW(node.arena, const char *, part->link_count);
    for (size_t i = 0; i < part->link_count; i++)
        part->links[i] = read_part_name(parts, node_item(&links, i));
    object_close(&object);
}

static void read_groups(Reader *reader, Object *object, const PartKeys *keys) {
    PartReader parts = {.reader = reader, .keys = keys};
    PartGroups all = {.fade_time = node_number(optional_or_null(object, keys->fade_time), -1)};
    if (all.fade_time < 0) all.fade_time = default_fade_seconds;

    Node groups = object_required(object, keys->groups);
    size_t count = node_list_size(groups, MAP_MAX_ITEMS);
    for (size_t g = 0; g < count; g++) {
        Node list = node_item(&groups, g);
        PartGroup group = {.part_count = node_list_size(list, MAP_MAX_ITEMS)};
        parts.members = (NameTable){0};
        group.parts = ARENA_NEW(reader->arena, Part, group.part_count);
        for (size_t i = 0; i < group.part_count; i++)
            read_part(&parts, node_item(&list, i), &group.parts[i]);
        if (group.part_count) ARENA_PUSH(reader->arena, all.groups, all.group_count, group);
    }
    object_close(object);
    reader->rig->part_groups = all;
}

void read_part_groups(Reader *reader, Node node) {
    reader->rig->part_groups.fade_time = default_fade_seconds;
    Object object;
    if (object_open(&object, node)) read_groups(reader, &object, &map_keys);
}

void read_pose3(Reader *reader, Node root) {
    Object object;
    if (!object_open(&object, root)) return;
    node_string(object_optional(&object, "Type"), NULL);
    read_groups(reader, &object, &pose3_keys);
}
