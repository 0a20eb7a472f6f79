#include "expr/calls.h"

#include <string.h>

// The arguments that may go by name, in the order in which they follow the plain ones.
static const struct {
    const char *name;
    double default_value;
    Function function;
    bool has_default;
} keywords[] = {{"ndigits", 0, FUNCTION_ROUND, false},
                {"start", 0, FUNCTION_SUM, false},
                {"start", 0, FUNCTION_PROD, false},
                {"rel_tol", 1e-9, FUNCTION_ISCLOSE, true},
                {"abs_tol", 0, FUNCTION_ISCLOSE, true}};

static bool is_spelled(Token token, const char *name) {
    return token.length == strlen(name) && memcmp(token.start, name, token.length) == 0;
}

static bool refuse_call(Parser *p, const Call *call, const char *rule) {
    parser_complain(p, call->name, arena_format(p->arena, "%s takes %s", call->builtin->name, rule), NULL);
    return false;
}

static bool check_count(Parser *p, const Call *call, size_t count) {
    int fewest = call->builtin->fewest_args, most = call->builtin->most_args;
    if (call->builtin->function == FUNCTION_CLAMP && count == 2)
        return refuse_call(p, call, "1 or 3 arguments, not 2; for one bound, use min or max");
    if (count >= (size_t)fewest && (most < 0 || count <= (size_t)most)) return true;
    const char *wanted = most < 0         ? arena_format(p->arena, "at least %d", fewest)
                         : most == fewest ? arena_format(p->arena, "%d", most)
                                          : arena_format(p->arena, "%d to %d", fewest, most);
    return refuse_call(p, call,
                       arena_format(p->arena, "%s argument%s, not %zu", wanted, most > 1 ? "s" : "", count));
}

// How many of the plain arguments, from the first, are lists.
static size_t list_count(const Call *call, size_t plain_count) {
    switch (call->builtin->takes) {
    case TAKES_LIST: return 1;
    case TAKES_TWO_LISTS: return 2;
    case TAKES_NUMBERS_OR_LIST: return plain_count == 1 && !call->args[0].value.expr;
    default: return 0;
    }
}

static bool add_plain_arguments(Parser *p, const Call *call, size_t count, Phrase *args) {
    if (!check_count(p, call, count)) return false;
    size_t lists = list_count(call, count);
    for (size_t i = 0; i < count; i++) {
        Phrase value = call->args[i].value;
        if (i < lists && value.expr)
            return refuse_call(p, call, lists == 1 ? "a list, such as [a, b]" : "two lists, such as [a, b]");
        if (i < lists && value.item_count != call->args[0].value.item_count)
            return refuse_call(p, call, "two lists of one length");
        if (call->builtin->takes == TAKES_INTS) phrase_require_int(p, value, call->builtin->name, NULL);
        (i < lists ? phrase_append_items : phrase_append)(p, args, value);
    }
    if (call->builtin->takes != TAKES_NUMBERS_OR_LIST) return true;
    if (!lists && count == 1) p->lone_extreme = call->name;
    return check_count(p, call, args->item_count);
}

static bool add_named_arguments(Parser *p, const Call *call, size_t plain_count, Phrase *args) {
    size_t used = plain_count;
    for (size_t k = 0; k < COUNT_OF(keywords); k++) {
        if (keywords[k].function != call->builtin->function) continue;
        if (!keywords[k].has_default && plain_count > 1) continue;
        size_t at = plain_count;
        while (at < call->arg_count && !is_spelled(call->args[at].keyword, keywords[k].name))
            at++;
        used += at < call->arg_count;
        if (at < call->arg_count)
            phrase_append(p, args, call->args[at].value);
        else if (keywords[k].has_default)
            phrase_append(p, args, phrase_number(p, keywords[k].default_value, NUMBER_FLOAT, args->start));
    }
    return used == call->arg_count || refuse_call(p, call, "no such named argument here");
}

static NumberType result_type(const Builtin *builtin, Phrase args) {
    if (builtin->function == FUNCTION_ROUND && args.item_count == 2) return args.items[0]->type;
    if (builtin->function == FUNCTION_CLAMP && args.item_count == 1) return NUMBER_EITHER;
    switch (builtin->gives) {
    case GIVES_INT: return NUMBER_INT;
    case GIVES_MIX: return phrase_mixed_type(args);
    case GIVES_CHOICE: return phrase_chosen_type(args, 0);
    default: return NUMBER_FLOAT;
    }
}

static Phrase pair_of_calls(Parser *p, Function function, Phrase args) {
    Phrase pair = {.start = args.start};
    for (int half = 0; half < 2; half++) {
        Phrase own = {.start = args.start};
        phrase_append_items(p, &own, args);
        phrase_append(p, &own, phrase_number(p, half, NUMBER_INT, args.start));
        NumberType type = function == FUNCTION_FREXP && half ? NUMBER_INT : NUMBER_FLOAT;
        phrase_append(p, &pair,
                      phrase_apply(p, (Expr){.kind = EXPR_CALL, .type = type, .function = function}, own));
    }
    return pair;
}

Phrase phrase_call(Parser *p, const Call *call) {
    const Builtin *builtin = call->builtin;
    size_t plain_count = 0;
    while (plain_count < call->arg_count && !call->args[plain_count].keyword.length)
        plain_count++;
    Phrase args = {.start = call->name.start};
    if (!add_plain_arguments(p, call, plain_count, &args) ||
        !add_named_arguments(p, call, plain_count, &args))
        return phrase_number(p, 0, NUMBER_EITHER, args.start);

    bool has_count =
        args.item_count == 2 && (builtin->function == FUNCTION_ROUND || builtin->function == FUNCTION_LDEXP);
    if (has_count) phrase_require_int(p, call->args[1].value, builtin->name, NULL);
    p->needs_python |= !builtin->simple || has_count;
    if (builtin->gives == GIVES_PAIR) return pair_of_calls(p, builtin->function, args);
    Expr expr = {.kind = EXPR_CALL, .type = result_type(builtin, args), .function = builtin->function};
    return phrase_apply(p, expr, args);
}
