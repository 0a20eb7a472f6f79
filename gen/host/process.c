#include "host/process.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "host/interrupt.h"
#include "host/native.h"

enum { WAKE_MILLISECONDS = 100, LONGEST_LINE = 1 << 24, READS_AFTER_EXIT = 1024 };

typedef struct {
    Process *process;
    Child *child;
    Text line;
    double last_heard; // seconds
} Watch;

void process_add(Process *process, const char *word) {
    ARENA_PUSH(process->arena, process->words, process->word_count, word);
}

// Reads one word, with the quotes and backslashes of a shell but none of its expansions.
static const char *add_word(Process *process, const char *at) {
    Text word = {0};
    for (char quote = 0; *at && (quote || !strchr(" \t", *at)); at++) {
        if (quote ? *at == quote : *at == '"' || *at == '\'') {
            quote = quote ? 0 : *at;
            continue;
        }
        at += native_has_escapes && !quote && *at == '\\' && at[1];
        text_add_bytes(&word, at, 1);
    }
    process_add(process, text_finish(&word, process->arena));
    return at;
}

void process_add_command(Process *process, const char *variable, const char *fallback) {
    const char *command = getenv(variable);
    if (!command || !command[strspn(command, " \t")]) command = fallback;
    if (native_is_program(command)) {
        process_add(process, command);
        return;
    }
    for (const char *at = command + strspn(command, " \t"); *at; at += strspn(at, " \t"))
        at = add_word(process, at);
}

void process_add_blender(Process *process) {
    const char *installed =
        native_find_program("blender", process->arena) ? NULL : native_installed_blender(process->arena);
    process_add_command(process, "BLENDER", installed ? installed : "blender");
}

static void end_line(Watch *watch) {
    Process *process = watch->process;
    if (!watch->line.length) return;
    if (process->take_line && process->take_line(process->context, watch->line.bytes))
        watch->last_heard = native_seconds();
    else
        snprintf(process->tail[process->tail_count++ % PROCESS_TAIL_LINES], sizeof *process->tail, "%s",
                 watch->line.bytes);
    watch->line.length = 0;
}

// Waits that long for output, and returns true if any came.
static bool read_output(Watch *watch, int milliseconds) {
    char chunk[4096];
    size_t count = child_read(watch->child, chunk, sizeof chunk, milliseconds);
    for (size_t i = 0; i < count; i++) {
        if (chunk[i] == '\n' || chunk[i] == '\r')
            end_line(watch);
        else if (watch->line.length < LONGEST_LINE)
            text_add_bytes(&watch->line, &chunk[i], 1);
    }
    return count > 0;
}

// The end of the output does not tell when the child ends: a program that it started may keep the pipe.
static void supervise(Watch *watch) {
    Process *process = watch->process;
    ChildExit how;
    while (!child_has_ended(watch->child, &how)) {
        double waited = native_seconds() - watch->last_heard;
        if (interrupt_is_pending() ||
            (process->patience_seconds && waited > (double)process->patience_seconds)) {
            process->ending = interrupt_is_pending() ? PROCESS_INTERRUPTED : PROCESS_HUNG;
            child_kill(watch->child);
            return;
        }
        read_output(watch, WAKE_MILLISECONDS);
    }
    process->ending = how.crashed ? PROCESS_CRASHED : PROCESS_EXITED;
    process->code = how.code;
}

bool process_run(Process *process) {
    interrupt_defer();
    Watch watch = {.process = process, .last_heard = native_seconds()};
    process->code = child_start(&watch.child, process->words, process->word_count, process->arena);
    if (process->code) {
        process->ending = PROCESS_NOT_STARTED;
        return false;
    }
    supervise(&watch);
    for (int i = 0; i < READS_AFTER_EXIT && read_output(&watch, 0); i++)
        continue;
    end_line(&watch);
    text_free(&watch.line);
    child_close(watch.child);
    return process->ending == PROCESS_EXITED && process->code == 0;
}

const char *process_ending(const Process *process) {
    Arena *arena = process->arena;
    switch (process->ending) {
    case PROCESS_EXITED: return arena_format(arena, "exited with status %d", process->code);
    case PROCESS_NOT_STARTED:
        return process->code == ENOENT
                   ? "was not found"
                   : arena_format(arena, "cannot be started (%s)", strerror(process->code));
    case PROCESS_CRASHED: return arena_format(arena, "crashed (%s)", child_crash_text(process->code, arena));
    case PROCESS_HUNG:
        return arena_format(arena, "hangs: it made no progress for %ld s and was stopped",
                            process->patience_seconds);
    default: return "was interrupted";
    }
}

void process_note_tail(const Process *process, Diag *diag) {
    size_t count = process->tail_count;
    for (size_t i = count > PROCESS_TAIL_LINES ? count - PROCESS_TAIL_LINES : 0; i < count; i++)
        diag_note(diag, "%s", process->tail[i % PROCESS_TAIL_LINES]);
}

bool process_run_compiler(Process *cc, Diag *diag) {
    bool built = process_run(cc);
    if (built || cc->ending == PROCESS_INTERRUPTED) return built;
    diag_error(diag, NULL, "the C compiler (%s) %s%s", cc->words[0], process_ending(cc),
               cc->ending == PROCESS_NOT_STARTED ? "; install one, or set CC to its path" : "");
    process_note_tail(cc, diag);
    return false;
}
