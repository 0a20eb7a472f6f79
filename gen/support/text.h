// A growing string.
#ifndef SUPPORT_TEXT_H
#define SUPPORT_TEXT_H

#include <stdbool.h>

#include "support/arena.h"

// A zeroed Text is empty and ready. `bytes` ends in a NUL once anything has been added.
typedef struct {
    char *bytes;
    size_t length, capacity;
} Text;

void text_add_bytes(Text *text, const char *bytes, size_t length);
void text_add(Text *text, const char *string);
void text_format(Text *text, const char *format, ...) PRINTF_LIKE(2, 3);
void text_free(Text *text);

// What follows `prefix` in `string`, or NULL if it does not start with that.
const char *text_after(const char *string, const char *prefix);

bool text_ends_with(const char *string, const char *suffix);

// Whether the first `length` bytes are the same but for the case of ASCII letters.
bool text_same_any_case(const char *a, const char *b, size_t length);

// Moves the string into `arena` and frees `text`.
char *text_finish(Text *text, Arena *arena);

#endif
