#include "targets/web/wasm.h"

#include "emit/names.h"
#include "host/paths.h"
#include "host/process.h"

// Only what the linker keeps is optimised, which is a small part of the runtime. The stack comes first in
// memory, so that an overflow traps.
static const char *const flags[] = {"--target=wasm32",
                                    "-O2",
                                    "-flto",
                                    "-Xclang",
                                    "-disable-llvm-passes",
                                    "-ffreestanding",
                                    "-mbulk-memory",
                                    "-nostdlib",
                                    "-Wl,--no-entry,--strip-all,--stack-first",
                                    "-Wl,-z,stack-size=8388608"};

// The runtime goes in as one file, since starting clang for each takes longer than compiling them.
static bool add_sources(Process *clang, const Build *build, bool with_poses) {
    Text includes = {0};
    for (size_t i = 0; i < build->source_count; i++) {
        const char *path = build->sources[i].path;
        if (!text_ends_with(path, ".c") || text_ends_with(path, ".batch.c")) continue;
        if (text_after(path_name(path), "rigc_"))
            text_format(&includes, "#include \"%s\"\n", path_name(path));
        else if (with_poses || !text_ends_with(path, ".poses.c"))
            process_add(clang, path);
    }
    OutputFile runtime = {.path = path_join(build->arena, build->scratch, "runtime.c"),
                          .size = includes.length};
    runtime.bytes = text_finish(&includes, build->arena);
    process_add(clang, runtime.path);
    return output_write(&runtime, 1, stderr);
}

const char *compile_wasm(const Build *build, const char *inspector) {
    Arena *arena = build->arena;
    const char *asset = build->rig->asset, *module = path_join(arena, build->scratch, "rig.wasm");
    const char *const words[] = {
        arena_format(arena, "-I%s", build->own_files),
        arena_format(arena, "-I%s", build->c_folder),
        arena_format(arena, "-DASSET=%s", asset_prefix(asset, arena)),
        "-include",
        arena_format(arena, "%s/%s.h", build->c_folder, asset_file_stem(asset, arena)),
        "-o",
        module,
        path_join(arena, build->own_files, "glue.c")};
    Process clang = {.arena = arena};
    process_add_command(&clang, "CLANG", "clang");
    for (size_t i = 0; i < COUNT_OF(flags); i++)
        process_add(&clang, flags[i]);
    for (size_t i = 0; i < COUNT_OF(words); i++)
        process_add(&clang, words[i]);
    if (inspector) process_add(&clang, inspector);
    if (!add_sources(&clang, build, inspector)) return NULL;

    if (process_run(&clang)) return module;
    if (clang.ending == PROCESS_INTERRUPTED) return NULL;
    diag_error(build->diag, NULL, "cannot compile the rig to WebAssembly: %s %s", clang.words[0],
               process_ending(&clang));
    process_note_tail(&clang, build->diag);
    diag_note(build->diag,
              "install clang and its linker (Debian: apt install clang lld), or set CLANG to its path");
    return NULL;
}
