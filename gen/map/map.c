// The top level of a map, and the files that it comes from.
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "host/files.h"
#include "map/reader.h"

#define PART_FILE_SUFFIX ".pose3.json"

bool map_is_part_file(const char *path) {
    return text_ends_with(path, PART_FILE_SUFFIX);
}

static bool load_file(const char *path, Text *contents, Diag *diag) {
    int error = file_read(path, MAP_MAX_BYTES, contents);
    if (error == EFBIG)
        diag_error(diag, NULL, "the file is too large; the limit is %d MiB", MAP_MAX_MEBIBYTES);
    else if (error)
        diag_error(diag, NULL, "cannot read the file: %s", strerror(error));
    return !error;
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
    rig->property_count = reader->properties.count;
    rig->properties = ARENA_NEW(reader->arena, Property, rig->property_count);
    for (size_t i = 0; i < rig->property_count; i++) {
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

// The file named after the map, or else after its asset. NULL if there is neither.
static const char *find_part_file(Reader *reader, const char *map_path) {
    const char *stems[] = {path_stem(reader->arena, map_path), reader->rig->asset};
    for (size_t i = 0; i < COUNT_OF(stems); i++) {
        const char *name = arena_format(reader->arena, "%s%s", stems[i], PART_FILE_SUFFIX);
        const char *path = path_join(reader->arena, path_folder(reader->arena, map_path), name);
        if (path_name(name) == name && file_kind(path) != FILE_MISSING) return path;
    }
    return NULL;
}

static void read_part_file(Reader *reader, const char *path, Diag *diag) {
    const char *map_file = diag->file;
    diag->file = path;
    Text contents = {0};
    if (load_file(path, &contents, diag)) {
        Document document;
        if (document_open(&document, contents.bytes, contents.length, diag))
            read_pose3(reader, (Node){.json = document.root, .arena = reader->arena, .diag = diag});
        document_close(&document);
    }
    text_free(&contents);
    reader->rig->part_groups.file = path;
    diag->file = map_file;
}

// Each section is read after those whose names it uses. `path` is NULL for a map that is in no folder.
static void read_sections(Reader *reader, Object *top, Document *document, const char *path) {
    Rig *rig = reader->rig;
    node_string(object_optional(top, "$schema"), NULL);
    rig->asset = node_name(object_optional(top, "asset"), path_stem(reader->arena, document->diag->file));
    rig->mesh = node_name(object_optional(top, "mesh"), NULL);
    read_blender_version(object_optional(top, "blender_version"), rig->blender_version);
    rig->world = read_frame(object_optional(top, "world"));
    node_is_object(object_optional(top, "export")); // what it holds is the exporter's business
    read_left_out(rig, object_optional(top, "left_out"));

    read_controls(reader, object_optional(top, "controls"));
    Node bones = object_required(top, "bones");
    const size_t *places = declare_bones(reader, &bones);
    if (json_array_size(bones.json) > MAP_MAX_ITEMS) return; // every use of a bone would be one more error
    read_sockets(reader, object_optional(top, "sockets"));
    read_riders(reader, object_optional(top, "riders"));
    read_properties(reader, object_optional(top, "properties"));
    read_bones(reader, &bones, places);
    read_variants(reader, object_optional(top, "variants"));

    read_part_groups(reader, object_optional(top, "part_groups"));
    const char *part_file = path ? find_part_file(reader, path) : NULL;
    if (part_file) read_part_file(reader, part_file, document->diag);
    read_sequences(reader, object_optional(top, "sequences"));
    read_poses(reader, object_optional(top, "test_poses"), document);
    read_checks(reader, object_optional(top, "checks"));
    Node rounding = object_optional(top, "blender_rounding");
    rig->blender_rounding = node_number(rounding, 0);
    if (rig->blender_rounding < 0) node_error(rounding, "a length cannot be negative");
    object_close(top);
}

static const Rig *read_map(Span bytes, const char *path, ConstraintCatalog *catalog, Arena *arena,
                           Diag *diag) {
    size_t errors_before = diag->error_count;
    Reader reader = {.rig = ARENA_NEW(arena, Rig, 1), .arena = arena, .catalog = catalog};
    Document document;
    Object top;
    if (document_open(&document, bytes.start, (size_t)(bytes.end - bytes.start), diag) &&
        object_open(&top, (Node){.json = document.root, .arena = arena, .diag = diag}) &&
        read_format_version(&top))
        read_sections(&reader, &top, &document, path);
    document_close(&document);
    return diag->error_count == errors_before ? reader.rig : NULL;
}

const Rig *map_read_bytes(const char *bytes, size_t size, ConstraintCatalog *catalog, Arena *arena,
                          Diag *diag) {
    return read_map((Span){bytes, bytes + size}, NULL, catalog, arena, diag);
}

const Rig *map_read_file(const char *path, ConstraintCatalog *catalog, Arena *arena, Diag *diag) {
    Text contents = {0};
    const Rig *rig = NULL;
    if (load_file(path, &contents, diag))
        rig = read_map((Span){contents.bytes, contents.bytes + contents.length}, path, catalog, arena, diag);
    text_free(&contents);
    return rig;
}

MapOrigin map_origin(const char *path) {
    Diag silent = {.file = path};
    Text contents = {0};
    MapOrigin origin = NOT_A_MAP;
    if (load_file(path, &contents, &silent)) {
        Document document;
        if (document_open(&document, contents.bytes, contents.length, &silent) &&
            json_object_get(document.root, "format_version") && json_object_get(document.root, "bones"))
            origin = json_object_get(document.root, "export") ? MAP_WITH_HASH : MAP_WITHOUT_HASH;
        document_close(&document);
    }
    text_free(&contents);
    return origin;
}
