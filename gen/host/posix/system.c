#include "host/system.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "host/native.h"
#include "host/paths.h"

void system_start(void) {
    signal(SIGXFSZ, SIG_IGN); // a limit on file size then fails the write, as a full disk does
    signal(SIGCHLD, SIG_DFL); // if our caller ignores it, exit statuses are lost
}

bool system_errors_reach_a_terminal(void) {
    return isatty(STDERR_FILENO);
}

const char *native_find_program(const char *name, Arena *arena) {
    if (strchr(name, '/')) return native_is_program(name) ? name : NULL;
    for (const char *at = getenv("PATH"); at && *at; at += *at == ':') {
        size_t length = strcspn(at, ":");
        const char *path = path_join(arena, length ? arena_copy(arena, at, length) : ".", name);
        if (native_is_program(path)) return path;
        at += length;
    }
    return NULL;
}

// Linux's packages put it on the PATH.
const char *native_installed_blender(Arena *arena) {
    return native_find_program("/Applications/Blender.app/Contents/MacOS/Blender", arena);
}

const char *system_executable(const char *name, Arena *arena) {
    const char *path = path_resolve(arena, "/proc/self/exe"); // Linux has it, and macOS does not
    const char *found = path ? NULL : native_find_program(name, arena);
    if (found) path = path_resolve(arena, found);
    return path ? path : name;
}

const char *system_temporary_folder(Arena *arena) {
    const char *folder = getenv("TMPDIR");
    return path_absolute(arena, folder && *folder ? folder : "/tmp");
}

const char *system_cache_folder(Arena *arena) {
    const char *cache = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");
    if (cache && *cache == '/') return cache;
    return home && *home ? path_join(arena, home, ".cache") : NULL;
}

unsigned long system_fresh_number(void) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return (unsigned long)(now.tv_nsec ^ now.tv_sec ^ getpid());
}

long native_process_id(void) {
    return getpid();
}

bool native_process_exists(long id) {
    return kill((pid_t)id, 0) == 0 || errno != ESRCH;
}

double native_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}
