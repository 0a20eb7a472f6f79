#include "host/output.h"

#include <errno.h>
#include <string.h>

#include "host/files.h"
#include "host/interrupt.h"
#include "host/native.h"

typedef struct {
    const char *destination; // with links followed
    const char *temporary;   // NULL if there is nothing to rename
} Staged;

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

    const char *real = path_resolve(arena, file->path);
    staged->destination = real ? real : file->path;
    const char *folder = path_folder(arena, staged->destination);
    int error = folder_make(folder, arena);
    if (error) return error;
    const char *temporary =
        path_join(arena, folder, arena_format(arena, ".rigc-%ld-%zu.tmp", native_process_id(), number));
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
