// Messages in the compiler style: `file: error: place: cause`.
#ifndef SUPPORT_DIAG_H
#define SUPPORT_DIAG_H

#include <stdio.h>

#include "support/arena.h"

typedef struct {
    const char *file;
    FILE *stream;
    size_t error_count;
} Diag;

// `place` is in the rigger's words, such as `bone "plunger", location[1]`. It may be NULL.
void diag_error(Diag *diag, const char *place, const char *format, ...) PRINTF_LIKE(3, 4);
void diag_warning(Diag *diag, const char *place, const char *format, ...) PRINTF_LIKE(3, 4);

#endif
