#include "cli/blender.h"

#include <stdlib.h>
#include <string.h>

#include "cli/blender_failure.h"
#include "cli/progress.h"
#include "cli/resources.h"
#include "host/files.h"
#include "host/system.h"
#include "support/utf8.h"

enum { DEFAULT_PATIENCE_SECONDS = 120, MOST_POSES = 100000, LARGEST_SEED = 2147483647 };
enum { DECIMATING_PATIENCE_SECONDS = 1800 }; // Decimate is one long step

const Option blender_options[] = {
    {"--armature", "NAME", "the armature to export, when the file has several", 0},
    {"--control", "SPEC",
     "use this property or handle as a control, as in Hand.location or lift_deg=-30:30; may be repeated", 0},
    {"--leave-out", "NAME", "export without this part; may be repeated", 0},
    {"--measure", "SOCKET", "add this socket's x, y and z to the outputs; may be repeated", 0},
    {"--unit", "UNIT", "what one Blender unit is: mm, cm, in or m", 0},
    {"--rigid-links", NULL, "accept rigid links for the copies of a mesh that a Curve modifier bends", 0},
    {"--asset", "NAME", "the asset's name (default: the file's stem)", 0},
    {"--poses", "N", "the number of test poses", 0},
    {"--seed", "N", "the seed of the random test poses", 0},
    {"--trust-scripts", NULL, "let Blender run the Python embedded in the file", 0},
    {"--timeout", "SECONDS", "stop Blender after this long without progress (default: 120; 0: never)", 0},
    {0},
};

// What Blender's output has told.
typedef struct {
    Arena *arena;
    bool seeks_way_out; // so its messages would only repeat the compiler's
    bool finished, succeeded, edited;
    size_t message_count;
    const char *closing_line; // options to paste, which must be the last thing shown
} Report;

static bool take_line(void *context, const char *line) {
    Report *report = context;
    const char *message = text_after(line, "RIGC-MESSAGE ");
    const char *progress = text_after(line, "RIGC-PROGRESS ");
    const char *result = text_after(line, "RIGC-DONE ");
    const char *closing = text_after(line, "RIGC-LINE ");
    if (message) {
        progress_clear();
        if (!report->seeks_way_out) fprintf(stderr, "%s\n", utf8_printable(report->arena, message));
        report->message_count++;
    } else if (progress) {
        char *end = NULL;
        long done = strtol(progress, &end, 10);
        progress_show("Posing in Blender: %ld of %ld", done, strtol(end, NULL, 10));
    } else if (result) {
        report->finished = true;
        report->succeeded = strcmp(result, "ok") == 0;
    } else if (closing) {
        report->closing_line = utf8_printable(report->arena, closing);
    } else if (strcmp(line, "RIGC-EDITED") == 0) {
        report->edited = true;
    } else {
        return false;
    }
    return true;
}

// One word, so that a value that starts with a dash stays a value.
static void add_option(Process *process, const char *name, const char *value) {
    process_add(process, arena_format(process->arena, "%s=%s", name, value));
}

// The exporter takes these as the user gave them.
static void pass_options_on(Process *process, const Arguments *arguments) {
    static const char *const passed[] = {"--armature", "--control",    "--leave-out",     "--measure",
                                         "--unit",     "--asset",      "--trust-scripts", "--force",
                                         "--fresh",    "--rigid-links"};
    for (size_t i = 0; i < arguments->option_count; i++) {
        const GivenOption *given = &arguments->options[i];
        for (size_t k = 0; k < COUNT_OF(passed); k++) {
            if (strcmp(given->option->name, passed[k]) != 0) continue;
            if (given->option->value)
                add_option(process, passed[k], given->value);
            else
                process_add(process, passed[k]);
        }
    }
}

static void add_arguments(Process *process, const Arguments *arguments, const ExportJob *job,
                          const char *folder) {
    Arena *arena = arguments->arena;
    bool trusts = option_value(arguments, "--trust-scripts") != NULL;
    const char *words[] = {"-b",
                           "--factory-startup",
                           trusts ? "--enable-autoexec" : "--disable-autoexec",
                           path_absolute(arena, job->blend), // Blender would trust $PWD, which may be stale
                           "--python-exit-code",
                           "1",
                           "--python",
                           path_join(arena, folder, "headless.py"),
                           "--",
                           "--progress"};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        process_add(process, words[i]);
    add_option(process, "--output", job->map);
    add_option(process, "--source", job->blend);
    add_option(process, "--rigc", path_absolute(arena, system_executable(arguments->program, arena)));
    if (job->replacing) add_option(process, "--replacing", job->replacing);
    if (job->mesh) add_option(process, "--mesh", job->mesh);
    if (job->keeps_scenery) add_option(process, "--scenery", "keep");
    if (job->most_vertices)
        add_option(process, "--most-vertices", arena_format(arena, "%ld", job->most_vertices));
    if (job->decimates) process_add(process, "--decimate");
    if (job->poses != EXPORTER_DEFAULT)
        add_option(process, "--poses", arena_format(arena, "%ld", job->poses));
    if (job->seed != EXPORTER_DEFAULT) add_option(process, "--seed", arena_format(arena, "%ld", job->seed));
    pass_options_on(process, arguments);
}

static Status run_exporter(const Arguments *arguments, ExportJob *job, bool seeks_way_out) {
    Report report = {.arena = arguments->arena, .seeks_way_out = seeks_way_out};
    Process process = {.arena = arguments->arena,
                       .take_line = take_line,
                       .context = &report,
                       .patience_seconds =
                           job->decimates ? DECIMATING_PATIENCE_SECONDS : DEFAULT_PATIENCE_SECONDS};
    if (!option_whole_number(arguments, "--poses", 0, MOST_POSES, &job->poses) ||
        !option_whole_number(arguments, "--seed", 0, LARGEST_SEED, &job->seed) ||
        !option_whole_number(arguments, "--timeout", 0, LARGEST_SEED, &process.patience_seconds) ||
        !option_choice(arguments, "--unit", (const char *const[]){"mm", "cm", "in", "m", NULL}))
        return STATUS_USAGE;

    Diag diag = {.file = job->blend, .stream = stderr};
    int error = file_read_error(job->blend);
    if (error) {
        diag_error(&diag, NULL, "cannot read the file: %s", strerror(error));
        return STATUS_FAILED;
    }
    const char *folder = resource_folder(arguments, RESOURCE_BLENDER);
    if (!folder) return STATUS_FAILED;
    process_add_blender(&process);
    add_arguments(&process, arguments, job, folder);
    if (seeks_way_out) process_add(&process, "--way-out");
    progress_show("Starting Blender");
    process_run(&process);
    progress_clear();

    job->replaces_edits = report.edited;

    // once the exporter has had its say, how Blender shuts down does not matter
    if (report.succeeded && process.ending != PROCESS_INTERRUPTED) return STATUS_OK;
    if (!seeks_way_out && !(report.finished && report.message_count))
        explain_blender_failure(&process, &diag);
    if (report.closing_line)
        fprintf(stderr, "%s: note: to export the rest without these parts, add:\n%s\n",
                utf8_printable(report.arena, job->blend), report.closing_line);
    return STATUS_FAILED;
}

Status blender_export(const Arguments *arguments, ExportJob *job) {
    return run_exporter(arguments, job, false);
}

void blender_offer_way_out(const Arguments *arguments, const ExportJob *job) {
    ExportJob again = *job;
    again.mesh = NULL;
    run_exporter(arguments, &again, true);
}
