#include "cli/resources.h"

#include <errno.h>
#include <string.h>

#include "host/files.h"
#include "host/interrupt.h"
#include "host/system.h"

enum { DEEPEST_BUILD = 3 }; // build/rigc is one folder below the top of the sources

static const struct {
    const char *installed, *in_sources, *landmark;
} layouts[] = {
    [RESOURCE_BLENDER] = {"share/rigc/blender", "gen/blender", "headless.py"},
    [RESOURCE_RUNTIME] = {"share/rigc/runtime", "runtime", "rigc.h"},
    [RESOURCE_TARGETS] = {"share/rigc/targets", "gen/targets", "."},
    [RESOURCE_VIEWER] = {"share/rigc/viewer", "gen/viewer", "."},
};

const char *resource_folder(const Arguments *arguments, Resource resource) {
    Arena *arena = arguments->arena;
    const char *top = path_folder(arena, path_folder(arena, system_executable(arguments->program, arena)));
    const char *installed = path_join(arena, top, layouts[resource].installed);
    const char *folder = installed;
    for (int depth = 0; depth <= DEEPEST_BUILD; depth++) {
        if (file_kind(path_join(arena, folder, layouts[resource].landmark)) != FILE_MISSING) return folder;
        folder = path_join(arena, top, layouts[resource].in_sources);
        top = path_folder(arena, top);
    }
    Diag diag = {.file = "rigc", .stream = stderr};
    diag_error(&diag, NULL,
               "cannot find %s; run rigc from its build folder, or install it with `make install`",
               installed);
    return NULL;
}

const char *const *runtime_files(const Arguments *arguments) {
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
        if (text_after(names[i], "rigc") &&
            (text_ends_with(names[i], ".c") || text_ends_with(names[i], ".h")))
            paths[kept++] = path_join(arguments->arena, folder, names[i]);
    return paths;
}

const char *scratch_create(Arena *arena) {
    interrupt_defer();
    const char *parent = system_temporary_folder(arena);
    const char *folder = folder_make_unique(path_join(arena, parent, "rigc-"), arena);
    if (!folder)
        diag_error(&(Diag){.file = parent, .stream = stderr}, NULL, "cannot make a temporary folder: %s",
                   strerror(errno));
    return folder;
}
