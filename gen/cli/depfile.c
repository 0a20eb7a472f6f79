#include "cli/depfile.h"

#include <string.h>

#include "host/files.h"

enum { LARGEST_DEPFILE = 1 << 24 };

// Make looks for these two before it takes backslashes off, so they can only come out of a function.
#define EQUALS "$(strip =)"
#define SEMICOLON "$(strip \\;)"

// Make reads a(b) as a member of an archive and ~a as a home folder.
static bool make_can_spell(const char *path) {
    for (const char *at = strchr(path, '\\'); at; at = strchr(at + 1, '\\'))
        if (strchr(" #:*?[%|;\\", at[1])) return false;
    return !strpbrk(path, "\t\r\n") && path[0] != '~' && !(strchr(path, '(') && text_ends_with(path, ")"));
}

void depfile_add(Text *rule, const char *path, bool is_target, Diag *diag) {
    if (!make_can_spell(path)) diag_error(diag, NULL, "Make cannot spell the path \"%s\"; rename it", path);
    if (rule->length) text_add(rule, " ");
    for (; *path; path++) {
        if (strchr(" #:*?[", *path) || *path == (is_target ? '%' : '|')) text_add(rule, "\\");
        if (*path == '=' || *path == ';' || *path == '$')
            text_add(rule, *path == '=' ? EQUALS : *path == ';' ? SEMICOLON : "$$");
        else
            text_add_bytes(rule, path, 1);
    }
}

// The end of the path that starts at `at`, as depfile_add spells one.
static const char *skip_path(const char *at) {
    for (;;) {
        if (text_after(at, EQUALS))
            at += strlen(EQUALS);
        else if (text_after(at, SEMICOLON))
            at += strlen(SEMICOLON);
        else if (text_after(at, "$$") || (at[0] == '\\' && at[1] && at[1] != '\n'))
            at += 2;
        else if (strchr(" :\t\r\n#=;$", *at))
            return at;
        else
            at++;
    }
}

static bool is_rule(const char *at) {
    const char *end = skip_path(at);
    if (end - at < 2 || !text_after(end - 2, ".h") || *end != ' ') return false;
    while (*end == ' ') {
        end = skip_path(end + 1);
        if (!text_after(end - 2, ".h") && !text_after(end - 2, ".c")) return false;
    }
    if (*end++ != ':') return false;
    while (*end == ' ')
        end = skip_path(end + 1);
    return strcmp(end, "\n") == 0;
}

bool depfile_is_at(const char *path) {
    Text contents = {0};
    bool found = file_read(path, LARGEST_DEPFILE, &contents) == 0 && is_rule(contents.bytes);
    text_free(&contents);
    return found;
}
