// Reading files, and taking paths apart.
#ifndef SUPPORT_FILES_H
#define SUPPORT_FILES_H

#include <stdbool.h>

#include "support/text.h"

// Appends a file, or a pipe, to `contents`, which then ends in a NUL. Returns 0 or an errno value, which
// is EFBIG for more than `limit` bytes.
int file_read(const char *path, size_t limit, Text *contents);

// Whether the file can be read and holds exactly these bytes.
bool file_holds(const char *path, const char *bytes, size_t size);

// Fills `head` with the start of a regular file and a NUL. Any other path gives an empty string.
void file_read_head(const char *path, char *head, size_t size);

// The names in a folder, in byte order, without those that start with a dot. False if it cannot be read.
bool folder_list(const char *folder, const char ***names, size_t *count, Arena *arena);

// The path from the root, with its links kept.
const char *path_absolute(Arena *arena, const char *path);

// The absolute path without links, or NULL if there is no such file.
const char *path_resolve(Arena *arena, const char *path);
bool paths_are_one_file(Arena *arena, const char *a, const char *b);

// For "rigs/gate.json": "gate.json", "gate" and "rigs". The folder of a bare name is ".".
const char *path_name(const char *path);
const char *path_stem(Arena *arena, const char *path);
const char *path_folder(Arena *arena, const char *path);

const char *path_join(Arena *arena, const char *folder, const char *name);
bool path_ends_with(const char *path, const char *suffix);

#endif
