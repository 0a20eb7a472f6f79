// The top level of a map, and the files that it comes from.
#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "host/files.h"
#include "map/document.h"
#include "map/reader.h"

#define PART_FILE_SUFFIX ".pose3.json"

bool map_is_part_file(const char *path) {
    return path_has_suffix(path, PART_FILE_SUFFIX);
}

// False if the rest of the file cannot be judged.
static bool read_format_version(Object *top) {
    if (json_object_get(top->node.json, "Groups")) {
        node_error(top->node,
                   "this is a file of part groups, not a rig map; put it beside the map as <asset>%s",
                   PART_FILE_SUFFIX);
        return false;
    }
    Node node = object_required(top, "format_version");
    double version = node_number(node, MAP_FORMAT_VERSION);
    if (version < 1 || version != floor(version)) {
        node_error(node, "expected a whole number, 1 or more");
    } else if (version > MAP_FORMAT_VERSION) {
        node_error(node, "the map has format %.0f, newer than format %d, which this rigc reads; update rigc",
                   version, MAP_FORMAT_VERSION);
        return false;
    }
    return true;
}

// "4.3.2", "4.3" or "4.3.0 Beta".
static void read_blender_version(Node node, int *version) {
    const char *at = node_string(node, "3.4.1");
    int count = 0;
    for (size_t digits = 0; count < 3; at += digits + 1) {
        digits = strspn(at, "0123456789");
        if (digits == 0 || digits > 4) break;
        version[count++] = (int)strtol(at, NULL, 10);
        if (at[digits] != '.') break;
    }
    if (count < 2) node_error(node, "expected a version such as \"4.3.2\"");
}

static void read_properties(Reader *reader, Node list) {
    Rig *rig = reader->rig;
    declare_names(&list, "property", &reader->properties);
    for (size_t i = 0; i < reader->properties.count; i++) {
        ARENA_PUSH(reader->arena, rig->properties, rig->property_count, (Property){0});
        Property *property = &rig->properties[i];
        property->name = reader->properties.names[i];
        Object object;
        if (!object_open_named(&object, &list, i, "property", property->name)) continue;
        property->value = read_value(reader, object_required(&object, "value"), 0);
        object_close(&object);
    }
}

static void read_left_out(Rig *rig, Node list) {
    rig->left_out_count = node_list_size(list, MAP_MAX_ITEMS);
    rig->left_out = ARENA_NEW(list.arena, LeftOut, rig->left_out_count);
    for (size_t i = 0; i < rig->left_out_count; i++) {
        Object object;
        if (!object_open(&object, node_item(&list, i))) continue;
        rig->left_out[i].name = node_name(object_required(&object, "name"), "");
        rig->left_out[i].reason = node_string(object_required(&object, "reason"), "");
        object_close(&object);
    }
}

// The file named after the map, or else after its asset, in any case. NULL if there is neither.
static const char *find_part_file(Reader *reader, const char *map_path) {
    Arena *arena = reader->arena;
    const char *folder = path_folder(arena, map_path);
    const char *stems[] = {path_stem(arena, map_path), reader->rig->asset};
    const char **names = NULL, *found = NULL;
    size_t count = 0;
    folder_list(folder, &names, &count, arena);
    for (size_t i = 0; i < COUNT_OF(stems) && !found; i++) {
        const char *wanted = arena_format(arena, "%s%s", stems[i], PART_FILE_SUFFIX);
        for (size_t k = 0; k < count; k++)
            if (found ? strcmp(names[k], wanted) == 0 : text_same_any_case(names[k], wanted, SIZE_MAX))
                found = names[k];
    }
    return found ? path_join(arena, folder, found) : NULL;
}

static void read_part_file(Reader *reader, const char *path, Diag *diag) {
    const char *map_file = diag->file;
    diag->file = path;
    json_t *root = document_load(path, diag);
    read_pose3(reader, (Node){.json = root, .arena = reader->arena, .diag = diag});
    json_decref(root);
    reader->rig->part_groups.file = path;
    diag->file = map_file;
}

// Format 1 has no "export", but its exporter always named the Blender, and gave test poses or controls'
// sources.
static bool was_exported(const json_t *top) {
    const json_t *first_control = json_array_get(json_object_get(top, "controls"), 0);
    return json_object_get(top, "export") ||
           (json_object_get(top, "blender_version") && (json_array_size(json_object_get(top, "test_poses")) ||
                                                        json_object_get(first_control, "source")));
}

// Each section is read after those whose names it uses. `path` is NULL for a map that is in no folder.
static void read_sections(Reader *reader, Object *top, const char *path) {
    Rig *rig = reader->rig;
    node_string(object_optional(top, "$schema"), NULL);
    rig->asset = node_name(object_optional(top, "asset"), path_stem(reader->arena, top->node.diag->file));
    rig->mesh = node_name(object_optional(top, "mesh"), NULL);
    read_blender_version(object_optional(top, "blender_version"), rig->blender_version);
    rig->world = read_frame(object_optional(top, "world"));
    node_is_object(object_optional(top, "export")); // what it holds is the exporter's business
    read_left_out(rig, object_optional(top, "left_out"));

    read_controls(reader, object_optional(top, "controls"));
    Node bones = object_required(top, "bones");
    const size_t *places = declare_bones(reader, &bones);
    if (json_array_size(bones.json) > MAP_MAX_ITEMS) return; // every use of a bone would be one more error
    reader->channels_read = ARENA_NEW(reader->arena, unsigned, rig->bone_count);
    read_sockets(reader, object_optional(top, "sockets"));
    read_riders(reader, object_optional(top, "riders"));
    read_properties(reader, object_optional(top, "properties"));
    read_paths(reader, object_optional(top, "paths"));
    read_bones(reader, &bones, places);
    read_outputs(reader, object_optional(top, "outputs"));
    read_variants(reader, object_optional(top, "variants"));

    read_part_groups(reader, object_optional(top, "part_groups"));
    const char *part_file = path ? find_part_file(reader, path) : NULL;
    if (part_file) read_part_file(reader, part_file, top->node.diag);
    read_sequences(reader, object_optional(top, "sequences"));
    rig->poses = read_poses(reader, object_optional(top, "test_poses"), &rig->pose_count);
    rig->redrawn_poses = read_poses(reader, object_optional(top, "redrawn_poses"), &rig->redrawn_count);
    read_checks(reader, object_optional(top, "checks"));
    Node rounding = object_optional(top, "blender_rounding");
    rig->blender_rounding = node_number(rounding, 0);
    if (rig->blender_rounding < 0) node_error(rounding, "a length cannot be negative");
    object_close(top);
}

// Releases `root`, which may be NULL.
static const Rig *read_map(json_t *root, const char *path, ConstraintCatalog *catalog, Arena *arena,
                           Diag *diag) {
    if (!root) return NULL;
    size_t errors_before = diag->error_count;
    Reader reader = {.rig = ARENA_NEW(arena, Rig, 1), .arena = arena, .catalog = catalog};
    reader.rig->is_exported = was_exported(root);
    Object top;
    if (object_open(&top, (Node){.json = root, .arena = arena, .diag = diag}) && read_format_version(&top))
        read_sections(&reader, &top, path);
    if (diag->error_count == errors_before && !reader.rig->is_exported) check_hand_written(&reader, diag);
    json_decref(root);
    return diag->error_count == errors_before ? reader.rig : NULL;
}

const Rig *map_read_bytes(const char *bytes, size_t size, ConstraintCatalog *catalog, Arena *arena,
                          Diag *diag) {
    Text copy = {0};
    text_add_bytes(&copy, bytes, size);
    return read_map(document_parse(&copy, diag), NULL, catalog, arena, diag);
}

const Rig *map_read_file(const char *path, ConstraintCatalog *catalog, Arena *arena, Diag *diag) {
    return read_map(document_load(path, diag), path, catalog, arena, diag);
}

MapOrigin map_origin(const char *path) {
    json_t *root = document_load(path, &(Diag){.file = path});
    MapOrigin origin = NOT_A_MAP;
    if (json_object_get(root, "format_version") && json_object_get(root, "bones"))
        origin = json_object_get(root, "export") ? MAP_WITH_HASH : MAP_WITHOUT_HASH;
    json_decref(root);
    return origin;
}
