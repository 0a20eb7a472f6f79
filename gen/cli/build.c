#include "cli/blender.h"
#include "cli/compilation.h"
#include "cli/overwrite.h"
#include "cli/progress.h"
#include "cli/resources.h"
#include "cli/sources.h"
#include "host/files.h"
#include "targets/target.h"

static const Option options[] = {
    {"--for", "TARGET", "what to build: python", 0},
    {"--output", "DIR", "the folder to write to; it is made if missing", 'o'},
    {"--force", NULL, "write despite a failed check, a file from a newer Blender, or other files in the way",
     0},
    {0},
};

static bool deliver(const Arguments *arguments, Build *build) {
    bool allowed = true;
    for (size_t i = 0; i < build->product_count; i++) {
        OutputFile *product = &build->products[i];
        product->path = path_join(build->arena, option_value(arguments, "--output"), product->path);
        allowed &= may_write(arguments, product->path, PRODUCT_BUILD) == STATUS_OK;
    }
    return allowed && output_write(build->products, build->product_count, stderr);
}

static bool build_target(const Arguments *arguments, Compilation *compilation, const char *scratch) {
    Arena *arena = arguments->arena;
    const char *targets = resource_folder(arguments, RESOURCE_TARGETS);
    Sources sources = {.arena = arena, .folder = path_join(arena, scratch, "c")};
    sources_add_emitted(&sources, compilation_emit(compilation));
    if (!targets || compilation->diag.error_count || !sources_add_runtime(&sources, arguments) ||
        !output_write(sources.files, sources.count, stderr))
        return false;
    Build build = {.arena = arena,
                   .diag = &compilation->diag,
                   .rig = compilation->rig,
                   .own_files = arena_format(arena, "%s/%s/files", targets, option_value(arguments, "--for")),
                   .scratch = scratch,
                   .c_folder = sources.folder,
                   .sources = sources.files,
                   .source_count = sources.count};
    progress_show("Compiling the C");
    bool built = build_for_python(&build);
    progress_clear();
    return built && deliver(arguments, &build);
}

static Status export_and_build(const Arguments *arguments, const char *scratch) {
    const char *input = arguments->operands[0];
    ExportJob job = {.blend = input, .map = input, .poses = EXPORTER_DEFAULT, .seed = EXPORTER_DEFAULT};
    if (names_a_blend(input)) {
        job.map = path_join(arguments->arena, scratch, "map.json");
        Status status = blender_export(arguments, &job);
        if (status != STATUS_OK) return status;
    }
    Compilation compilation;
    bool built = compile_map(&compilation, job.map, input) &&
                 compilation_check(&compilation, option_value(arguments, "--force")) &&
                 build_target(arguments, &compilation, scratch);
    compilation_free(&compilation);
    return built ? STATUS_OK : STATUS_FAILED;
}

static Status run(const Arguments *arguments) {
    if (!option_value(arguments, "--for")) return usage_error(arguments, "--for TARGET is required");
    if (!option_choice(arguments, "--for", (const char *const[]){"python", NULL})) return STATUS_USAGE;
    if (!option_value(arguments, "--output")) return usage_error(arguments, "-o DIR is required");
    const char *scratch = scratch_create(arguments->arena);
    if (!scratch) return STATUS_FAILED;
    Status status = export_and_build(arguments, scratch);
    folder_remove(scratch);
    return status;
}

const Command build_command = {
    .name = "build",
    .usage = "MAP.json|MODEL.blend --for TARGET -o DIR [OPTIONS]",
    .summary = "Compile a rig into a package for Python",
    .details =
        "Checks the rig, compiles its C with $CC for this system, and writes a folder that pip installs.\n",
    .options = options,
    .shared_options = blender_options,
    .first_operand = "a map or a .blend file",
    .run = run,
};
