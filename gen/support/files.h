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

// For "rigs/gate.json": "gate.json", "gate" and "rigs". The folder of a bare name is ".".
const char *path_name(const char *path);
const char *path_stem(Arena *arena, const char *path);
const char *path_folder(Arena *arena, const char *path);

const char *path_join(Arena *arena, const char *folder, const char *name);
bool path_ends_with(const char *path, const char *suffix);

#endif
