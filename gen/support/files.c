#include "support/files.h"

#include <dirent.h>
#include <errno.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "support/name_table.h"

enum { CHUNK_BYTES = 1 << 16 };

static int read_stream(FILE *file, size_t limit, Text *contents) {
    struct stat status;
    if (fstat(fileno(file), &status) != 0) return errno;
    if (S_ISDIR(status.st_mode)) return EISDIR;
    if ((uintmax_t)status.st_size > limit) return EFBIG;

    // a regular file takes one allocation of just its size
    contents->capacity = contents->length + (size_t)status.st_size + 1;
    contents->bytes = resize_or_exit(contents->bytes, contents->capacity, 1);
    char chunk[CHUNK_BYTES];
    for (size_t total = 0, count = sizeof chunk; count == sizeof chunk;) {
        count = fread(chunk, 1, sizeof chunk, file);
        if (ferror(file)) return errno;
        total += count;
        if (total > limit) return EFBIG;
        text_add_bytes(contents, chunk, count);
    }
    return 0;
}

int file_read(const char *path, size_t limit, Text *contents) {
    FILE *file = fopen(path, "rb");
    if (!file) return errno;
    int error = read_stream(file, limit, contents);
    fclose(file);
    return error;
}

bool file_holds(const char *path, const char *bytes, size_t size) {
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) || (uintmax_t)status.st_size != size)
        return false;
    FILE *file = fopen(path, "rb");
    if (!file) return false;
    char chunk[CHUNK_BYTES];
    bool same = true;
    for (size_t done = 0; same && done < size; done += sizeof chunk) {
        size_t count = size - done < sizeof chunk ? size - done : sizeof chunk;
        same = fread(chunk, 1, count, file) == count && memcmp(chunk, bytes + done, count) == 0;
    }
    fclose(file);
    return same;
}

void file_read_head(const char *path, char *head, size_t size) {
    memset(head, 0, size);
    struct stat status;
    FILE *file = stat(path, &status) == 0 && S_ISREG(status.st_mode) ? fopen(path, "rb") : NULL;
    if (!file) return;
    head[fread(head, 1, size - 1, file)] = '\0';
    fclose(file);
}

bool folder_list(const char *folder, const char ***names, size_t *count, Arena *arena) {
    *names = NULL;
    *count = 0;
    DIR *listing = opendir(folder);
    if (!listing) return false;
    for (const struct dirent *entry = readdir(listing); entry; entry = readdir(listing)) {
        const char *name = arena_copy(arena, entry->d_name, strlen(entry->d_name));
        if (name[0] != '.') ARENA_PUSH(arena, *names, *count, name);
    }
    closedir(listing);
    names_sort(*names, *count);
    return true;
}

const char *path_resolve(Arena *arena, const char *path) {
    char *real = realpath(path, NULL);
    const char *copy = real ? arena_copy(arena, real, strlen(real)) : NULL;
    free(real);
    return copy;
}

const char *path_absolute(Arena *arena, const char *path) {
    const char *here = path[0] == '/' ? NULL : path_resolve(arena, ".");
    return here ? path_join(arena, here, path) : path;
}

bool paths_are_one_file(Arena *arena, const char *a, const char *b) {
    const char *real_a = path_resolve(arena, a), *real_b = path_resolve(arena, b);
    return real_a && real_b && strcmp(real_a, real_b) == 0;
}

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_stem(Arena *arena, const char *path) {
    const char *name = path_name(path);
    const char *dot = strrchr(name, '.');
    return arena_copy(arena, name, dot && dot != name ? (size_t)(dot - name) : strlen(name));
}

const char *path_folder(Arena *arena, const char *path) {
    const char *slash = strrchr(path, '/');
    if (!slash) return ".";
    return slash == path ? "/" : arena_copy(arena, path, (size_t)(slash - path));
}

const char *path_join(Arena *arena, const char *folder, const char *name) {
    if (strcmp(folder, ".") == 0) return arena_copy(arena, name, strlen(name));
    return arena_format(arena, "%s%s%s", folder, path_ends_with(folder, "/") ? "" : "/", name);
}

bool path_ends_with(const char *path, const char *suffix) {
    size_t length = strlen(path);
    size_t suffix_length = strlen(suffix);
    return length >= suffix_length && strcmp(path + length - suffix_length, suffix) == 0;
}
