#include "cli/preview_page.h"

#include <errno.h>
#include <stdint.h>
#include <string.h>

#include "cli/preview_settings.h"
#include "host/files.h"
#include "support/diag.h"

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

static void add_base64(Text *page, const char *bytes, size_t size) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t at = 0; at < size; at += 3) {
        size_t count = size - at < 3 ? size - at : 3;
        uint32_t bits = 0;
        for (size_t i = 0; i < count; i++)
            bits |= (uint32_t)(unsigned char)bytes[at + i] << (16 - 8 * i);
        char group[] = "====";
        for (size_t i = 0; i <= count; i++)
            group[i] = digits[bits >> (18 - 6 * i) & 63];
        text_add_bytes(page, group, 4);
    }
}

static void report(Assembly *assembly, const char *path, int error) {
    diag_error(&(Diag){.file = path, .stream = stderr}, NULL, "cannot read it: %s", strerror(error));
    assembly->failed = true;
}

static Text read_whole(Assembly *assembly, const char *path) {
    Text contents = {0};
    int error = file_read(path, SIZE_MAX, &contents);
    if (error) report(assembly, path, error);
    return contents;
}

static const char *read_string(Assembly *assembly, const char *folder, const char *name) {
    Text contents = read_whole(assembly, path_join(assembly->arena, folder, name));
    return text_finish(&contents, assembly->arena);
}

// As base64, nothing in a file can be taken for HTML.
static void embed(Assembly *assembly, const char *name, const char *bytes, size_t size) {
    text_add(assembly->page, "<script type=\"application/octet-stream\" data-file=\"");
    add_escaped(assembly->page, name);
    text_add(assembly->page, "\">");
    add_base64(assembly->page, bytes, size);
    text_add(assembly->page, "</script>\n");
}

static void embed_file(Assembly *assembly, const char *name, const char *path) {
    Text contents = read_whole(assembly, path);
    embed(assembly, name, contents.bytes, contents.length);
    text_free(&contents);
}

static int add_to_text(const char *bytes, size_t length, void *text) {
    text_add_bytes(text, bytes, length);
    return 0;
}

static void embed_settings(Assembly *assembly) {
    json_t *settings = preview_settings(assembly->inputs->rig);
    Text json = {0};
    json_dump_callback(settings, add_to_text, &json, JSON_REAL_PRECISION(9));
    json_decref(settings);
    embed(assembly, "settings.json", json.bytes, json.length);
    text_free(&json);
}

// Under the names by which they import each other, as in the sources.
static void embed_modules(Assembly *assembly, const char *folder, const char *shown_as) {
    Arena *arena = assembly->arena;
    const char **names = NULL;
    size_t count = 0;
    if (!folder_list(folder, &names, &count, arena)) report(assembly, folder, errno);
    for (size_t i = 0; i < count; i++)
        if (text_ends_with(names[i], ".js") && strcmp(names[i], "loader.js") != 0)
            embed_file(assembly, path_join(arena, shown_as, names[i]), path_join(arena, folder, names[i]));
}

static void embed_files(Assembly *assembly) {
    const PageInputs *inputs = assembly->inputs;
    Arena *arena = assembly->arena;
    embed_settings(assembly);
    embed_file(assembly, "rig.wasm", inputs->wasm);
    if (inputs->model) embed(assembly, "mesh.glb", inputs->model->glb, inputs->model->glb_size);
    embed_modules(assembly, inputs->viewer, "viewer");
    embed_modules(assembly, inputs->binding, "targets/web/files");
    for (size_t i = 0; i < COUNT_OF(three_modules); i++)
        embed_file(assembly, path_join(arena, "three", three_modules[i]),
                   path_join(arena, inputs->three, three_modules[i]));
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
