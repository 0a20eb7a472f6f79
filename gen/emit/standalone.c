// This reads the runtime as clang-format lays it out: a function's head starts its line, and its body is
// indented.
#include "emit/standalone.h"

#include <stdbool.h>
#include <string.h>

#include "support/name_table.h"

typedef struct {
    RuntimeFiles runtime;
    const char *prefix;
    bool *is_pasted;     // for each file
    NameTable functions; // that the pasted headers declare
    NameTable used;      // the runtime's names that pasted or generated code has
    bool is_public;      // whatever is declared now, a program may call
    Arena arena;
} Paster;

typedef struct {
    const char *start;
    size_t length; // with its newline
} Line;

// False at the end of the text. Start with a line of no length.
static bool next_line(Line *line) {
    line->start += line->length;
    line->length = strcspn(line->start, "\n");
    line->length += line->start[line->length] == '\n';
    return line->length > 0;
}

static size_t identifier_length(const char *text) {
    return strspn(text, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_");
}

// The line's next name that starts as the runtime's do, or NULL. Takes it off the line.
static const char *next_name(Line *line, Arena *arena) {
    while (line->length > 0) {
        const char *start = line->start;
        size_t length = identifier_length(start);
        line->start += length ? length : 1;
        line->length -= length ? length : 1;
        if (text_after(start, "rig_")) return arena_copy(arena, start, length);
    }
    return NULL;
}

static void note_names(Paster *paster, NameTable *table, Line line) {
    for (const char *name; (name = next_name(&line, &paster->arena)) != NULL;)
        if (names_find(table, name) < 0) names_add(table, &paster->arena, name);
}

// The file that the line includes, or -1.
static int included_file(const Paster *paster, Line line) {
    const char *quoted = text_after(line.start, "#include \"");
    for (size_t i = 0; quoted && i < paster->runtime.count; i++) {
        const char *rest = text_after(quoted, paster->runtime.at[i].name);
        if (rest && *rest == '"') return (int)i;
    }
    return -1;
}

// False unless the line gives one of the runtime's functions its link name.
static bool add_renamed(Paster *paster, Text *out, Line line) {
    const char *name = text_after(line.start, "#define ");
    int length = name ? (int)identifier_length(name) : 0;
    if (!name || !text_after(name + length, " RIG_LINK_NAME(")) return false;
    text_format(out, "#define %.*s RIG_LINK_NAME(%.*s_in_%s)\n", length, name, length, name, paster->prefix);
    note_names(paster, &paster->functions, line);
    if (paster->is_public) note_names(paster, &paster->used, line);
    return true;
}

static void paste_file(Paster *paster, Text *out, size_t file);

static void add_lines(Paster *paster, Text *out, const char *text, bool is_runtime) {
    for (Line line = {text, 0}; next_line(&line);) {
        int file = included_file(paster, line);
        bool is_code = text_after(line.start, "    ") && (is_runtime || !paster->is_public);
        bool is_second_gap =
            *line.start == '\n' && out->length > 2 && text_ends_with(out->bytes + out->length - 2, "\n\n");
        if (is_code) note_names(paster, &paster->used, line);
        if (file >= 0)
            paste_file(paster, out, (size_t)file);
        else if (!is_second_gap && !(is_runtime && add_renamed(paster, out, line)))
            text_add_bytes(out, line.start, line.length);
    }
}

static void paste_file(Paster *paster, Text *out, size_t file) {
    if (paster->is_pasted[file]) return;
    paster->is_pasted[file] = true;
    const char *name = paster->runtime.at[file].name;
    text_format(out, "/* ---- The rigc runtime's %s ---- */\n", name);
    add_lines(paster, out, paster->runtime.at[file].text, true);
    text_format(out, "/* ---- End of %s ---- */\n\n", name);
}

static bool defines_a_used_function(Paster *paster, const char *text) {
    for (Line line = {text, 0}; next_line(&line);) {
        if (!identifier_length(line.start) || text_after(line.start, "static ")) continue;
        Line rest = line;
        for (const char *name; (name = next_name(&rest, &paster->arena)) != NULL;)
            if (names_find(&paster->functions, name) >= 0 && names_find(&paster->used, name) >= 0)
                return true;
    }
    return false;
}

// As a linker searches an archive. False once nothing more is needed.
static bool paste_sources(Paster *paster, Text *out) {
    size_t length = out->length;
    for (size_t i = 0; i < paster->runtime.count; i++) {
        const RuntimeFile *file = &paster->runtime.at[i];
        if (text_ends_with(file->name, ".c") && defines_a_used_function(paster, file->text))
            paste_file(paster, out, i);
    }
    return out->length > length;
}

static void paste_headers(Paster *paster, Text *text) {
    Text pasted = {0};
    add_lines(paster, &pasted, text->bytes, false);
    text_free(text);
    *text = pasted;
}

void paste_runtime(Text *header, Text *source, const char *prefix, RuntimeFiles runtime) {
    Paster paster = {.runtime = runtime, .prefix = prefix, .is_public = true};
    paster.is_pasted = ARENA_NEW(&paster.arena, bool, runtime.count);
    paste_headers(&paster, header);
    paster.is_public = false;
    paste_headers(&paster, source);
    text_add(source, "\n");
    while (paste_sources(&paster, source)) {
    }
    arena_free(&paster.arena);
}
