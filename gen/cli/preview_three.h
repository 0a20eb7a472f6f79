// Finds the viewer's copy of three.js.
#ifndef CLI_PREVIEW_THREE_H
#define CLI_PREVIEW_THREE_H

#include "support/diag.h"

// The package's folder: beside the viewer if someone ran `npm ci` there, otherwise in the user's cache, which
// $NPM fills on first use. Where no cache can be written, `scratch` takes its place. NULL after a message.
const char *three_folder(const char *viewer, const char *scratch, Arena *arena);

#endif
