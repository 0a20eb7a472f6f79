#include "cli/sources.h"

#include <stdint.h>
#include <string.h>

#include "cli/resources.h"
#include "emit/stamp.h"
#include "host/files.h"

static void add_file(Sources *sources, const char *name, Text *text) {
    OutputFile file = {.path = path_join(sources->arena, sources->folder, name), .size = text->length};
    file.bytes = text_finish(text, sources->arena);
    ARENA_PUSH(sources->arena, sources->files, sources->count, file);
}

void sources_add_emitted(Sources *sources, Emitted emitted) {
    for (size_t i = 0; i < emitted.count; i++)
        add_file(sources, emitted.files[i].name, &emitted.files[i].text);
}

RuntimeFiles read_runtime(const Arguments *arguments) {
    RuntimeFile *files = NULL;
    size_t count = 0;
    for (const char *const *path = runtime_files(arguments); path && *path; path++) {
        Text text = {0};
        int error = file_read(*path, SIZE_MAX, &text);
        RuntimeFile file = {path_name(*path), text_finish(&text, arguments->arena)};
        if (error) {
            diag_error(&(Diag){.file = *path, .stream = stderr}, NULL, "cannot read the file: %s",
                       strerror(error));
            return (RuntimeFiles){0};
        }
        ARENA_PUSH(arguments->arena, files, count, file);
    }
    return (RuntimeFiles){files, count};
}

// The mark lets a later rigc replace the copy. An exact copy that is there without one stays as it is.
static void add_runtime_file(Sources *sources, RuntimeFile original, const char *mark) {
    Text text = {0};
    text_format(&text, "%s%s", mark, original.text);
    add_file(sources, original.name, &text);
    OutputFile *file = &sources->files[sources->count - 1];
    OutputFile unmarked = {file->path, file->bytes + strlen(mark), file->size - strlen(mark)};
    if (file_holds(unmarked.path, unmarked.bytes, unmarked.size)) *file = unmarked;
}

bool sources_add_runtime(Sources *sources, const Arguments *arguments) {
    RuntimeFiles runtime = read_runtime(arguments);
    const char *mark = runtime_copy_start(runtime, sources->arena);
    for (size_t i = 0; i < runtime.count; i++)
        add_runtime_file(sources, runtime.at[i], mark);
    return runtime.count > 0;
}
