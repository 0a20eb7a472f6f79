#include "targets/target.h"

#include <stdint.h>
#include <string.h>

#include "emit/names.h"
#include "host/files.h"
#include "host/process.h"

void build_add(Build *build, const char *path, const char *bytes, size_t size) {
    ARENA_PUSH(build->arena, build->products, build->product_count, (OutputFile){path, bytes, size});
}

bool build_add_file(Build *build, const char *path, const char *from, const char *start) {
    Text contents = {0};
    text_add(&contents, start);
    int error = file_read(from, SIZE_MAX, &contents);
    if (error) diag_error(build->diag, NULL, "cannot read %s: %s", from, strerror(error));
    size_t size = contents.length;
    build_add(build, path, text_finish(&contents, build->arena), size);
    return !error;
}

bool build_library(const Build *build, const char *library, const char *const *words) {
    Arena *arena = build->arena;
    Process cc = {.arena = arena};
    process_add_command(&cc, "CC", "cc");
    const char *const common[] = {
        "-O2",
        "-ffp-contract=off",
        "-shared",
        "-fPIC",
        "-fvisibility=hidden",
        "-I",
        build->c_folder,
        arena_format(arena, "-DASSET=%s", asset_prefix(build->rig->asset, arena)),
        "-include",
        arena_format(arena, "%s/%s.batch.h", build->c_folder, asset_file_stem(build->rig->asset, arena)),
        "-o",
        library};
    for (size_t i = 0; i < COUNT_OF(common); i++)
        process_add(&cc, common[i]);
    process_add_command(&cc, "CFLAGS", "-O2");
    for (size_t i = 0; i < build->source_count; i++) {
        const char *path = build->sources[i].path;
        if (text_ends_with(path, ".c") && !text_ends_with(path, ".poses.c")) process_add(&cc, path);
    }
    for (; *words; words++)
        process_add(&cc, *words);
    return process_run_compiler(&cc, build->diag);
}
