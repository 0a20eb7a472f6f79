// UTF-8, and showing untrusted text on a terminal.
#ifndef SUPPORT_UTF8_H
#define SUPPORT_UTF8_H

#include <stdbool.h>
#include <stdint.h>

#include "support/text.h"

static inline bool utf8_continues(char byte) {
    return ((unsigned char)byte & 0xC0) == 0x80;
}

// The number of characters in `length` bytes.
size_t utf8_count(const char *bytes, size_t length);

// The length of the character at `text`; 0 for a control character, a NUL or invalid UTF-8.
size_t utf8_printable_length(const char *text);

// A copy in which whatever is not printable is spelled \n, \t or \xNN.
const char *utf8_printable(Arena *arena, const char *text);

#endif
