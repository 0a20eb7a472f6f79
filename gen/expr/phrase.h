// The parser's state, and the builders of its tree, which check Python's types as they go.
#ifndef EXPR_PHRASE_H
#define EXPR_PHRASE_H

#include "expr/expr.h"
#include "expr/lexer.h"

// A parsed phrase: a number-valued tree, or a list or tuple, which only indexing and a few functions take.
typedef struct {
    const Expr *expr; // NULL for a list
    const Expr **items;
    size_t item_count;
    size_t depth;
    const char *start;
} Phrase;

typedef struct {
    const char *text;
    ExprVariables variables;
    Arena *arena;
    Diag *diag;
    const char *place;

    Token token;
    size_t node_count, nesting;
    Token lone_extreme; // a min(x) or max(x), which only the simple evaluator accepts
    bool needs_python, failed, stopped;
} Parser;

// After a complaint the parse goes on. A stop ends the input, so that every rule returns at once.
void parser_complain(Parser *p, Token at, const char *message, const char *hint);
void parser_stop(Parser *p, Token at, const char *message);
void parser_check_depth(Parser *p, size_t depth);

Phrase phrase_leaf(Parser *p, Expr expr, const char *start);
Phrase phrase_number(Parser *p, double number, NumberType type, const char *start);

// The node `expr`, with the items of `args` for its arguments.
Phrase phrase_apply(Parser *p, Expr expr, Phrase args);
Phrase phrase_operation(Parser *p, ExprKind kind, const Phrase *operands, size_t count);
Phrase phrase_binary(Parser *p, ExprKind kind, Phrase left, Phrase right);

void phrase_append(Parser *p, Phrase *list, Phrase item);
void phrase_append_items(Parser *p, Phrase *list, Phrase from);
Phrase phrase_item(Phrase list, size_t index);

// Stops at a list.
const Expr *phrase_as_number(Parser *p, Phrase phrase);

// Complains of a float. `user` is what takes the phrase, such as "an index".
void phrase_require_int(Parser *p, Phrase phrase, const char *user, const char *hint);

// The type of arithmetic on the items of a list, and of a choice among those from `first` on.
NumberType phrase_mixed_type(Phrase list);
NumberType phrase_chosen_type(Phrase list, size_t first);

#endif
