// Messages in the compiler style: `file: error: place: cause`. Each is one line: control characters in
// it, line breaks included, are shown as escapes, so that no name can pass for a message or steer a terminal.
#ifndef SUPPORT_DIAG_H
#define SUPPORT_DIAG_H

#include <stdbool.h>
#include <stdio.h>

#include "support/arena.h"

// Errors past this many are counted but not shown, and likewise warnings.
enum { DIAG_MAX_SHOWN = 1000 };

typedef struct {
    const char *file;
    FILE *stream; // NULL to count messages without showing them
    size_t error_count, warning_count;
    char first_error[256]; // its place and cause, cut to fit
    bool last_was_hidden;
} Diag;

// `place` is in the rigger's words, such as `bone "plunger", location[1]`. It may be NULL.
void diag_error(Diag *diag, const char *place, const char *format, ...) PRINTF_LIKE(3, 4);
void diag_warning(Diag *diag, const char *place, const char *format, ...) PRINTF_LIKE(3, 4);

// Adds an indented line to the last message.
void diag_note(Diag *diag, const char *format, ...) PRINTF_LIKE(2, 3);

// Adds the line of `source` that holds `spot`, with a caret under its `length` bytes. `hint` may be NULL.
void diag_excerpt(Diag *diag, const char *source, const char *spot, size_t length, const char *hint);

#endif
