// Paths, files and folders.
#include <errno.h>
#include <ftw.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "host/files.h"
#include "host/native.h"

bool native_is_separator(char c) {
    return c == '/';
}

size_t native_root_length(const char *path) {
    return path[0] == '/';
}

const char *path_resolve(Arena *arena, const char *path) {
    char *real = realpath(path, NULL);
    const char *copy = real ? arena_copy(arena, real, strlen(real)) : NULL;
    free(real);
    return copy;
}

int native_make_folder(const char *path) {
    return mkdir(path, 0777) == 0 ? 0 : errno;
}

const char *folder_make_unique(const char *prefix, Arena *arena) {
    return mkdtemp(arena_format(arena, "%sXXXXXX", prefix));
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    remove(path);
    return 0;
}

void folder_remove(const char *folder) {
    enum { OPEN_FOLDERS = 8 };
    nftw(folder, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}

FILE *native_create(const char *path, const char *model) {
    FILE *stream = fopen(path, "wbx");
    struct stat status;
    if (stream && stat(model, &status) == 0) fchmod(fileno(stream), status.st_mode & 0777);
    return stream;
}

int native_replace(const char *from, const char *to) {
    return rename(from, to) == 0 ? 0 : errno;
}
