#include "cli/sources.h"

#include <stdint.h>
#include <string.h>

#include "cli/resources.h"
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

// The mark lets a later rigc replace the copy. An exact copy that is there without one stays as it is.
static bool add_runtime_file(Sources *sources, const char *path) {
    static const char mark[] = GENERATED_MARK " This is a copy of its runtime. */\n";
    Text text = {0};
    text_add(&text, mark);
    int error = file_read(path, SIZE_MAX, &text);
    if (error) {
        diag_error(&(Diag){.file = path, .stream = stderr}, NULL, "cannot read the file: %s",
                   strerror(error));
        text_free(&text);
        return false;
    }
    add_file(sources, path_name(path), &text);
    OutputFile *file = &sources->files[sources->count - 1];
    OutputFile unmarked = {file->path, file->bytes + strlen(mark), file->size - strlen(mark)};
    if (file_holds(unmarked.path, unmarked.bytes, unmarked.size)) *file = unmarked;
    return true;
}

bool sources_add_runtime(Sources *sources, const Arguments *arguments) {
    const char *const *paths = runtime_files(arguments, "");
    for (const char *const *path = paths; path && *path; path++)
        if ((text_ends_with(*path, ".c") || text_ends_with(*path, ".h")) && !add_runtime_file(sources, *path))
            return false;
    return paths != NULL;
}
