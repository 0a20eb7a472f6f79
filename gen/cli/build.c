#include <string.h>

#include "cli/blender.h"
#include "cli/compilation.h"
#include "cli/overwrite.h"
#include "cli/progress.h"
#include "cli/resources.h"
#include "cli/sources.h"
#include "host/files.h"
#include "targets/target.h"

typedef struct {
    const char *name;
    bool (*build)(Build *build);
    bool draws; // it needs the mesh
} BuildTarget;

static const BuildTarget targets[] = {
    {"godot", build_for_godot, true},
    {"python", build_for_python, false},
    {"web", build_for_web, true},
};

static const Option options[] = {
    {"--for", "TARGET", "what to build: godot, web or python", 0},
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

static bool build_target(const Arguments *arguments, const BuildTarget *target, Compilation *compilation,
                         Build *build) {
    Arena *arena = arguments->arena;
    const char *resources = resource_folder(arguments, RESOURCE_TARGETS);
    Sources sources = {.arena = arena, .folder = path_join(arena, build->scratch, "c")};
    compilation->options.batches_jacobian = target->build == build_for_python;
    sources_add_emitted(&sources, compilation_emit(compilation));
    if (!resources || compilation->diag.error_count || !sources_add_runtime(&sources, arguments) ||
        !output_write(sources.files, sources.count, stderr))
        return false;
    build->own_files = arena_format(arena, "%s/%s/files", resources, target->name);
    build->c_folder = sources.folder;
    build->sources = sources.files;
    build->source_count = sources.count;
    progress_show("Compiling the C");
    bool built = target->build(build);
    progress_clear();
    return built && deliver(arguments, build);
}

// The second operand, or else x.glb beside x.json. Reports a missing one, and then returns NULL.
static const char *mesh_beside(const Arguments *arguments) {
    if (arguments->operand_count > 1) return arguments->operands[1];
    Arena *arena = arguments->arena;
    const char *map = arguments->operands[0];
    const char *mesh =
        path_join(arena, path_folder(arena, map), arena_format(arena, "%s.glb", path_stem(arena, map)));
    if (file_kind(mesh) != FILE_MISSING) return mesh;
    diag_error(&(Diag){.file = map, .stream = stderr}, NULL,
               "there is no mesh %s; name a .glb after the map, which `rigc export --mesh` writes", mesh);
    return NULL;
}

static Status export_and_build(const Arguments *arguments, const BuildTarget *target, const char *scratch) {
    Arena *arena = arguments->arena;
    const char *input = arguments->operands[0];
    ExportJob job = {.blend = input, .map = input, .poses = EXPORTER_DEFAULT, .seed = EXPORTER_DEFAULT};
    if (names_a_blend(input)) {
        job.map = path_join(arena, scratch, "map.json");
        if (target->draws && arguments->operand_count == 1) job.mesh = path_join(arena, scratch, "mesh.glb");
        Status status = blender_export(arguments, &job);
        if (status != STATUS_OK) return status;
    }
    Compilation compilation;
    bool built = compile_map(&compilation, job.map, input) &&
                 compilation_check(&compilation, option_value(arguments, "--force"));
    if (!built && names_a_blend(input)) blender_offer_way_out(arguments, &job);
    Build build = {.arena = arena,
                   .diag = &compilation.diag,
                   .rig = compilation.rig,
                   .scratch = scratch,
                   .output = option_value(arguments, "--output")};
    if (built && target->draws) {
        const char *mesh = job.mesh ? job.mesh : mesh_beside(arguments);
        Diag diag = {.file = job.mesh ? input : mesh, .stream = stderr};
        build.model = mesh ? model_read(mesh, build.rig, arena, &diag) : NULL;
        built = build.model != NULL;
    }
    built = built && build_target(arguments, target, &compilation, &build);
    compilation_free(&compilation);
    return built ? STATUS_OK : STATUS_FAILED;
}

// Reports wrong usage, and then returns NULL.
static const BuildTarget *chosen_target(const Arguments *arguments) {
    const char *names[COUNT_OF(targets) + 1] = {0}, *name = option_value(arguments, "--for");
    for (size_t i = 0; i < COUNT_OF(targets); i++) {
        if (name && strcmp(name, targets[i].name) == 0) return &targets[i];
        names[i] = targets[i].name;
    }
    if (option_choice(arguments, "--for", names)) usage_error(arguments, "--for TARGET is required");
    return NULL;
}

static Status run(const Arguments *arguments) {
    const BuildTarget *target = chosen_target(arguments);
    if (!target) return STATUS_USAGE;
    if (!option_value(arguments, "--output")) return usage_error(arguments, "-o DIR is required");
    size_t most_operands = target->draws ? 2 : 1;
    if (arguments->operand_count > most_operands)
        return usage_error(arguments, "unexpected argument \"%s\"", arguments->operands[most_operands]);
    const char *scratch = scratch_create(arguments->arena);
    if (!scratch) return STATUS_FAILED;
    Status status = export_and_build(arguments, target, scratch);
    folder_remove(scratch);
    return status;
}

const Command build_command = {
    .name = "build",
    .usage = "MODEL.blend|MAP.json [MESH.glb] --for TARGET -o DIR [OPTIONS]",
    .summary = "Build a rig into a Godot scene, or a package for three.js or Python",
    .details =
        "Checks the rig, compiles its C, and writes a folder that Godot, npm or pip takes as it is.\n"
        "It compiles with $CC and $CFLAGS, or for the web with $CLANG and lld. Given a map, godot and web\n"
        "also need a mesh: MESH.glb, or else the .glb beside the map, which `rigc export --mesh` writes.\n",
    .options = options,
    .shared_options = blender_options,
    .first_operand = "a map or a .blend file",
    .takes_more_operands = true,
    .run = run,
};
