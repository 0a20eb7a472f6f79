// A file's bytes to a JSON tree.
#ifndef MAP_DOCUMENT_H
#define MAP_DOCUMENT_H

#include <jansson.h>

#include "support/diag.h"
#include "support/text.h"

// Both give a tree for the caller to release, or report why there is none. The first frees `bytes`.
json_t *document_parse(Text *bytes, Diag *diag);
json_t *document_load(const char *path, Diag *diag);

#endif
