#include "cli/process.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "support/interrupt.h"
#include "support/text.h"

extern char **environ;

enum { WAKE_MILLISECONDS = 100, LONGEST_LINE = 1 << 24, READS_AFTER_EXIT = 1024 };

typedef struct {
    Process *process;
    pid_t id;
    int output; // or -1 once it has ended
    Text line;
    double last_heard; // seconds
} Child;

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
        at += !quote && *at == '\\' && at[1];
        text_add_bytes(&word, at, 1);
    }
    process_add(process, text_finish(&word, process->arena));
    return at;
}

void process_add_command(Process *process, const char *variable, const char *fallback) {
    const char *command = getenv(variable);
    if (!command || !command[strspn(command, " \t")]) command = fallback;
    if (access(command, X_OK) == 0) {
        process_add(process, command);
        return;
    }
    for (const char *at = command + strspn(command, " \t"); *at; at += strspn(at, " \t"))
        at = add_word(process, at);
}

static double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

// The child leads a process group of its own, so that a kill reaches what a wrapper script started.
static int start(Child *child) {
    const Process *process = child->process;
    char **argv = ARENA_NEW(process->arena, char *, process->word_count + 1);
    memcpy(argv, process->words, process->word_count * sizeof *argv);
    int ends[2];
    if (pipe(ends) != 0) return errno;
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDERR_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    int error = posix_spawnp(&child->id, argv[0], &actions, &attributes, argv, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);

    close(ends[1]);
    if (error) close(ends[0]);
    child->output = ends[0];
    return error;
}

static void end_line(Child *child) {
    Process *process = child->process;
    if (!child->line.length) return;
    if (process->take_line && process->take_line(process->context, child->line.bytes))
        child->last_heard = seconds_now();
    else
        snprintf(process->tail[process->tail_count++ % PROCESS_TAIL_LINES], sizeof *process->tail, "%s",
                 child->line.bytes);
    child->line.length = 0;
}

// Waits that long for output, and returns true if any came.
static bool read_output(Child *child, int milliseconds) {
    struct pollfd watch = {.fd = child->output, .events = POLLIN};
    if (poll(&watch, 1, milliseconds) <= 0) return false;
    char chunk[4096];
    ssize_t count = read(child->output, chunk, sizeof chunk);
    if (count == 0) {
        close(child->output);
        child->output = -1;
    }
    for (ssize_t i = 0; i < count; i++) {
        if (chunk[i] == '\n' || chunk[i] == '\r')
            end_line(child);
        else if (child->line.length < LONGEST_LINE)
            text_add_bytes(&child->line, &chunk[i], 1);
    }
    return count > 0;
}

// The end of the output does not tell when the child ends: a program that it started may keep the pipe.
static void supervise(Child *child) {
    Process *process = child->process;
    int status = 0;
    while (waitpid(child->id, &status, WNOHANG) == 0) {
        double waited = seconds_now() - child->last_heard;
        if (interrupt_is_pending() ||
            (process->patience_seconds && waited > (double)process->patience_seconds)) {
            process->ending = interrupt_is_pending() ? PROCESS_INTERRUPTED : PROCESS_HUNG;
            kill(-child->id, SIGKILL);
            waitpid(child->id, &status, 0);
            return;
        }
        read_output(child, child->output < 0 ? 1 : WAKE_MILLISECONDS);
    }
    process->ending = WIFSIGNALED(status) ? PROCESS_CRASHED : PROCESS_EXITED;
    process->code = WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status);
}

bool process_run(Process *process) {
    interrupt_defer();
    signal(SIGCHLD, SIG_DFL); // if our caller ignores it, the exit status is lost
    Child child = {.process = process, .last_heard = seconds_now()};
    process->code = start(&child);
    if (process->code) {
        process->ending = PROCESS_NOT_STARTED;
        return false;
    }
    supervise(&child);
    for (int i = 0; i < READS_AFTER_EXIT && read_output(&child, 0); i++)
        continue;
    end_line(&child);
    text_free(&child.line);
    if (child.output >= 0) close(child.output);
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
    case PROCESS_CRASHED:
        return arena_format(arena, "crashed (signal %d, %s)", process->code, strsignal(process->code));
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
