#include "expr/phrase.h"

void parser_complain(Parser *p, Token at, const char *message, const char *hint) {
    if (p->stopped) return;
    diag_error(p->diag, p->place, "%s", message);
    diag_excerpt(p->diag, p->text, at.start, at.length, hint);
    p->failed = true;
}

void parser_stop(Parser *p, Token at, const char *message) {
    parser_complain(p, at, message, NULL);
    p->stopped = true;
    p->token.kind = TOKEN_END;
}

void parser_check_depth(Parser *p, size_t depth) {
    if (depth <= EXPR_MAX_DEPTH || p->stopped) return;
    parser_stop(p, p->token,
                arena_format(p->arena, "the expression is nested too deeply; the limit is %d levels",
                             EXPR_MAX_DEPTH));
}

Phrase phrase_leaf(Parser *p, Expr expr, const char *start) {
    Expr *made = ARENA_NEW(p->arena, Expr, 1);
    *made = expr;
    made->id = p->node_count++;
    return (Phrase){.expr = made, .start = start};
}

Phrase phrase_number(Parser *p, double number, NumberType type, const char *start) {
    return phrase_leaf(p, (Expr){.kind = EXPR_NUMBER, .type = type, .number = number}, start);
}

const Expr *phrase_as_number(Parser *p, Phrase phrase) {
    static const Expr stand_in = {.type = NUMBER_EITHER};
    if (phrase.expr) return phrase.expr;
    parser_stop(
        p, (Token){.start = phrase.start, .length = 1},
        "a list can only be indexed, searched with \"in\", or given to a function such as max or sum");
    return &stand_in;
}

void phrase_require_int(Parser *p, Phrase phrase, const char *user, const char *hint) {
    if (phrase_as_number(p, phrase)->type != NUMBER_FLOAT || p->failed) return;
    parser_complain(p, (Token){.start = phrase.start, .length = 1},
                    arena_format(p->arena, "%s needs an int, and this is a float", user),
                    hint ? hint : "write int(...) around it");
}

void phrase_append(Parser *p, Phrase *list, Phrase item) {
    ARENA_PUSH(p->arena, list->items, list->item_count, phrase_as_number(p, item));
    if (item.depth > list->depth) list->depth = item.depth;
}

Phrase phrase_item(Phrase list, size_t index) {
    return (Phrase){.expr = list.items[index], .depth = list.depth, .start = list.start};
}

void phrase_append_items(Parser *p, Phrase *list, Phrase from) {
    for (size_t i = 0; i < from.item_count; i++)
        phrase_append(p, list, phrase_item(from, i));
}

NumberType phrase_mixed_type(Phrase list) {
    NumberType type = NUMBER_INT;
    for (size_t i = 0; i < list.item_count && type != NUMBER_FLOAT; i++)
        if (list.items[i]->type != NUMBER_INT) type = list.items[i]->type;
    return type;
}

NumberType phrase_chosen_type(Phrase list, size_t first) {
    for (size_t i = first + 1; i < list.item_count; i++)
        if (list.items[i]->type != list.items[first]->type) return NUMBER_EITHER;
    return first < list.item_count ? list.items[first]->type : NUMBER_EITHER;
}

Phrase phrase_apply(Parser *p, Expr expr, Phrase args) {
    expr.args = args.items;
    expr.arg_count = args.item_count;
    Phrase phrase = phrase_leaf(p, expr, args.start);
    phrase.depth = args.depth + 1;
    parser_check_depth(p, phrase.depth);
    return phrase;
}

static NumberType operation_type(ExprKind kind, Phrase args) {
    NumberType mixed = phrase_mixed_type(args);
    switch (kind) {
    case EXPR_NEGATE:
    case EXPR_ADD:
    case EXPR_SUBTRACT:
    case EXPR_MULTIPLY:
    case EXPR_FLOOR_DIVIDE:
    case EXPR_MODULO: return mixed;
    case EXPR_DIVIDE: return NUMBER_FLOAT;
    case EXPR_POWER:
        return mixed == NUMBER_FLOAT || args.items[1]->kind == EXPR_NUMBER ? mixed : NUMBER_EITHER;
    case EXPR_AND:
    case EXPR_OR: return phrase_chosen_type(args, 0);
    case EXPR_IF: return phrase_chosen_type(args, 1);
    default: return NUMBER_INT;
    }
}

Phrase phrase_operation(Parser *p, ExprKind kind, const Phrase *operands, size_t count) {
    Phrase args = {.start = operands[0].start};
    for (size_t i = 0; i < count; i++) {
        if (kind >= EXPR_BIT_AND && kind <= EXPR_SHIFT_RIGHT)
            phrase_require_int(p, operands[i], "a bit operator",
                               kind == EXPR_BIT_XOR ? "a power is written **" : NULL);
        phrase_append(p, &args, operands[i]);
    }
    return phrase_apply(p, (Expr){.kind = kind, .type = operation_type(kind, args)}, args);
}

Phrase phrase_binary(Parser *p, ExprKind kind, Phrase left, Phrase right) {
    return phrase_operation(p, kind, (Phrase[]){left, right}, 2);
}
