#include "cli/blender_failure.h"

#include <stdlib.h>
#include <string.h>

#include "host/files.h"

// Versions are written as Blender's files have them: 304 is 3.4, and 0 is unknown.
enum { OLDEST_BLENDER = 304, PATIENCE_SECONDS = 20, HEAD_BYTES = 32 };

static const char *version_text(long version, Arena *arena) {
    return arena_format(arena, "%ld.%ld", version / 100, version % 100);
}

static bool take_banner(void *version, const char *line) {
    const char *number = text_after(line, "Blender ");
    char *end = NULL;
    long major = number ? strtol(number, &end, 10) : 0;
    if (major > 0 && major < 100 && *end == '.')
        *(long *)version = major * 100 + strtol(end + 1, NULL, 10) % 100;
    return false;
}

static long running_version(Arena *arena) {
    long version = 0;
    Process process = {
        .arena = arena, .take_line = take_banner, .context = &version, .patience_seconds = PATIENCE_SECONDS};
    process_add_blender(&process);
    process_add(&process, "--version");
    process_run(&process);
    return version;
}

// A header is "BLENDER-v304", or from 5.0 on "BLENDER17-01v0500". A compressed file shows none.
static long saved_version(const char *head) {
    const char *digits = text_after(head, "BLENDER") ? strpbrk(head, "vV") : NULL;
    return digits ? strtol(digits + 1, NULL, 10) : 0;
}

static const char *why_not_a_blend(const char *head) {
    if (text_after(head, "version https://git-lfs"))
        return "this is a Git LFS pointer, not the .blend itself; run `git lfs pull`";
    return head[0] == '{'
               ? "this is not a .blend file; it looks like a rig map, which `rigc gen` and `rigc check` take"
               : "this is not a .blend file, or it is cut short near its start";
}

static bool last_words_say(const Process *blender, const char *words) {
    for (size_t i = 0; i < PROCESS_TAIL_LINES; i++)
        if (strstr(blender->tail[i], words)) return true;
    return false;
}

static void explain_early_end(const Process *blender, const char *what, Diag *diag) {
    Arena *arena = blender->arena;
    char head[HEAD_BYTES];
    file_read_head(diag->file, head, sizeof head);
    long running = running_version(arena);
    long saved = saved_version(head);
    const char *version = version_text(running, arena);
    const char *cure = "set BLENDER to a newer one";
    if (running && running < OLDEST_BLENDER) {
        diag_error(diag, NULL, "Blender %s is too old: rigc needs 3.4 or later; %s", version, cure);
    } else if (running && saved > running) {
        diag_error(diag, NULL, "Blender %s is too old for this file, which was saved by %s; %s", version,
                   version_text(saved, arena), cure);
    } else if (last_words_say(blender, "newer Blender") || last_words_say(blender, "more recent version")) {
        diag_error(diag, NULL, "Blender is too old for this file; %s", cure);
    } else if (last_words_say(blender, "File format is not supported")) {
        diag_error(diag, NULL, "%s", why_not_a_blend(head));
    } else if (last_words_say(blender, "not a blend file") || last_words_say(blender, "incomplete header")) {
        diag_error(diag, NULL, "Blender %s is too old for this file, or else the file is cut short; %s",
                   version, cure);
    } else if (last_words_say(blender, "Failed to read blend file")) {
        diag_error(diag, NULL,
                   "the file is truncated or damaged, as when a copy or a save is cut short; "
                   "copy it again, or use Blender's backup, the .blend1 beside it");
    } else {
        diag_error(diag, NULL, "%s before the export was done", what);
        if (running && !saved)
            diag_note(diag, "Blender is too old for the file if it was saved by a later version than %s",
                      version);
    }
}

void explain_blender_failure(const Process *blender, Diag *diag) {
    if (blender->ending == PROCESS_INTERRUPTED) return;
    const char *what =
        arena_format(blender->arena, "Blender (%s) %s", blender->words[0], process_ending(blender));
    if (blender->ending == PROCESS_NOT_STARTED)
        diag_error(diag, NULL, "%s; install Blender 3.4 or later, or set BLENDER to its path", what);
    else if (blender->ending == PROCESS_HUNG)
        diag_error(diag, NULL, "%s; if it is only slow, raise --timeout", what);
    else
        explain_early_end(blender, what, diag);
    process_note_tail(blender, diag);
}
