#include "cli/freshness.h"

#include <inttypes.h>
#include <string.h>

#include "host/files.h"
#include "map/document.h"

// The size and zlib's CRC-32, as the exporter writes them. A file that cannot be read counts as empty.
static const char *checksum(const char *path, Arena *arena) {
    uint32_t table[256];
    for (uint32_t i = 0; i < COUNT_OF(table); i++) {
        table[i] = i;
        for (int bit = 0; bit < 8; bit++)
            table[i] = table[i] >> 1 ^ (table[i] & 1 ? 0xEDB88320U : 0);
    }
    uint32_t crc = UINT32_MAX;
    uint64_t size = 0;
    FILE *file = file_kind(path) == FILE_FILLED ? fopen(path, "rb") : NULL;
    unsigned char chunk[1 << 16];
    for (size_t count = 0; file && (count = fread(chunk, 1, sizeof chunk, file)); size += count)
        for (size_t i = 0; i < count; i++)
            crc = crc >> 8 ^ table[(crc ^ chunk[i]) & 0xFF];
    if (file) fclose(file);
    return arena_format(arena, "%" PRIu64 "-%08" PRIx32, size, ~crc);
}

static const char *change_in(const char *path, const json_t *recorded, Text *paths, Arena *arena) {
    text_format(paths, "%s\n", path);
    if (json_is_string(recorded) && strcmp(json_string_value(recorded), checksum(path, arena)) == 0)
        return NULL;
    return arena_format(arena, "%s has %s since the map was exported", path,
                        file_kind(path) == FILE_MISSING ? "gone" : "changed");
}

static const char *first_change(json_t *record, const char *blend, Text *paths, Arena *arena) {
    const char *change = change_in(blend, json_object_get(record, "source"), paths, arena);
    json_t *libraries = json_object_get(record, "libraries");
    for (void *entry = json_object_iter(libraries); entry && !change;
         entry = json_object_iter_next(libraries, entry)) {
        const char *path = json_object_iter_key(entry);
        if (!path_is_absolute(path)) path = path_join(arena, path_folder(arena, blend), path);
        change = change_in(path, json_object_iter_value(entry), paths, arena);
    }
    return change;
}

const char *why_stale(const char *map, const char *blend, Text *paths, Arena *arena) {
    Diag silent = {.file = map};
    json_t *root = document_load(map, &silent);
    json_t *record = json_object_get(root, "export");
    const char *why = !root ? arena_format(arena, "%s", silent.first_error)
                      : !json_object_get(record, "source")
                          ? "it does not record which file it was exported from"
                          : first_change(record, blend, paths, arena);
    json_decref(root);
    return why;
}
