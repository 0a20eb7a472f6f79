// Other programs.
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "host/native.h"

extern char **environ;

struct Child {
    pid_t id;
    int output; // or -1 once it has ended
};

const bool native_has_escapes = true;

bool native_is_program(const char *path) {
    return access(path, X_OK) == 0;
}

// The child leads a process group of its own, so that a kill reaches what a wrapper script started.
int child_start(Child **started, const char *const *words, size_t count, Arena *arena) {
    Child *child = *started = ARENA_NEW(arena, Child, 1);
    char **argv = ARENA_NEW(arena, char *, count + 1);
    memcpy(argv, words, count * sizeof *argv);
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

size_t child_read(Child *child, char *bytes, size_t size, int milliseconds) {
    struct pollfd watch = {.fd = child->output, .events = POLLIN};
    if (poll(&watch, 1, child->output < 0 ? 1 : milliseconds) <= 0)
        return 0; // without output, it is about to end
    ssize_t count = read(child->output, bytes, size);
    if (count == 0) child_close(child);
    return count > 0 ? (size_t)count : 0;
}

bool child_has_ended(Child *child, ChildExit *how) {
    int status = 0;
    if (waitpid(child->id, &status, WNOHANG) == 0) return false;
    *how = (ChildExit){WIFSIGNALED(status), WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status)};
    return true;
}

void child_kill(Child *child) {
    kill(-child->id, SIGKILL);
    waitpid(child->id, NULL, 0);
}

void child_close(Child *child) {
    if (child->output >= 0) close(child->output);
    child->output = -1;
}

const char *child_crash_text(int code, Arena *arena) {
    return arena_format(arena, "signal %d, %s", code, strsignal(code));
}
