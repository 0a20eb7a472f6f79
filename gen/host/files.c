#include "host/files.h"

#include <dirent.h>
#include <errno.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "host/native.h"
#include "support/name_table.h"

enum { CHUNK_BYTES = 1 << 16 };

FileKind file_kind(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) return FILE_MISSING;
    if (S_ISREG(status.st_mode)) return status.st_size ? FILE_FILLED : FILE_EMPTY;
    return S_ISDIR(status.st_mode) ? FILE_FOLDER : FILE_STREAM;
}

int file_read_error(const char *path) {
    if (file_kind(path) == FILE_FOLDER) return EISDIR;
    return access(path, R_OK) == 0 ? 0 : errno;
}

static int read_stream(FILE *file, size_t limit, Text *contents) {
    struct stat status;
    if (fstat(fileno(file), &status) != 0) return errno;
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
    if (file_kind(path) == FILE_FOLDER) return EISDIR;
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
    FILE *file = file_kind(path) == FILE_FILLED ? fopen(path, "rb") : NULL;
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
        if (strcmp(name, ".") != 0 && strcmp(name, "..") != 0) ARENA_PUSH(arena, *names, *count, name);
    }
    closedir(listing);
    names_sort(*names, *count);
    return true;
}

int folder_make(const char *folder, Arena *arena) {
    if (access(folder, F_OK) == 0) return 0;
    const char *parent = path_folder(arena, folder);
    if (errno != ENOENT || strcmp(parent, folder) == 0) return errno;
    int error = folder_make(parent, arena);
    if (!error) error = native_make_folder(folder);
    return error == EEXIST ? 0 : error;
}
