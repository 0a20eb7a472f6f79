// Assembles the viewer's page: one HTML file that holds everything it needs.
#ifndef CLI_PREVIEW_PAGE_H
#define CLI_PREVIEW_PAGE_H

#include "map/rig.h"
#include "support/text.h"

typedef struct {
    const Rig *rig;
    const char *viewer, *three; // folders
    const char *wasm, *glb;     // files; there may be no glb
} PageInputs;

// Reports a file that cannot be read, and then returns false.
bool page_assemble(const PageInputs *inputs, Arena *arena, Text *page);

#endif
