#include "cli/blender.h"
#include "cli/compilation.h"
#include "cli/overwrite.h"
#include "cli/preview_page.h"
#include "cli/preview_three.h"
#include "cli/progress.h"
#include "cli/resources.h"
#include "cli/sources.h"
#include "host/files.h"
#include "host/process.h"

static const Option options[] = {
    {"--output", "FILE", "the page to write", 'o'},
    {"--force", NULL, "write despite a failed check, a file from a newer Blender, or another file in the way",
     0},
    {0},
};

static const char *const wasm_flags[] = {"--target=wasm32",
                                         "-O1",
                                         "-ffreestanding",
                                         "-mbulk-memory",
                                         "-nostdlib",
                                         "-Wl,--no-entry,--strip-all,--stack-first",
                                         "-Wl,-z,stack-size=8388608"};

typedef struct {
    const Arguments *arguments;
    const char *output, *scratch;
    Compilation compilation;
    PageInputs inputs;
} Preview;

static bool write_sources(Preview *preview, Sources *sources) {
    Compilation *compilation = &preview->compilation;
    const char *asset = compilation->program->rig->asset;
    sources_add_emitted(sources, compilation_emit(compilation));
    sources_add_emitted(sources, emit_rig_list(&asset, 1, layout_hash(compilation->rig), &compilation->arena,
                                               &compilation->diag));
    return sources_add_runtime(sources, preview->arguments) &&
           output_write(sources->files, sources->count, stderr);
}

static bool build_wasm(Preview *preview) {
    Arena *arena = preview->arguments->arena;
    Sources sources = {.arena = arena, .folder = path_join(arena, preview->scratch, "c")};
    if (!write_sources(preview, &sources)) return false;

    Process clang = {.arena = arena};
    process_add_command(&clang, "CLANG", "clang");
    for (size_t i = 0; i < COUNT_OF(wasm_flags); i++)
        process_add(&clang, wasm_flags[i]);
    const char *const words[] = {"-I", sources.folder, "-o", preview->inputs.wasm,
                                 path_join(arena, preview->inputs.viewer, "glue.c")};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        process_add(&clang, words[i]);
    for (size_t i = 0; i < sources.count; i++) {
        const char *path = sources.files[i].path;
        if (text_ends_with(path, ".c") && !text_ends_with(path, ".batch.c") &&
            !text_ends_with(path, ".model.c"))
            process_add(&clang, path);
    }

    progress_show("Compiling the C to WebAssembly");
    bool built = process_run(&clang);
    progress_clear();
    if (built || clang.ending == PROCESS_INTERRUPTED) return built;
    Diag *diag = &preview->compilation.diag;
    diag_error(diag, NULL, "cannot compile the rig to WebAssembly: %s %s", clang.words[0],
               process_ending(&clang));
    process_note_tail(&clang, diag);
    diag_note(diag, "install clang and its linker (Debian: apt install clang lld), or set CLANG to its path");
    return false;
}

static bool write_page(Preview *preview) {
    Arena *arena = preview->arguments->arena;
    preview->inputs.rig = preview->compilation.program->rig;
    preview->inputs.three = three_folder(preview->inputs.viewer, preview->scratch, arena);
    Text page = {0};
    bool written = preview->inputs.three && page_assemble(&preview->inputs, arena, &page) &&
                   output_write(&(OutputFile){preview->output, page.bytes, page.length}, 1, stderr);
    text_free(&page);
    return written;
}

static Status make_preview(Preview *preview) {
    Arena *arena = preview->arguments->arena;
    const char *input = preview->arguments->operands[0], *map = input;
    if (names_a_blend(input)) {
        map = path_join(arena, preview->scratch, "map.json");
        preview->inputs.glb = path_join(arena, preview->scratch, "mesh.glb");
        ExportJob job = {.blend = input,
                         .map = map,
                         .glb = preview->inputs.glb,
                         .poses = EXPORTER_DEFAULT,
                         .seed = EXPORTER_DEFAULT};
        Status status = blender_export(preview->arguments, &job);
        if (status != STATUS_OK) return status;
    }
    preview->inputs.wasm = path_join(arena, preview->scratch, "rig.wasm");

    bool compiled = compile_map(&preview->compilation, map, input);
    bool accepted =
        compiled && compilation_check(&preview->compilation, option_value(preview->arguments, "--force"));
    if (compiled && !accepted)
        diag_note(&preview->compilation.diag,
                  "nothing was written; --force writes a page that shows the fault");
    bool made = accepted && build_wasm(preview) && write_page(preview);
    compilation_free(&preview->compilation);
    return made ? STATUS_OK : STATUS_FAILED;
}

static Status run(const Arguments *arguments) {
    Preview preview = {.arguments = arguments, .output = option_value(arguments, "--output")};
    if (!preview.output) return usage_error(arguments, "-o FILE is required");
    if (path_has_suffix(preview.output, ".json"))
        return usage_error(arguments, "-o names the page to write, but \"%s\" is a map", preview.output);
    Status status = may_write(arguments, preview.output, PRODUCT_PAGE);
    if (status != STATUS_OK) return status;
    preview.inputs.viewer = resource_folder(arguments, RESOURCE_VIEWER);
    preview.scratch = preview.inputs.viewer ? scratch_create(arguments->arena) : NULL;
    if (!preview.scratch) return STATUS_FAILED;
    status = make_preview(&preview);
    folder_remove(preview.scratch);
    return status;
}

const Command preview_command = {
    .name = "preview",
    .usage = "MODEL.blend|MAP.json -o PAGE.html [OPTIONS]",
    .summary = "Write a web page in which the generated C moves the machine",
    .details =
        "The page opens from disk and needs no network. Given a map, it draws the bones alone.\n"
        "Needs $CLANG (default: clang) with lld. The first run fetches three.js into the user's cache\n"
        "with $NPM (default: npm).\n",
    .options = options,
    .shared_options = blender_options,
    .first_operand = "a .blend file or a map",
    .run = run,
};
