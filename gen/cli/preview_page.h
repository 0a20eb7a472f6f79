// Assembles the viewer's page: one HTML file that holds everything it needs.
#ifndef CLI_PREVIEW_PAGE_H
#define CLI_PREVIEW_PAGE_H

#include "mesh/model.h"
#include "support/text.h"

typedef struct {
    const Rig *rig;
    const Model *model;                   // NULL for the bones alone
    const char *viewer, *binding, *three; // folders; the binding is the web target's
    const char *wasm;                     // a file
} PageInputs;

// Reports a file that cannot be read, and then returns false.
bool page_assemble(const PageInputs *inputs, Arena *arena, Text *page);

#endif
