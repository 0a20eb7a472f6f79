#include "cli/blender.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/process.h"
#include "cli/progress.h"
#include "cli/resources.h"
#include "support/files.h"
#include "support/utf8.h"

// Versions are written as Blender's files have them: 304 is 3.4.
enum { OLDEST_BLENDER = 304, DEFAULT_PATIENCE_SECONDS = 120, MOST_POSES = 100000, LARGEST_SEED = 2147483647 };

const Option blender_options[] = {
    {"--armature", "NAME", "the armature to export, when the file has several", 0},
    {"--control", "SPEC", "use this property or handle as a control; may be repeated", 0},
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
    bool finished, succeeded, file_is_newer;
    size_t message_count;
    long version; // 0 if unknown
} Report;

static const char *after(const char *line, const char *prefix) {
    const char *found = strstr(line, prefix);
    return found ? found + strlen(prefix) : NULL;
}

static const char *after_start(const char *line, const char *prefix) {
    return strncmp(line, prefix, strlen(prefix)) == 0 ? line + strlen(prefix) : NULL;
}

static void notice_version(Report *report, const char *line) {
    const char *banner = after_start(line, "Blender ");
    char *end = NULL;
    long major = banner ? strtol(banner, &end, 10) : 0;
    if (major > 0 && major < 100 && *end == '.')
        report->version = major * 100 + strtol(end + 1, NULL, 10) % 100;
    report->file_is_newer |= after(line, "newer Blender") || after(line, "more recent version");
}

static bool take_line(void *context, const char *line) {
    Report *report = context;
    const char *message = after_start(line, "RIGC-MESSAGE ");
    const char *progress = after_start(line, "RIGC-PROGRESS ");
    const char *result = after_start(line, "RIGC-DONE ");
    if (message) {
        progress_clear();
        fprintf(stderr, "%s\n", utf8_printable(report->arena, message));
        report->message_count++;
    } else if (progress) {
        char *end = NULL;
        long done = strtol(progress, &end, 10);
        progress_show("Posing in Blender: %ld of %ld", done, strtol(end, NULL, 10));
    } else if (result) {
        report->finished = true;
        report->succeeded = strcmp(result, "ok") == 0;
    } else {
        notice_version(report, line);
    }
    return message || progress || result;
}

// One word, so that a value that starts with a dash stays a value.
static void add_option(Process *process, const char *name, const char *value) {
    process_add(process, arena_format(process->arena, "%s=%s", name, value));
}

static void add_arguments(Process *process, const Arguments *arguments, const ExportJob *job,
                          const char *folder) {
    Arena *arena = arguments->arena;
    bool trusts = option_value(arguments, "--trust-scripts") != NULL;
    const char *words[] = {"-b",
                           "--factory-startup",
                           trusts ? "--enable-autoexec" : "--disable-autoexec",
                           job->blend[0] == '-' ? arena_format(arena, "./%s", job->blend) : job->blend,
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
    if (job->glb) add_option(process, "--glb", job->glb);
    if (job->poses != EXPORTER_DEFAULT)
        add_option(process, "--poses", arena_format(arena, "%ld", job->poses));
    if (job->seed != EXPORTER_DEFAULT) add_option(process, "--seed", arena_format(arena, "%ld", job->seed));
    if (trusts) process_add(process, "--trust-scripts");
    for (size_t i = 0; i < arguments->option_count; i++) {
        const char *name = arguments->options[i].option->name;
        if (strcmp(name, "--armature") == 0 || strcmp(name, "--control") == 0 || strcmp(name, "--asset") == 0)
            add_option(process, name, arguments->options[i].value);
    }
}

// A Blender that crashes loses the banner in its buffer, so it is asked again.
static void ask_version(Report *report) {
    enum { PATIENCE_SECONDS = 20 };
    Process process = {.arena = report->arena,
                       .take_line = take_line,
                       .context = report,
                       .patience_seconds = PATIENCE_SECONDS};
    process_add_command(&process, "BLENDER", "blender");
    process_add(&process, "--version");
    process_run(&process);
}

// "BLENDER-v304", or from 5.0 on "BLENDER17-01v0500". 0 for a compressed file.
static long saved_version(const char *head) {
    const char *format = after_start(head, "BLENDER");
    const char *digits = format ? strpbrk(format, "vV") : NULL;
    return digits ? strtol(digits + 1, NULL, 10) : 0;
}

static const char *why_not_a_blend(const char *head) {
    if (after_start(head, "BLENDER") || after_start(head, "\x1F\x8B") ||
        after_start(head, "\x28\xB5\x2F\xFD"))
        return NULL;
    if (after_start(head, "version https://git-lfs"))
        return "this is a Git LFS pointer, not the .blend itself; run `git lfs pull`";
    return head[0] == '{'
               ? "this is not a .blend file; it looks like a rig map, which `rigc gen` and `rigc check` take"
               : "this is not a .blend file";
}

// Reports a failure that the file's header or Blender's version accounts for.
static bool explain_by_file(const Process *process, Report *report, Diag *diag) {
    char head[32];
    file_read_head(diag->file, head, sizeof head);
    if (process->ending == PROCESS_EXITED && why_not_a_blend(head)) {
        diag_error(diag, NULL, "%s", why_not_a_blend(head));
        return true;
    }
    if (!report->version) ask_version(report);
    long version = report->version;
    long saved = saved_version(head);
    if (!version) return false;
    const char *too_old =
        arena_format(report->arena, "Blender %ld.%ld is too old", version / 100, version % 100);
    const char *cure = "set BLENDER to a newer one";
    if (version < OLDEST_BLENDER)
        diag_error(diag, NULL, "%s: rigc needs 3.4 or later; %s", too_old, cure);
    else if (saved > version)
        diag_error(diag, NULL, "%s for this file, which was saved by %ld.%ld; %s", too_old, saved / 100,
                   saved % 100, cure);
    else if (report->file_is_newer)
        diag_error(diag, NULL, "%s for this file; %s", too_old, cure);
    return diag->error_count > 0;
}

static void explain_failure(const Process *process, Report *report, Diag *diag) {
    const char *what =
        arena_format(report->arena, "Blender (%s) %s", process->words[0], process_ending(process));
    if (process->ending == PROCESS_INTERRUPTED) return;
    if (process->ending == PROCESS_NOT_STARTED) {
        diag_error(diag, NULL, "%s; install Blender 3.4 or later, or set BLENDER to its path", what);
        return;
    }
    if (process->ending == PROCESS_HUNG)
        diag_error(diag, NULL, "%s; if it is only slow, raise --timeout", what);
    else if (explain_by_file(process, report, diag))
        return;
    else
        diag_error(diag, NULL, "%s before the export was done", what);
    process_note_tail(process, diag);
}

Status blender_export(const Arguments *arguments, ExportJob *job) {
    Report report = {.arena = arguments->arena};
    Process process = {.arena = arguments->arena,
                       .take_line = take_line,
                       .context = &report,
                       .patience_seconds = DEFAULT_PATIENCE_SECONDS};
    if (!option_whole_number(arguments, "--poses", 0, MOST_POSES, &job->poses) ||
        !option_whole_number(arguments, "--seed", 0, LARGEST_SEED, &job->seed) ||
        !option_whole_number(arguments, "--timeout", 0, LARGEST_SEED, &process.patience_seconds))
        return STATUS_USAGE;

    Diag diag = {.file = job->blend, .stream = stderr};
    if (access(job->blend, R_OK) != 0) {
        diag_error(&diag, NULL, "cannot read the file: %s", strerror(errno));
        return STATUS_FAILED;
    }
    const char *folder = resource_folder(arguments, RESOURCE_BLENDER);
    if (!folder) return STATUS_FAILED;
    process_add_command(&process, "BLENDER", "blender");
    add_arguments(&process, arguments, job, folder);
    progress_show("Starting Blender");
    process_run(&process);
    progress_clear();

    // once the exporter has had its say, how Blender shuts down does not matter
    if (report.succeeded && process.ending != PROCESS_INTERRUPTED) return STATUS_OK;
    if (!report.finished || !report.message_count) explain_failure(&process, &report, &diag);
    return STATUS_FAILED;
}
