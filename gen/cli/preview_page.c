#include "cli/preview_page.h"

#include <jansson.h>
#include <stdint.h>
#include <string.h>

#include "host/files.h"
#include "support/diag.h"

static const char *const viewer_modules[] = {"main.js",   "model.js", "overlays.js", "panel.js",
                                             "player.js", "rig.js",   "stage.js"};
static const char *const three_modules[] = {
    "build/three.core.js",
    "build/three.module.js",
    "examples/jsm/controls/OrbitControls.js",
    "examples/jsm/environments/RoomEnvironment.js",
    "examples/jsm/loaders/GLTFLoader.js",
    "examples/jsm/utils/BufferGeometryUtils.js",
    "examples/jsm/utils/SkeletonUtils.js",
};

typedef struct {
    const PageInputs *inputs;
    Arena *arena;
    Text *page;
    bool failed;
} Assembly;

static void add_escaped(Text *page, const char *string) {
    for (const char *at = string; *at; at++) {
        if (strchr("<>&\"'", *at))
            text_format(page, "&#%d;", *at);
        else
            text_add_bytes(page, at, 1);
    }
}

static void add_base64(Text *page, const Text *data) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t at = 0; at < data->length; at += 3) {
        size_t count = data->length - at < 3 ? data->length - at : 3;
        uint32_t bits = 0;
        for (size_t i = 0; i < count; i++)
            bits |= (uint32_t)(unsigned char)data->bytes[at + i] << (16 - 8 * i);
        char group[] = "====";
        for (size_t i = 0; i <= count; i++)
            group[i] = digits[bits >> (18 - 6 * i) & 63];
        text_add_bytes(page, group, 4);
    }
}

static Text read_whole(Assembly *assembly, const char *path) {
    Text contents = {0};
    int error = file_read(path, SIZE_MAX, &contents);
    if (error) {
        diag_error(&(Diag){.file = path, .stream = stderr}, NULL, "cannot read the file: %s",
                   strerror(error));
        assembly->failed = true;
    }
    return contents;
}

static const char *read_string(Assembly *assembly, const char *folder, const char *name) {
    Text contents = read_whole(assembly, path_join(assembly->arena, folder, name));
    return text_finish(&contents, assembly->arena);
}

// As base64, nothing in a file can be taken for HTML. Frees `contents`.
static void embed(Assembly *assembly, const char *name, Text contents) {
    text_format(assembly->page, "<script type=\"application/octet-stream\" data-file=\"%s\">", name);
    add_base64(assembly->page, &contents);
    text_add(assembly->page, "</script>\n");
    text_free(&contents);
}

static int add_to_text(const char *bytes, size_t length, void *text) {
    text_add_bytes(text, bytes, length);
    return 0;
}

// What the viewer needs of the map that the generated C does not hold.
static Text settings_json(const Rig *rig) {
    json_t *world = json_array(), *whole_controls = json_array();
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++)
            json_array_append_new(
                world, json_real(column < 3 ? rig->world.axis[column][row] : rig->world.origin[row]));
    for (size_t i = 0; i < rig->control_count; i++)
        if (rig->controls[i].type != CONTROL_FLOAT)
            json_array_append_new(whole_controls, json_integer((json_int_t)i));
    json_t *settings = json_pack("{sIsoso}", "poses", (json_int_t)rig->pose_count, "world", world,
                                 "wholeControls", whole_controls);
    Text json = {0};
    json_dump_callback(settings, add_to_text, &json, JSON_REAL_PRECISION(9));
    json_decref(settings);
    return json;
}

static void embed_files(Assembly *assembly) {
    const PageInputs *inputs = assembly->inputs;
    Arena *arena = assembly->arena;
    embed(assembly, "settings.json", settings_json(inputs->rig));
    embed(assembly, "rig.wasm", read_whole(assembly, inputs->wasm));
    if (inputs->glb) embed(assembly, "mesh.glb", read_whole(assembly, inputs->glb));
    for (size_t i = 0; i < COUNT_OF(viewer_modules); i++)
        embed(assembly, viewer_modules[i],
              read_whole(assembly, path_join(arena, inputs->viewer, viewer_modules[i])));
    for (size_t i = 0; i < COUNT_OF(three_modules); i++)
        embed(assembly, path_join(arena, "three", three_modules[i]),
              read_whole(assembly, path_join(arena, inputs->three, three_modules[i])));
}

// A field that names a file of the viewer's takes that file as it is.
static void fill_field(Assembly *assembly, const char *field) {
    const PageInputs *inputs = assembly->inputs;
    if (strcmp(field, "title") == 0)
        add_escaped(assembly->page, inputs->rig->asset);
    else if (strcmp(field, "licence") == 0)
        add_escaped(assembly->page, read_string(assembly, inputs->three, "LICENSE"));
    else if (strcmp(field, "files") == 0)
        embed_files(assembly);
    else
        text_add(assembly->page, read_string(assembly, inputs->viewer, field));
}

// The template's fields are written {{name}}. What fills one is never searched for more.
bool page_assemble(const PageInputs *inputs, Arena *arena, Text *page) {
    Assembly assembly = {.inputs = inputs, .arena = arena, .page = page};
    const char *rest = read_string(&assembly, inputs->viewer, "page.html");
    for (const char *open, *close; (open = strstr(rest, "{{")) && (close = strstr(open, "}}"));) {
        text_add_bytes(page, rest, (size_t)(open - rest));
        fill_field(&assembly, arena_copy(arena, open + 2, (size_t)(close - open) - 2));
        rest = close + 2;
    }
    text_add(page, rest);
    return !assembly.failed;
}
