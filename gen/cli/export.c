#include <string.h>

#include "cli/blender.h"
#include "cli/compilation.h"
#include "cli/resources.h"
#include "map/bounds.h"
#include "support/files.h"
#include "support/output.h"

static const Option options[] = {
    {"--output", "FILE", "the map to write", 'o'},
    {"--force", NULL, "write the map even if the compiler refuses it", 0},
    {0},
};

// A map that only misses its test poses is still what Blender has, and is needed to find out why.
static bool compiler_accepts(const ExportJob *job) {
    Compilation compilation;
    bool accepted = compile_map(&compilation, job->map, job->blend) && compilation_check(&compilation, true);
    compilation_free(&compilation);
    return accepted;
}

static bool deliver(const char *map, const char *output) {
    Text contents = {0};
    int error = file_read(map, MAP_MAX_BYTES, &contents);
    if (error)
        diag_error(&(Diag){.file = output, .stream = stderr}, NULL, "not written: %s", strerror(error));
    bool ok = !error && output_write(&(OutputFile){output, contents.bytes, contents.length}, 1, stderr);
    text_free(&contents);
    return ok;
}

static Status run(const Arguments *arguments) {
    const char *blend = arguments->operands[0];
    const char *output = option_value(arguments, "--output");
    if (!output) return usage_error(arguments, "-o FILE is required");
    if (path_ends_with(output, ".blend") || paths_are_one_file(arguments->arena, output, blend))
        return usage_error(arguments, "-o names the map to write, but \"%s\" is a .blend", output);
    const char *scratch = scratch_create(arguments->arena);
    if (!scratch) return STATUS_FAILED;

    ExportJob job = {.blend = blend,
                     .map = path_join(arguments->arena, scratch, "map.json"),
                     .poses = EXPORTER_DEFAULT,
                     .seed = EXPORTER_DEFAULT};
    Status status = blender_export(arguments, &job);
    if (status == STATUS_OK) {
        bool wanted = compiler_accepts(&job) || option_value(arguments, "--force");
        if (!wanted || !deliver(job.map, output)) status = STATUS_FAILED;
    }
    scratch_remove(scratch);
    return status;
}

const Command export_command = {
    .name = "export",
    .usage = "MODEL.blend -o MAP.json [OPTIONS]",
    .summary = "Write the rig map of a .blend file",
    .details = "Runs $BLENDER (default: blender) without a window, and never saves the .blend. Whatever the\n"
               "compiler would refuse is reported at once, and then nothing is written.\n",
    .options = options,
    .shared_options = blender_options,
    .first_operand = "a .blend file",
    .run = run,
};
