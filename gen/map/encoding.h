// From a file's bytes to UTF-8 text.
#ifndef MAP_ENCODING_H
#define MAP_ENCODING_H

#include "support/diag.h"
#include "support/text.h"

typedef struct {
    const char *start, *end;
} Span;

// Drops a byte order mark from `text`, and converts UTF-16 and UTF-32 into `storage`. Reports bytes that
// are some other kind of file, and then returns false.
bool decode_text(Span *text, Text *storage, Diag *diag);

#endif
