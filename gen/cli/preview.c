#include "cli/blender.h"
#include "cli/compilation.h"
#include "cli/overwrite.h"
#include "cli/preview_page.h"
#include "cli/preview_three.h"
#include "cli/progress.h"
#include "cli/resources.h"
#include "cli/sources.h"
#include "host/files.h"
#include "targets/web/wasm.h"

static const Option options[] = {
    {"--output", "FILE", "the page to write", 'o'},
    {"--decimate", NULL, "reduce a mesh of over 500,000 vertices with Blender's Decimate", 0},
    {"--force", NULL,
     "write despite a failed check, a large mesh, a newer Blender's file, or a file in the way", 0},
    {0},
};

enum { MOST_VERTICES = 500000 }; // a page of about 50 MiB

typedef struct {
    const Arguments *arguments;
    const char *output, *scratch;
    Compilation compilation;
    PageInputs inputs;
} Preview;

static bool build_wasm(Preview *preview) {
    Arena *arena = preview->arguments->arena;
    Compilation *compilation = &preview->compilation;
    Sources sources = {.arena = arena, .folder = path_join(arena, preview->scratch, "c")};
    sources_add_emitted(&sources, compilation_emit(compilation));
    if (compilation->diag.error_count || !sources_add_runtime(&sources, preview->arguments) ||
        !output_write(sources.files, sources.count, stderr))
        return false;
    const Build build = {.arena = arena,
                         .diag = &compilation->diag,
                         .rig = compilation->rig,
                         .own_files = preview->inputs.binding,
                         .scratch = preview->scratch,
                         .c_folder = sources.folder,
                         .sources = sources.files,
                         .source_count = sources.count};
    progress_show("Compiling the C to WebAssembly");
    preview->inputs.wasm = compile_wasm(&build, path_join(arena, preview->inputs.viewer, "glue.c"));
    progress_clear();
    return preview->inputs.wasm != NULL;
}

static bool read_model(Preview *preview, const char *mesh) {
    Compilation *compilation = &preview->compilation;
    preview->inputs.model = model_read(mesh, compilation->rig, preview->arguments->arena, &compilation->diag);
    return preview->inputs.model != NULL;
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
    const char *input = preview->arguments->operands[0];
    const bool forced = option_value(preview->arguments, "--force");
    ExportJob job = {.blend = input, .map = input, .poses = EXPORTER_DEFAULT, .seed = EXPORTER_DEFAULT};
    if (names_a_blend(input)) {
        job.map = path_join(arena, preview->scratch, "map.json");
        job.mesh = path_join(arena, preview->scratch, "mesh.glb");
        job.keeps_scenery = true;
        job.decimates = option_value(preview->arguments, "--decimate");
        job.most_vertices = forced && !job.decimates ? 0 : MOST_VERTICES;
        Status status = blender_export(preview->arguments, &job);
        if (status != STATUS_OK) return status;
    }

    bool compiled = compile_map(&preview->compilation, job.map, input);
    bool accepted = compiled && compilation_check(&preview->compilation, forced);
    if (compiled && !accepted)
        diag_note(&preview->compilation.diag,
                  "nothing was written; --force writes a page that shows the fault");
    if (!accepted && names_a_blend(input)) blender_offer_way_out(preview->arguments, &job);
    bool made = accepted && (!job.mesh || read_model(preview, job.mesh)) && build_wasm(preview) &&
                write_page(preview);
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
    const char *targets = preview.inputs.viewer ? resource_folder(arguments, RESOURCE_TARGETS) : NULL;
    if (!targets) return STATUS_FAILED;
    preview.inputs.binding = path_join(arguments->arena, targets, "web/files");
    preview.scratch = scratch_create(arguments->arena);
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
