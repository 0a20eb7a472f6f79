// Taking paths apart, and putting them together. Paths are UTF-8.
#ifndef HOST_PATHS_H
#define HOST_PATHS_H

#include "support/text.h"

// For "rigs/gate.json": "gate.json", "gate" and "rigs". The folder of a bare name is ".".
const char *path_name(const char *path);
const char *path_stem(Arena *arena, const char *path);
const char *path_folder(Arena *arena, const char *path);

const char *path_join(Arena *arena, const char *folder, const char *name);

// In any case, as "X.JSON" has ".json".
bool path_has_suffix(const char *path, const char *suffix);

bool path_is_absolute(const char *path);

// The path from the root, with its links kept.
const char *path_absolute(Arena *arena, const char *path);

// The absolute path without links, or NULL if there is no such file.
const char *path_resolve(Arena *arena, const char *path);
bool paths_are_one_file(Arena *arena, const char *a, const char *b);

#endif
