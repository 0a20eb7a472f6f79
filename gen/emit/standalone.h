// Pastes the runtime into a rig's two files, so that they build alone.
#ifndef EMIT_STANDALONE_H
#define EMIT_STANDALONE_H

#include "support/text.h"

typedef struct {
    const char *name, *text; // rigc_def.h, and what it holds
} RuntimeFile;

typedef struct {
    const RuntimeFile *at;
    size_t count;
} RuntimeFiles;

// Puts each of the runtime's headers in the place of its first #include. Then adds to `source` the runtime's
// sources that define what it calls or what `header` declares. Their link names get `prefix`, so that any
// number of copies can be in one program.
void paste_runtime(Text *header, Text *source, const char *prefix, RuntimeFiles runtime);

#endif
