// A package for pip: the rig as a shared library, and a module that calls it through ctypes.
#include <stdint.h>
#include <string.h>

#include "emit/names.h"
#include "host/files.h"
#include "host/process.h"
#include "targets/target.h"

static bool compile_library(const Build *build, const char *library) {
    Arena *arena = build->arena;
    Process cc = {.arena = arena};
    process_add_command(&cc, "CC", "cc");
    const char *const words[] = {
        "-O2",
        "-ffp-contract=off",
        "-shared",
        "-fPIC",
        "-fvisibility=hidden",
        "-I",
        build->c_folder,
        arena_format(arena, "-DASSET=%s", asset_prefix(build->rig->asset, arena)),
        arena_format(arena, "-DHAS_JACOBIAN=%d", build->rig->output_count && build->rig->control_count),
        "-include",
        arena_format(arena, "%s/%s.batch.h", build->c_folder, asset_file_stem(build->rig->asset, arena)),
        "-o",
        library,
        path_join(arena, build->own_files, "glue.c")};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        process_add(&cc, words[i]);
    for (size_t i = 0; i < build->source_count; i++) {
        const char *path = build->sources[i].path;
        if (text_ends_with(path, ".c") && !text_ends_with(path, ".poses.c")) process_add(&cc, path);
    }
    return process_run_compiler(&cc, build->diag);
}

static bool add_product(Build *build, const char *path, const char *from, const char *start) {
    Text contents = {0};
    text_add(&contents, start);
    int error = file_read(from, SIZE_MAX, &contents);
    if (error) diag_error(build->diag, NULL, "cannot read %s: %s", from, strerror(error));
    OutputFile product = {.path = path, .size = contents.length};
    product.bytes = text_finish(&contents, build->arena);
    ARENA_PUSH(build->arena, build->products, build->product_count, product);
    return !error;
}

bool build_for_python(Build *build) {
    static const char mark[] = SCRIPT_MARK " Do not edit.\n";
    Arena *arena = build->arena;
    const char *name = asset_prefix(build->rig->asset, arena), *own = build->own_files;
    const char *library = path_join(arena, build->scratch, "librig.so");
    ARENA_PUSH(arena, build->products, build->product_count,
               (OutputFile){path_join(arena, name, "py.typed"), "", 0});
    return compile_library(build, library) &&
           add_product(build, path_join(arena, name, "librig.so"), library, "") &&
           add_product(build, path_join(arena, name, "__init__.py"), path_join(arena, own, "binding.py"),
                       mark) &&
           add_product(build, "setup.py", path_join(arena, own, "setup.py"), mark) &&
           add_product(build, "pyproject.toml", path_join(arena, own, "pyproject.toml.in"),
                       arena_format(arena, "%s[project]\nname = \"%s\"\n", mark, name));
}
