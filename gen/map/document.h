// A parsed JSON file. Jansson's tree takes several times the memory of its text, and test poses are nearly
// all of a large map, so they are left out of the tree and parsed one at a time.
#ifndef MAP_DOCUMENT_H
#define MAP_DOCUMENT_H

#include <jansson.h>

#include "map/encoding.h"

typedef struct {
    json_t *root; // its "test_poses" is an empty list when `poses` holds them
    Span text;
    Span poses; // what is still to be read between that list's brackets
    size_t poses_read;
    Text converted;
    Diag *diag;
} Document;

// Reports why the bytes, which must outlive the document, are not JSON. Close it whatever the result.
bool document_open(Document *document, const char *bytes, size_t size, Diag *diag);
void document_close(Document *document);

// The next test pose, for the caller to release. NULL after the last, or after reporting a syntax error.
json_t *document_next_pose(Document *document);

#endif
