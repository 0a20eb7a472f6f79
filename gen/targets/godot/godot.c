// Two scenes for Godot, and beside them a folder with the mesh, the extension and its scripts.
#include "targets/godot/godot.h"

#include <string.h>

#include "host/files.h"

enum { MOST_INFLUENCES = 8, MOST_SURFACES = 256, HEAD_BYTES = 1024 };

// Each system's library has a name of its own, so that builds with several compilers fill one folder.
typedef struct {
    const char *features, *suffix;
    const char *start;   // of the file
    const char *machine; // the two bytes that name its processor, or NULL for any
} Platform;

static const Platform platforms[] = {
    {"linux.x86_64", "so", "\177ELF", "\x3e"},    {"linux.arm64", "so", "\177ELF", "\xb7"},
    {"windows.x86_64", "dll", "MZ", "\x64\x86"},  {"windows.arm64", "dll", "MZ", "\x64\xaa"},
    {"macos", "dylib", "\xcf\xfa\xed\xfe", NULL}, {"macos", "dylib", "\xca\xfe\xba\xbe", NULL},
};

// Compression would move vertices by up to 1/65536 of a mesh's size, and suffixes are no orders to us.
static const char import_settings[] = "[remap]\n\nimporter=\"scene\"\nimporter_version=1\n\n[params]\n\n"
                                      "meshes/force_disable_compression=true\n"
                                      "nodes/use_name_suffixes=false\n"
                                      "nodes/use_node_type_suffixes=false\n"
                                      "animation/import=false\n";

static const Platform *platform_of(const char *library) {
    enum { ELF_MACHINE = 18, PE_HEADER_PLACE = 60, PE_MACHINE = 4 };
    char head[HEAD_BYTES] = {0};
    file_read_head(library, head, sizeof head);
    const unsigned char *place = (const unsigned char *)head + PE_HEADER_PLACE;
    size_t machine =
        text_after(head, "MZ") ? (size_t)(place[0] | (place[1] & 1) << 8) + PE_MACHINE : ELF_MACHINE;
    FOR_EACH (const Platform, each, platforms, COUNT_OF(platforms))
        if (text_after(head, each->start) &&
            (!each->machine || memcmp(head + machine, each->machine, 2) == 0))
            return each;
    return NULL;
}

static const char *library_name(const Platform *platform, const GodotNames *names, Arena *arena) {
    return arena_format(arena, "librigc_%s.%s.%s", names->stem, platform->features, platform->suffix);
}

static void write_extension(Text *out, const GodotNames *names, Arena *arena) {
    text_add(out, GODOT_MARK "[configuration]\nentry_symbol = \"" LIBRARY_MARK "\"\n"
                             "compatibility_minimum = \"4.4\"\n\n[libraries]\n");
    for (size_t i = 0; i < COUNT_OF(platforms); i++)
        if (i == 0 || strcmp(platforms[i].features, platforms[i - 1].features) != 0)
            text_format(out, "%s.single = \"%s\"\n", platforms[i].features,
                        library_name(&platforms[i], names, arena));
}

static bool add_library(Build *build, const GodotNames *names, const char *folder) {
    Arena *arena = build->arena;
    const char *library = path_join(arena, build->scratch, "rig.so");
    const char *const words[] = {arena_format(arena, "-DCLASS_NAME=\"%s\"", names->native_class),
                                 path_join(arena, build->own_files, "engine.c"),
                                 path_join(arena, build->own_files, "poser.c"), NULL};
    if (!build_library(build, library, words)) return false;
    const Platform *platform = platform_of(library);
    if (platform)
        return build_add_file(build, path_join(arena, folder, library_name(platform, names, arena)), library,
                              "");
    diag_error(build->diag, NULL,
               "the C compiler's library is not for Linux, Windows or macOS on x86-64 or ARM64");
    return false;
}

static void add_text(Build *build, const char *path, Text *text) {
    size_t size = text->length;
    build_add(build, path, text_finish(text, build->arena), size);
}

static bool godot_can_draw(const Build *build) {
    size_t errors_before = build->diag->error_count;
    for (size_t i = 0; i < build->model->piece_count; i++) {
        const ModelPiece *piece = &build->model->pieces[i];
        const char *place = arena_format(build->arena, "object \"%s\"", piece->name);
        if (piece->influences > MOST_INFLUENCES)
            diag_error(build->diag, place, "Godot takes at most %d bones for a vertex", MOST_INFLUENCES);
        if (piece->primitive_count > MOST_SURFACES)
            diag_error(build->diag, place, "Godot takes at most %d materials on a mesh", MOST_SURFACES);
    }
    return build->diag->error_count == errors_before;
}

bool build_for_godot(Build *build) {
    static const char *const scripts[] = {"asset.gd",   "fleet.gd",  "ground.gd", "look.gd",
                                          "machine.gd", "rigged.gd", "shards.gd"};
    Arena *arena = build->arena;
    const GodotNames names = godot_names(build);
    const char *folder = arena_format(arena, "%s.rigc", names.stem);
    if (!godot_can_draw(build) || !add_library(build, &names, folder)) return false;
    for (size_t i = 0; i < COUNT_OF(scripts); i++)
        if (!build_add_file(build, path_join(arena, folder, scripts[i]),
                            path_join(arena, build->own_files, scripts[i]),
                            "# " BUILD_MARK " Do not edit.\n"))
            return false;

    build_add(build, path_join(arena, folder, "model.glb"), build->model->glb, build->model->glb_size);
    const char *settings = path_join(arena, folder, "model.glb.import"); // Godot and its user take it over
    if (file_kind(path_join(arena, build->output, settings)) == FILE_MISSING)
        build_add(build, settings, import_settings, strlen(import_settings));

    Text text = {0};
    write_extension(&text, &names, arena);
    add_text(build, path_join(arena, folder, "rig.gdextension"), &text);
    write_godot_asset(&text, build, &names);
    add_text(build, path_join(arena, folder, "asset.tres"), &text);
    write_godot_machine(&text, build, &names);
    add_text(build, arena_format(arena, "%s.tscn", names.stem), &text);
    write_godot_fleet(&text, &names);
    add_text(build, arena_format(arena, "%s.fleet.tscn", names.stem), &text);
    return true;
}
