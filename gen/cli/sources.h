// The C files that one run writes to one folder.
#ifndef CLI_SOURCES_H
#define CLI_SOURCES_H

#include "cli/command.h"
#include "emit/emit.h"
#include "host/output.h"

// Set `arena` and `folder`, and zero the rest.
typedef struct {
    Arena *arena;
    const char *folder;
    OutputFile *files;
    size_t count;
} Sources;

// Takes the emitted files over, and frees them.
void sources_add_emitted(Sources *sources, Emitted emitted);

// Reports why it cannot, and then gives no files.
RuntimeFiles read_runtime(const Arguments *arguments);

// Adds a copy of the runtime. Reports why it cannot, and then returns false.
bool sources_add_runtime(Sources *sources, const Arguments *arguments);

#endif
