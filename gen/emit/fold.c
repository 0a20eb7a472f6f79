#include "emit/fold.h"

#include <stdbool.h>
#include <string.h>

// What the C before some byte has left open.
typedef struct {
    char quote;
    bool in_comment;
    int depth; // of brackets
} Context;

// Steps over one byte, or over two that belong together.
static inline const char *step(Context *context, const char *at) {
    if (context->quote) {
        if (*at == context->quote) context->quote = 0;
        return at + (*at == '\\' ? 2 : 1);
    }
    if (context->in_comment ? at[0] == '*' && at[1] == '/' : at[0] == '/' && at[1] == '*') {
        context->in_comment = !context->in_comment;
        return at + 2;
    }
    if (context->in_comment) return at + 1;
    if (*at == '"' || *at == '\'') context->quote = *at;
    context->depth += (*at == '(' || *at == '{') - (*at == ')' || *at == '}');
    return at + 1;
}

enum { NO_BREAK = -1, COST_OF_DEPTH = 45, COST_IN_A_WORD = 240 };

// What it costs to break before `at`, counted in columns left empty.
static int break_cost(Context context, const char *at, bool is_comment_line) {
    if (context.quote) return NO_BREAK;
    if (context.in_comment) {
        int cost = is_comment_line ? 0 : 2 * COST_IN_A_WORD;
        if (*at == ' ') return strncmp(at, " */", 3) == 0 ? NO_BREAK : cost;
        if (!is_comment_line || at[-1] == ' ' || (*at & 0xC0) == 0x80) return NO_BREAK;
        return strchr(",)*/+-", at[-1]) ? COST_OF_DEPTH : COST_IN_A_WORD;
    }
    if (*at != ' ' && at[-1] != ',') return NO_BREAK;
    int cost = COST_OF_DEPTH * context.depth;
    if (at[-1] == ',' || (strchr("+-&|", at[1]) && at[2] && strchr(" &|", at[2]))) return cost;
    if (at[-1] == '=' && at[-2] == ' ') return cost + COST_OF_DEPTH;
    return cost + (strchr("*/<", at[1]) && at[2] == ' ' ? COST_OF_DEPTH : COST_IN_A_WORD);
}

typedef struct {
    const char *at; // NULL if there is none
    Context context;
} Break;

// The cheapest that leaves at most `room` bytes of the line, or else the first after those.
static Break find_break(Context context, const char *line, const char *end, long room, bool is_comment_line) {
    Break best = {0};
    long least = 0;
    const char *at = line + strspn(line, " ");
    for (at = step(&context, at); at < end && (!best.at || at - line <= room); at = step(&context, at)) {
        long cost = break_cost(context, at, is_comment_line);
        if (cost == NO_BREAK) continue;
        cost += room - (long)(at - line);
        if (!best.at || cost < least) {
            best = (Break){at, context};
            least = cost;
        }
    }
    return best;
}

static void fold_line(Text *out, Context context, const char *line, const char *end) {
    int indent = (int)strspn(line, " ");
    bool is_directive = line[indent] == '#', is_comment_line = strncmp(line + indent, "/*", 2) == 0;
    if (context.in_comment) {
        is_comment_line = true;
        indent -= indent > 0; // to where the comment opened
    }
    for (long room = LINE_WIDTH; end - line > room;) {
        Break found = find_break(context, line, end, is_directive ? room - 2 : room, is_comment_line);
        if (!found.at) break;
        const char *cut = found.at;
        while (cut[-1] == ' ')
            cut--;
        text_add_bytes(out, line, (size_t)(cut - line));
        context = found.context;
        const char *lead = context.in_comment ? " * " : "    ";
        text_format(out, "%s\n%*s%s", is_directive ? " \\" : "", indent, "", lead);
        room = LINE_WIDTH - indent - (long)strlen(lead);
        line = found.at + strspn(found.at, " ");
    }
    text_add_bytes(out, line, (size_t)(end - line));
}

void fold_lines(Text *source) {
    Text folded = {0};
    Context context = {0};
    for (const char *line = source->bytes; *line;) {
        const char *end = line + strcspn(line, "\n");
        fold_line(&folded, context, line, end);
        while (line < end)
            line = step(&context, line);
        if (*line) text_add_bytes(&folded, line++, 1);
    }
    text_free(source);
    *source = folded;
}
