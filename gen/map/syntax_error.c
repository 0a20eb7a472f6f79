#include "map/syntax_error.h"

#include <ctype.h>
#include <string.h>

#include "support/utf8.h"

enum { CONTEXT_BYTES = 200 };

typedef struct {
    const char *start, *end;
} Span;

static const struct {
    const char *signature, *message;
} other_files[] = {
    {"BLENDER", "this is a .blend file, not a rig map; make a map of it with `rigc export`"},
    {"version https://git-lfs", "this is a Git LFS pointer, not the file itself; run `git lfs pull`"},
    {"glTF", "this is a glTF file, not a rig map; make a map from the .blend with `rigc export`"},
    {"<!", "this is HTML, not a rig map; if it was downloaded, fetch the raw file"},
};

static bool is_json_space(char c) {
    return c == ' ' || c == '\n' || c == '\r' || c == '\t';
}

static const char *last_mark_before(Span text, const char *at) {
    while (at > text.start && is_json_space(at[-1]))
        at--;
    return at > text.start ? at - 1 : at;
}

static bool word_at(Span text, const char *at, const char *word) {
    size_t length = strlen(word);
    return (size_t)(text.end - at) >= length && text_same_any_case(at, word, length);
}

// Jansson stops just after the token that it refuses.
static const char *token_start(Span text, const char *stop) {
    if (stop == text.start) return stop;
    const char *at = stop - 1;
    while (at > text.start &&
           (utf8_continues(*at) || (isalnum((unsigned char)*at) && isalnum((unsigned char)at[-1]))))
        at--;
    if (*at != '"') return at;
    const char *quote = at;
    while (quote > text.start && quote[-1] != '\n')
        if (*--quote == '"' && (quote == text.start || quote[-1] != '\\')) return quote;
    return at;
}

// The habits of other languages and of editors that JSON does not allow. May move `spot` onto the cause.
static const char *known_habit(Span text, const char **spot) {
    const char *at = *spot;
    if (word_at(text, at, "//") || word_at(text, at, "/*") || word_at(text, at, "#"))
        return "comments are not allowed in JSON; put a note under the key \"comment\"";
    if ((word_at(text, at, "]") || word_at(text, at, "}")) && *last_mark_before(text, at) == ',') {
        *spot = last_mark_before(text, at);
        return "a trailing comma is not allowed in JSON";
    }
    const char *magnitude = word_at(text, at, "-") ? at + 1 : at;
    if (word_at(text, magnitude, "nan")) return "NaN is not allowed in JSON; every number must be finite";
    if (word_at(text, magnitude, "inf"))
        return "Infinity is not allowed in JSON; every number must be finite";
    if (word_at(text, at, "'") || word_at(text, at, "\xE2\x80\x9C"))
        return "JSON strings take straight double quotes";
    if (word_at(text, at, "<<<<<<<")) return "the file holds an unresolved merge conflict";
    return NULL;
}

static const char *cause(Span text, const char **spot, const json_error_t *error, Arena *arena) {
    const char *stop = *spot;
    *spot = token_start(text, stop);
    const char *token = arena_copy(arena, *spot, (size_t)(stop - *spot));
    switch (json_error_code(error)) {
    case json_error_duplicate_key: return arena_format(arena, "duplicate key %s", token);
    case json_error_stack_overflow:
        return "lists and objects are nested too deeply; the limit is 2048 levels";
    case json_error_numeric_overflow: return "this number is too large";
    case json_error_null_character:
    case json_error_null_byte_in_key: return "a string cannot hold \\u0000";
    case json_error_invalid_utf8:
        *spot = stop;
        return "the text is not valid UTF-8; save the file with that encoding";
    case json_error_premature_end_of_input: return "the file ends too early; was it cut short?";
    default: break;
    }
    const char *habit = known_habit(text, spot);
    return habit ? habit
                 : arena_format(arena, "invalid JSON: %s", error->text[0] ? error->text : "out of memory");
}

static const char *line_and_column(Span text, const char *spot, Arena *arena) {
    size_t line = 1;
    const char *line_start = text.start;
    for (const char *at = text.start; at < spot; at++) {
        if (*at != '\n') continue;
        line++;
        line_start = at + 1;
    }
    size_t column = utf8_count(line_start, (size_t)(spot - line_start)) + 1;
    return arena_format(arena, "line %zu, column %zu", line, column);
}

// What is wrong with the file as a whole, or NULL.
static const char *why_no_json(const Text *bytes) {
    if (strspn(bytes->bytes, " \t\r\n") == bytes->length) return "the file is empty";
    for (size_t i = 0; i < COUNT_OF(other_files); i++)
        if (text_after(bytes->bytes, other_files[i].signature)) return other_files[i].message;
    if (strlen(bytes->bytes) == bytes->length) return NULL;
    return "the file has a NUL byte, so it is damaged or is not text; if this is a compressed .blend, make a "
           "map "
           "of it with `rigc export`, and if it is UTF-16, save it with a byte order mark or as UTF-8";
}

void report_syntax_error(const Text *bytes, const json_error_t *error, Diag *diag) {
    const char *whole = why_no_json(bytes);
    if (whole) {
        diag_error(diag, NULL, "%s", whole);
        return;
    }
    Span text = {bytes->bytes, bytes->bytes + bytes->length};
    Arena arena = {0};
    const char *spot = text.start + error->position;
    const char *message = cause(text, &spot, error, &arena);
    diag_error(diag, line_and_column(text, spot, &arena), "%s", message);

    size_t before = spot - text.start < CONTEXT_BYTES ? (size_t)(spot - text.start) : CONTEXT_BYTES;
    size_t after = text.end - spot < CONTEXT_BYTES ? (size_t)(text.end - spot) : CONTEXT_BYTES;
    const char *context = arena_copy(&arena, spot - before, before + after);
    diag_excerpt(diag, context, context + before, 1, NULL);
    arena_free(&arena);
}
