#include "host/paths.h"

#include <string.h>

#include "host/native.h"

const char *path_name(const char *path) {
    const char *name = path + strlen(path);
    while (name > path && !native_is_separator(name[-1]))
        name--;
    return name;
}

const char *path_stem(Arena *arena, const char *path) {
    const char *name = path_name(path);
    const char *dot = strrchr(name, '.');
    return arena_copy(arena, name, dot && dot != name ? (size_t)(dot - name) : strlen(name));
}

const char *path_folder(Arena *arena, const char *path) {
    size_t length = (size_t)(path_name(path) - path);
    if (!length) return ".";
    return arena_copy(arena, path, length > native_root_length(path) ? length - 1 : length);
}

const char *path_join(Arena *arena, const char *folder, const char *name) {
    if (strcmp(folder, ".") == 0) return arena_copy(arena, name, strlen(name));
    return arena_format(arena, "%s%s%s", folder, *path_name(folder) ? "/" : "", name);
}

bool path_has_suffix(const char *path, const char *suffix) {
    size_t length = strlen(path), suffix_length = strlen(suffix);
    return length >= suffix_length &&
           text_same_any_case(path + length - suffix_length, suffix, suffix_length);
}

bool path_is_absolute(const char *path) {
    return native_root_length(path) > 0;
}

const char *path_absolute(Arena *arena, const char *path) {
    const char *here = path_is_absolute(path) ? NULL : path_resolve(arena, ".");
    return here ? path_join(arena, here, path) : path;
}

bool paths_are_one_file(Arena *arena, const char *a, const char *b) {
    const char *real_a = path_resolve(arena, a), *real_b = path_resolve(arena, b);
    return real_a && real_b && strcmp(real_a, real_b) == 0;
}
