#include "support/diag.h"

#include <string.h>

#include "support/utf8.h"

enum { EXCERPT_REACH = 100 }; // bytes shown on each side of the spot

static void keep_first_error(Diag *diag, const char *message) {
    size_t length = strnlen(message, sizeof diag->first_error - 1);
    while (utf8_continues(message[length]))
        length--;
    memcpy(diag->first_error, message, length);
    diag->first_error[length] = '\0';
}

PRINTF_LIKE(4, 0)
static void report(Diag *diag, bool is_error, const char *place, const char *format, va_list args) {
    const char *severity = is_error ? "error" : "warning";
    size_t number = is_error ? ++diag->error_count : ++diag->warning_count;
    diag->last_was_hidden = number > DIAG_MAX_SHOWN;
    if (number > DIAG_MAX_SHOWN + 1) return;

    Arena arena = {0};
    const char *message = arena_vformat(&arena, format, args);
    if (place) message = arena_format(&arena, "%s: %s", place, message);
    if (diag->last_was_hidden) message = arena_format(&arena, "further %ss are not shown", severity);
    message = utf8_printable(&arena, message);
    if (diag->stream)
        fprintf(diag->stream, "%s: %s: %s\n", utf8_printable(&arena, diag->file), severity, message);
    if (is_error && number == 1) keep_first_error(diag, message);
    arena_free(&arena);
}

void diag_error(Diag *diag, const char *place, const char *format, ...) {
    va_list args;
    va_start(args, format);
    report(diag, true, place, format, args);
    va_end(args);
}

void diag_warning(Diag *diag, const char *place, const char *format, ...) {
    va_list args;
    va_start(args, format);
    report(diag, false, place, format, args);
    va_end(args);
}

void diag_note(Diag *diag, const char *format, ...) {
    if (diag->last_was_hidden || !diag->stream) return;
    Arena arena = {0};
    va_list args;
    va_start(args, format);
    fprintf(diag->stream, "    %s\n", utf8_printable(&arena, arena_vformat(&arena, format, args)));
    va_end(args);
    arena_free(&arena);
}

static bool ends_line(char c) {
    return c == '\0' || c == '\n' || c == '\r';
}

// Adds the text with a space for each unprintable byte, and returns the number of characters added.
static size_t add_visible(Text *line, const char *from, const char *to) {
    size_t count = 0;
    for (; from < to; count++) {
        size_t length = utf8_printable_length(from);
        text_add_bytes(line, length ? from : " ", length ? length : 1);
        from += length ? length : 1;
    }
    return count;
}

void diag_excerpt(Diag *diag, const char *source, const char *spot, size_t length, const char *hint) {
    const char *start = spot;
    const char *end = spot;
    while (start > source && !ends_line(start[-1]) && spot - start < EXCERPT_REACH)
        start--;
    while (!ends_line(*end) && end - spot < EXCERPT_REACH)
        end++;

    Text line = {0};
    text_add(&line, start > source && !ends_line(start[-1]) ? "..." : "");
    size_t column = line.length;
    column += add_visible(&line, start, spot);
    add_visible(&line, spot, end);
    diag_note(diag, "%s%s", line.bytes, ends_line(*end) ? "" : "...");

    size_t shown = (size_t)(end - spot);
    size_t width = utf8_count(spot, length < shown ? length : shown);
    line.length = 0;
    text_format(&line, "%*s^", (int)column, "");
    for (size_t i = 1; i < width; i++)
        text_add(&line, "~");
    diag_note(diag, "%s%s%s", line.bytes, hint ? " " : "", hint ? hint : "");
    text_free(&line);
}
