#include "host/output.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "host/files.h"
#include "host/interrupt.h"
#include "host/native.h"
#include "support/name_table.h"

typedef struct {
    const char *destination; // with links followed
    const char *temporary;   // NULL if there is nothing to rename
} Staged;

static const char *temporary_name(long process, size_t number, Arena *arena) {
    return arena_format(arena, ".rigc-%ld-%zu.tmp", process, number);
}

static bool is_left_by_a_killed_run(const char *name, Arena *arena) {
    const char *numbers = text_after(name, ".rigc-");
    char *end = NULL;
    long process = numbers ? strtol(numbers, &end, 10) : 0;
    return process > 0 && *end == '-' &&
           strcmp(name, temporary_name(process, strtoul(end + 1, NULL, 10), arena)) == 0 &&
           (process == native_process_id() || !native_process_exists(process));
}

static const char *destination_of(const OutputFile *file, Arena *arena) {
    const char *real = path_resolve(arena, file->path);
    return real ? real : file->path;
}

static void clear_up(const OutputFile *files, size_t count, Arena *arena) {
    NameTable folders = {0};
    for (size_t i = 0; i < count; i++) {
        const char *folder = path_folder(arena, destination_of(&files[i], arena));
        if (names_find(&folders, folder) >= 0) continue;
        names_add(&folders, arena, folder);
        const char **names = NULL;
        size_t name_count = 0;
        folder_list(folder, &names, &name_count, arena);
        for (size_t k = 0; k < name_count; k++)
            if (is_left_by_a_killed_run(names[k], arena)) remove(path_join(arena, folder, names[k]));
    }
}

// These return 0 or an errno value.

static int write_and_close(FILE *stream, const OutputFile *file) {
    if (!stream) return errno;
    int error = fwrite(file->bytes, 1, file->size, stream) == file->size ? 0 : errno;
    return fclose(stream) != 0 && !error ? errno : error;
}

static int stage(const OutputFile *file, size_t number, Staged *staged, Arena *arena) {
    if (file_holds(file->path, file->bytes, file->size)) return 0;
    FileKind kind = file_kind(file->path);
    if (kind == FILE_FOLDER) return EISDIR;
    if (kind == FILE_STREAM) return write_and_close(fopen(file->path, "wb"), file);

    staged->destination = destination_of(file, arena);
    const char *folder = path_folder(arena, staged->destination);
    int error = folder_make(folder, arena);
    if (error) return error;
    const char *temporary = path_join(arena, folder, temporary_name(native_process_id(), number, arena));
    FILE *stream = native_create(temporary, staged->destination);
    if (stream) staged->temporary = temporary;
    return write_and_close(stream, file);
}

static bool succeeded(const OutputFile *file, int error, FILE *messages) {
    Diag diag = {.file = file->path, .stream = messages};
    if (error) diag_error(&diag, NULL, "cannot write the file: %s", strerror(error));
    return !error;
}

bool output_write(const OutputFile *files, size_t count, FILE *messages) {
    interrupt_defer();
    Arena arena = {0};
    clear_up(files, count, &arena);
    Staged *staged = ARENA_NEW(&arena, Staged, count);
    bool ok = true;
    for (size_t i = 0; i < count && ok; i++)
        ok = succeeded(&files[i], stage(&files[i], i, &staged[i], &arena), messages) &&
             !interrupt_is_pending();
    for (size_t i = 0; i < count; i++) {
        if (!staged[i].temporary) continue;
        ok = ok && succeeded(&files[i], native_replace(staged[i].temporary, staged[i].destination), messages);
        if (!ok) remove(staged[i].temporary);
    }
    arena_free(&arena);
    return ok;
}
