#include "support/output.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/files.h"
#include "support/interrupt.h"

typedef struct {
    const char *destination; // with links followed
    char *temporary;         // NULL if there is nothing to rename
} Staged;

// These return 0 or an errno value.

static int make_folders(const char *folder, Arena *arena) {
    if (access(folder, F_OK) == 0) return 0;
    if (errno != ENOENT) return errno;
    int error = make_folders(path_folder(arena, folder), arena);
    if (error) return error;
    return mkdir(folder, 0777) == 0 || errno == EEXIST ? 0 : errno;
}

static int write_and_close(int descriptor, const OutputFile *file) {
    if (descriptor < 0) return errno;
    int error = 0;
    for (size_t done = 0; done < file->size && !error;) {
        ssize_t count = write(descriptor, file->bytes + done, file->size - done);
        if (count < 0) error = errno;
        done += (size_t)count;
    }
    return close(descriptor) != 0 && !error ? errno : error;
}

static mode_t new_file_mode(void) {
    mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

static int stage(const OutputFile *file, Staged *staged, Arena *arena) {
    if (file_holds(file->path, file->bytes, file->size)) return 0;
    struct stat status;
    bool exists = stat(file->path, &status) == 0;
    if (!exists && errno != ENOENT) return errno;

    // a device or a pipe cannot be replaced, and a folder refuses to open
    if (exists && !S_ISREG(status.st_mode)) return write_and_close(open(file->path, O_WRONLY), file);

    const char *real = path_resolve(arena, file->path);
    staged->destination = real ? real : file->path;
    const char *folder = path_folder(arena, staged->destination);
    int error = make_folders(folder, arena);
    if (error) return error;
    char *temporary = arena_format(arena, "%s/.rigc-XXXXXX", folder);
    int descriptor = mkstemp(temporary);
    if (descriptor < 0) return errno;
    staged->temporary = temporary;
    fchmod(descriptor, exists ? status.st_mode & 0777 : new_file_mode());
    return write_and_close(descriptor, file);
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
        ok = succeeded(&files[i], stage(&files[i], &staged[i], &arena), messages) && !interrupt_is_pending();
    for (size_t i = 0; i < count; i++) {
        if (!staged[i].temporary) continue;
        ok = ok &&
             succeeded(&files[i], rename(staged[i].temporary, staged[i].destination) ? errno : 0, messages);
        if (!ok) unlink(staged[i].temporary);
    }
    arena_free(&arena);
    return ok;
}
