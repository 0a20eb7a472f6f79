#include <limits.h>
#include <string.h>

#include "analysis/chains.h"
#include "cli/compilation.h"
#include "cli/depfile.h"
#include "cli/dump_stage.h"
#include "cli/overwrite.h"
#include "cli/sources.h"
#include "host/files.h"
#include "lower/lower.h"
#include "map/map.h"

static const Option options[] = {
    {"--output", "DIR", "the folder to write to; it is made if missing", 'o'},
    {"--with-runtime", NULL, "also copy the runtime there, so that cc -IDIR DIR/*.c main.c works", 0},
    {"--standalone", NULL, "write only x.c and x.h, with the runtime that the rig needs inside them", 0},
    {"--tune", "GOAL", "speed (the default) or size", 0},
    {"--poses", "N", "embed only N test poses, which between them move every bone", 0},
    {"--ik", "METHOD", "auto (the default), or exact to refuse an IK chain that would iterate", 0},
    {"--depfile", "FILE", "write a Make rule with the files written and the files read", 0},
    {"--list-only", NULL, "write only rigc_all_rigs.*, the list of the given maps' rigs", 0},
    {"--dump", "STAGE", "for developers: print what a stage of the compiler leaves, and write nothing", 0},
    {"--force", NULL, "write despite a failed check, and over files that rigc did not generate", 0},
    {0},
};

typedef struct {
    const Arguments *arguments;
    EmitOptions emit;
    bool forced, list_only;
    Sources sources;
    const char **inputs, **assets, **maps; // a map for each asset
    size_t input_count, asset_count, map_count;
    uint32_t layouts;
} Run;

static const char *keep(Run *run, const char *text) {
    return arena_copy(run->arguments->arena, text, strlen(text));
}

static void record_rig(Run *run, const Rig *rig, const char *path) {
    Arena *arena = run->arguments->arena;
    ARENA_PUSH(arena, run->assets, run->asset_count, keep(run, rig->asset));
    run->layouts += layout_hash(rig);
    ARENA_PUSH(arena, run->maps, run->map_count, path);
    ARENA_PUSH(arena, run->inputs, run->input_count, path);
    if (rig->part_groups.file)
        ARENA_PUSH(arena, run->inputs, run->input_count, keep(run, rig->part_groups.file));
}

static bool add_rig(Run *run, const char *path) {
    Compilation compilation;
    bool ok = compile_map(&compilation, path, path);
    const char *ik = option_value(run->arguments, "--ik");
    if (ok && ik && strcmp(ik, "exact") == 0)
        ok = require_exact_chains(compilation.program, &compilation.diag);
    compilation.options = run->emit;
    if (ok && !compilation_check(&compilation, run->forced)) {
        diag_note(&compilation.diag, "nothing was written; --force writes the C all the same");
        ok = false;
    }
    ok = ok && compile_through(&compilation, STAGE_EMIT);
    if (ok) {
        record_rig(run, compilation.program->rig, path);
        sources_add_emitted(&run->sources, compilation_emit(&compilation));
    }
    compilation_free(&compilation);
    return ok;
}

static bool add_to_list(Run *run, const char *path) {
    Arena arena = {0};
    const Rig *rig =
        map_read_file(path, lower_constraint_catalog, &arena, &(Diag){.file = path, .stream = stderr});
    if (rig) record_rig(run, rig, path);
    arena_free(&arena);
    return rig != NULL;
}

static void name_maps_of_one_asset(const Run *run, Diag *diag) {
    for (size_t i = 0; i < run->asset_count; i++)
        for (size_t j = i + 1; j < run->asset_count; j++)
            if (strcmp(run->assets[i], run->assets[j]) == 0)
                diag_note(diag, "%s and %s both hold \"%s\"", run->maps[i], run->maps[j], run->assets[i]);
}

// Making the list also finds two assets that would share their files.
static bool add_list(Run *run) {
    if (!run->list_only && run->asset_count < 2) return true;
    Diag diag = {.file = run->sources.folder, .stream = stderr};
    Emitted list = emit_rig_list(run->assets, run->asset_count, run->layouts, run->arguments->arena, &diag);
    if (diag.error_count) name_maps_of_one_asset(run, &diag);
    if (run->list_only)
        sources_add_emitted(&run->sources, list);
    else
        emitted_free(&list);
    return diag.error_count == 0;
}

static bool add_depfile(Run *run, const char *path) {
    Sources *sources = &run->sources;
    Diag diag = {.file = path, .stream = stderr};
    Text rule = {0};
    for (size_t i = 0; i < sources->count && !diag.error_count; i++)
        depfile_add(&rule, sources->files[i].path, true, &diag);
    text_add(&rule, ":");
    for (size_t i = 0; i < run->input_count; i++)
        depfile_add(&rule, run->inputs[i], false, &diag);
    text_add(&rule, "\n");
    OutputFile file = {.path = path, .size = rule.length};
    file.bytes = text_finish(&rule, sources->arena);
    for (size_t i = 0; i < sources->count; i++)
        if (strcmp(sources->files[i].path, path) == 0)
            diag_error(&diag, NULL, "the depfile would replace generated C");
    ARENA_PUSH(sources->arena, sources->files, sources->count, file);
    return diag.error_count == 0;
}

static bool write_all(Run *run) {
    const char *depfile = option_value(run->arguments, "--depfile");
    bool ok = true;
    for (size_t i = 0; i < run->sources.count; i++) {
        const OutputFile *file = &run->sources.files[i];
        ok &= file_holds(file->path, file->bytes, file->size) ||
              may_write(run->arguments, file->path, PRODUCT_C) == STATUS_OK;
    }
    if (ok && depfile)
        ok = may_write(run->arguments, depfile, PRODUCT_DEPFILE) == STATUS_OK && add_depfile(run, depfile);
    return ok && output_write(run->sources.files, run->sources.count, stderr);
}

// The options that say what goes into a rig's files.
static Status read_contents(const Arguments *arguments, EmitOptions *emit) {
    long most_poses = 0;
    if (!option_whole_number(arguments, "--poses", 1, INT_MAX, &most_poses)) return STATUS_USAGE;
    emit->most_poses = (size_t)most_poses;

    if (!option_value(arguments, "--standalone")) return STATUS_OK;
    if (option_value(arguments, "--with-runtime") || option_value(arguments, "--list-only"))
        return usage_error(arguments, "--standalone goes with neither --with-runtime nor --list-only");
    emit->standalone = read_runtime(arguments);
    return emit->standalone.count ? STATUS_OK : STATUS_FAILED;
}

static Status run_gen(const Arguments *arguments) {
    const char *tuning = option_value(arguments, "--tune");
    Run run = {.arguments = arguments,
               .emit = {.tuning = tuning && strcmp(tuning, "size") == 0 ? TUNE_SIZE : TUNE_SPEED},
               .forced = option_value(arguments, "--force") != NULL,
               .list_only = option_value(arguments, "--list-only") != NULL,
               .sources = {.arena = arguments->arena, .folder = option_value(arguments, "--output")}};
    if (!arguments->operand_count && !run.list_only) return usage_error(arguments, "a map is required");
    if (!option_choice(arguments, "--tune", (const char *const[]){"speed", "size", NULL}) ||
        !option_choice(arguments, "--ik", (const char *const[]){"auto", "exact", NULL}))
        return STATUS_USAGE;
    if (option_value(arguments, "--dump")) return dump_maps(arguments, &run.emit);
    if (!run.sources.folder) return usage_error(arguments, "-o DIR is required");
    Status status = read_contents(arguments, &run.emit);
    if (status != STATUS_OK) return status;

    bool ok = true;
    for (size_t i = 0; i < arguments->operand_count; i++) {
        const char *path = arguments->operands[i];
        if (arguments->operand_count > 1 && map_is_part_file(path)) continue; // as rigs/*.json gives them
        ok &= run.list_only ? add_to_list(&run, path) : add_rig(&run, path);
    }
    ok = ok && add_list(&run);
    if (ok && option_value(arguments, "--with-runtime")) ok = sources_add_runtime(&run.sources, arguments);
    return ok && write_all(&run) ? STATUS_OK : STATUS_FAILED;
}

const Command gen_command = {
    .name = "gen",
    .usage = "MAP.json... -o DIR [OPTIONS]",
    .summary = "Compile rig maps to C",
    .details =
        "For an asset x it writes x.h and x.c, the test poses in x.poses.c, status, derivatives and solving\n"
        "in x.model.c, and the batch entry points in x.batch.h and x.batch.c.\n"
        "Each map is first checked against its test poses, and nothing is written\n"
        "if one fails. A file whose content would not change is left alone.\n",
    .options = options,
    .takes_more_operands = true,
    .run = run_gen,
};
