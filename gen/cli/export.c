#include <stdint.h>
#include <string.h>

#include "cli/blender.h"
#include "cli/compilation.h"
#include "cli/freshness.h"
#include "cli/overwrite.h"
#include "cli/resources.h"
#include "host/files.h"
#include "host/output.h"
#include "map/map.h"
#include "support/utf8.h"

static const Option options[] = {
    {"--output", "FILE", "the map to write", 'o'},
    {"--mesh", "FILE", "also write the mesh as a .glb, for `rigc build` without Blender", 0},
    {"--fresh", NULL, "ignore the options stored in the map being replaced", 0},
    {"--check", NULL, "write nothing: fail if the map is out of date, or else list its source files", 0},
    {"--if-stale", NULL, "do nothing, and need no Blender, while the map is current", 0},
    {"--force", NULL, "write despite a failed check, a newer file, or an edited map or other file in the way",
     0},
    {0},
};

typedef struct {
    const Arguments *arguments;
    const char *output;
    const char *mesh; // may be NULL
    bool forced;
    bool replaces_a_file;
    MapOrigin replaced;
} Export;

static bool compiler_accepts(const ExportJob *job, bool forced) {
    Compilation compilation;
    bool compiled = compile_map(&compilation, job->map, job->blend);
    if (compiled) report_redrawn_poses(&compilation);
    bool accepted = compiled && compilation_check(&compilation, forced);
    if (!accepted && !forced)
        diag_note(&compilation.diag, "nothing was written; --force writes the map all the same");
    compilation_free(&compilation);
    return accepted || forced;
}

static bool read_whole(const char *path, OutputFile *copy, Arena *arena) {
    Text contents = {0};
    int error = file_read(path, SIZE_MAX, &contents);
    if (error)
        diag_error(&(Diag){.file = copy->path, .stream = stderr}, NULL, "not written: %s", strerror(error));
    copy->size = contents.length;
    copy->bytes = text_finish(&contents, arena);
    return !error;
}

// x.json.bak, or else the first of x.json.bak2, x.json.bak3 and so on that is free.
static const char *backup_path(const char *path, Arena *arena) {
    const char *backup = arena_format(arena, "%s.bak", path);
    for (size_t number = 2; file_kind(backup) != FILE_MISSING; number++)
        backup = arena_format(arena, "%s.bak%zu", path, number);
    return backup;
}

static bool keep_backup(const Export *export) {
    static const char *const reasons[] = {[NOT_A_MAP] = "it was no rig map",
                                          [MAP_WITHOUT_HASH] = "it had no hash to tell whether it was edited",
                                          [MAP_WITH_HASH] = "it was edited"};
    Arena *arena = export->arguments->arena;
    OutputFile backup = {.path = backup_path(export->output, arena)};
    if (!read_whole(export->output, &backup, arena) || !output_write(&backup, 1, stderr)) return false;
    fprintf(stderr, "%s: note: the earlier file is kept as the backup %s, since %s\n",
            utf8_printable(arena, export->output), utf8_printable(arena, backup.path),
            reasons[export->replaced]);
    return true;
}

static bool deliver(const Export *export, const ExportJob *job) {
    OutputFile map = {.path = export->output}, mesh = {.path = export->mesh};
    if (!read_whole(job->map, &map, export->arguments->arena)) return false;
    if (job->mesh && !read_whole(job->mesh, &mesh, export->arguments->arena)) return false;
    bool may_lose_work = export->replaces_a_file &&
                         (export->replaced != MAP_WITH_HASH || job->replaces_edits) &&
                         !file_holds(map.path, map.bytes, map.size);
    return (!may_lose_work || keep_backup(export)) &&
           output_write((OutputFile[]){map, mesh}, job->mesh ? 2 : 1, stderr);
}

static Status export_into(const Export *export, const char *scratch) {
    ExportJob job = {.blend = export->arguments->operands[0],
                     .map = path_join(export->arguments->arena, scratch, "map.json"),
                     .mesh = export->mesh ? path_join(export->arguments->arena, scratch, "mesh.glb") : NULL,
                     .replacing = export->replaced == NOT_A_MAP ? NULL : export->output,
                     .poses = EXPORTER_DEFAULT,
                     .seed = EXPORTER_DEFAULT};
    Status status = blender_export(export->arguments, &job);
    if (status != STATUS_OK) return status;
    if (compiler_accepts(&job, export->forced)) return deliver(export, &job) ? STATUS_OK : STATUS_FAILED;
    blender_offer_way_out(export->arguments, &job);
    return STATUS_FAILED;
}

// With --check a stale map is an error. With --if-stale it is the reason for what follows.
static bool is_current(const Export *export, bool checks) {
    Arena *arena = export->arguments->arena;
    Text paths = {0};
    const char *why = why_stale(export->output, export->arguments->operands[0], &paths, arena);
    const char *lines = text_finish(&paths, arena);
    if (checks && why)
        diag_error(&(Diag){.file = export->output, .stream = stderr}, NULL,
                   "the map is out of date: %s; export it again", why);
    else if (checks)
        print_lines(lines);
    else if (why && file_kind(export->output) != FILE_MISSING)
        fprintf(stderr, "%s: note: the map is out of date: %s\n", utf8_printable(arena, export->output),
                utf8_printable(arena, why));
    return !why;
}

static Status run(const Arguments *arguments) {
    Export export = {.arguments = arguments,
                     .output = option_value(arguments, "--output"),
                     .mesh = option_value(arguments, "--mesh"),
                     .forced = option_value(arguments, "--force") != NULL};
    if (!export.output) return usage_error(arguments, "-o FILE is required");
    if (option_value(arguments, "--check")) return is_current(&export, true) ? STATUS_OK : STATUS_FAILED;
    if (export.mesh && !path_has_suffix(export.mesh, ".glb"))
        return usage_error(arguments, "--mesh names a .glb to write, but \"%s\" does not end so",
                           export.mesh);
    bool lacks_mesh = export.mesh && file_kind(export.mesh) == FILE_MISSING;
    if (option_value(arguments, "--if-stale") && !lacks_mesh && is_current(&export, false)) return STATUS_OK;
    Status status = may_write(arguments, export.output, PRODUCT_MAP);
    if (status == STATUS_OK && export.mesh) status = may_write(arguments, export.mesh, PRODUCT_MESH);
    if (status != STATUS_OK) return status;
    export.replaces_a_file = file_kind(export.output) == FILE_FILLED;
    export.replaced = export.replaces_a_file ? map_origin(export.output) : NOT_A_MAP;

    const char *scratch = scratch_create(arguments->arena);
    if (!scratch) return STATUS_FAILED;
    status = export_into(&export, scratch);
    folder_remove(scratch);
    return status;
}

const Command export_command = {
    .name = "export",
    .usage = "MODEL.blend -o MAP.json [OPTIONS]",
    .summary = "Write the rig map of a .blend file",
    .details =
        "Runs Blender without a window, and never saves the .blend. If the compiler would refuse the map,\n"
        "or it misses its own test poses, nothing is written.\n",
    .options = options,
    .shared_options = blender_options,
    .first_operand = "a .blend file",
    .run = run,
};
