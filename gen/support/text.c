#include "support/text.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void reserve(Text *text, size_t extra) {
    if (text->bytes && text->length + extra < text->capacity) return;
    text->capacity = (text->length + extra) * 3 / 2 + 256;
    text->bytes = resize_or_exit(text->bytes, text->capacity, 1);
}

void text_add_bytes(Text *text, const char *bytes, size_t length) {
    reserve(text, length);
    if (length) memcpy(text->bytes + text->length, bytes, length);
    text->length += length;
    text->bytes[text->length] = '\0';
}

void text_add(Text *text, const char *string) {
    text_add_bytes(text, string, strlen(string));
}

void text_format(Text *text, const char *format, ...) {
    for (size_t needed = 0;;) {
        reserve(text, needed);
        size_t room = text->capacity - text->length;
        va_list args;
        va_start(args, format);
        needed = (size_t)vsnprintf(text->bytes + text->length, room, format, args);
        va_end(args);
        if (needed < room) {
            text->length += needed;
            return;
        }
    }
}

void text_free(Text *text) {
    free(text->bytes);
    *text = (Text){0};
}

char *text_finish(Text *text, Arena *arena) {
    char *string = arena_copy(arena, text->bytes ? text->bytes : "", text->length);
    text_free(text);
    return string;
}

const char *text_after(const char *string, const char *prefix) {
    size_t length = strlen(prefix);
    return strncmp(string, prefix, length) == 0 ? string + length : NULL;
}

bool text_ends_with(const char *string, const char *suffix) {
    size_t length = strlen(string);
    size_t suffix_length = strlen(suffix);
    return length >= suffix_length && strcmp(string + length - suffix_length, suffix) == 0;
}

bool text_same_any_case(const char *a, const char *b, size_t length) {
    for (size_t i = 0; i < length && (a[i] || b[i]); i++)
        if (tolower((unsigned char)a[i]) != tolower((unsigned char)b[i])) return false;
    return true;
}
