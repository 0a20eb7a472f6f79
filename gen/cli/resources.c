#include "cli/resources.h"

#include <errno.h>
#include <ftw.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "support/files.h"
#include "support/interrupt.h"

enum { DEEPEST_BUILD = 3 }; // build/rigc is one folder below the top of the sources

static const struct {
    const char *installed, *in_sources, *landmark;
} layouts[] = {
    [RESOURCE_BLENDER] = {"share/rigc/blender", "gen/blender", "headless.py"},
    [RESOURCE_RUNTIME] = {"share/rigc/runtime", "runtime", "rigc.h"},
    [RESOURCE_VIEWER] = {"share/rigc/viewer", "gen/viewer", "."},
};

static const char *search_path(const char *name, Arena *arena) {
    for (const char *at = getenv("PATH"); at && *at; at += *at == ':') {
        size_t length = strcspn(at, ":");
        const char *path = path_join(arena, length ? arena_copy(arena, at, length) : ".", name);
        if (access(path, X_OK) == 0) return path;
        at += length;
    }
    return name;
}

static const char *executable_path(const Arguments *arguments) {
    Arena *arena = arguments->arena;
    const char *name = arguments->program;
    const char *path = path_resolve(arena, "/proc/self/exe");
    if (!path) path = path_resolve(arena, strchr(name, '/') ? name : search_path(name, arena));
    return path ? path : name;
}

const char *resource_folder(const Arguments *arguments, Resource resource) {
    Arena *arena = arguments->arena;
    const char *top = path_folder(arena, path_folder(arena, executable_path(arguments)));
    const char *installed = path_join(arena, top, layouts[resource].installed);
    const char *folder = installed;
    for (int depth = 0; depth <= DEEPEST_BUILD; depth++) {
        if (access(path_join(arena, folder, layouts[resource].landmark), R_OK) == 0) return folder;
        folder = path_join(arena, top, layouts[resource].in_sources);
        top = path_folder(arena, top);
    }
    Diag diag = {.file = "rigc", .stream = stderr};
    diag_error(&diag, NULL,
               "cannot find %s; run rigc from its build folder, or install it with `make install`",
               installed);
    return NULL;
}

const char *const *runtime_files(const Arguments *arguments, const char *suffix) {
    const char *folder = resource_folder(arguments, RESOURCE_RUNTIME);
    const char **names = NULL;
    size_t count = 0;
    if (!folder) return NULL;
    if (!folder_list(folder, &names, &count, arguments->arena)) {
        diag_error(&(Diag){.file = folder, .stream = stderr}, NULL, "cannot read the folder: %s",
                   strerror(errno));
        return NULL;
    }
    const char **paths = ARENA_NEW(arguments->arena, const char *, count + 1);
    for (size_t i = 0, kept = 0; i < count; i++)
        if (text_after(names[i], "rigc") && path_ends_with(names[i], suffix))
            paths[kept++] = path_join(arguments->arena, folder, names[i]);
    return paths;
}

const char *scratch_create(Arena *arena) {
    interrupt_defer();
    const char *parent = getenv("TMPDIR");
    if (!parent || !*parent) parent = "/tmp";
    char *folder = arena_format(arena, "%s/rigc-XXXXXX", parent);
    if (mkdtemp(folder)) return path_resolve(arena, folder);
    diag_error(&(Diag){.file = parent, .stream = stderr}, NULL, "cannot make a temporary folder: %s",
               strerror(errno));
    return NULL;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    remove(path);
    return 0;
}

void scratch_remove(const char *folder) {
    enum { OPEN_FOLDERS = 8 };
    nftw(folder, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}
