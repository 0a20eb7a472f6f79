// Recursive descent over Python's grammar. A syntax error ends the input, so that every rule returns
// at once; unknown names and wrong argument counts let the parse go on.
#include <string.h>

#include "expr/calls.h"

static void stop_expecting(Parser *p, const char *what) {
    if (p->stopped) return;
    Token at = p->token;
    if (at.kind == TOKEN_ASSIGN) parser_stop(p, at, "syntax error: a comparison is written ==");
    const char *found = at.kind == TOKEN_END ? "the end of the expression"
                                             : arena_format(p->arena, "\"%.*s\"", (int)at.length, at.start);
    parser_stop(p, at, arena_format(p->arena, "syntax error: expected %s, found %s", what, found));
}

static Token token_after(Token token) {
    return expr_next_token(token.start + token.length);
}

static void advance(Parser *p) {
    if (p->stopped) return;
    p->token = token_after(p->token);
    p->needs_python |= p->token.python_only;
    if (p->token.start + p->token.length - p->text > EXPR_MAX_BYTES)
        parser_stop(
            p, p->token,
            arena_format(p->arena, "the expression is too long; the limit is %d bytes", EXPR_MAX_BYTES));
    else if (p->token.kind == TOKEN_INVALID)
        parser_stop(p, p->token, arena_format(p->arena, "syntax error: %s", p->token.problem));
}

static bool accept(Parser *p, TokenKind kind) {
    if (p->token.kind != kind) return false;
    advance(p);
    return true;
}

static void expect(Parser *p, TokenKind kind, const char *what) {
    if (!accept(p, kind)) stop_expecting(p, what);
}

// Every recursion of the grammar passes through here.
static Phrase nested(Parser *p, Phrase (*rule)(Parser *)) {
    parser_check_depth(p, ++p->nesting);
    Phrase phrase = rule(p);
    p->nesting--;
    return phrase;
}

static Phrase parse_expression(Parser *p);
static Phrase parse_unary(Parser *p);

// Steps over a comma, and tells whether another item follows it.
static bool has_next_item(Parser *p, TokenKind closer) {
    if (!accept(p, TOKEN_COMMA)) return false;
    p->needs_python |= p->token.kind == closer;
    return p->token.kind != closer;
}

// group = "(" expression ")" | "(" items? ")" | "[" items? "]"
// items = expression ("," expression)* ","?
static Phrase parse_group(Parser *p, TokenKind closer) {
    Phrase list = {.start = p->token.start};
    advance(p);
    if (accept(p, closer)) return list;
    Phrase first = nested(p, parse_expression);
    if (closer == TOKEN_CLOSE_PAREN && accept(p, closer)) return first;
    p->needs_python = true;
    phrase_append(p, &list, first);
    while (has_next_item(p, closer))
        phrase_append(p, &list, nested(p, parse_expression));
    expect(p, closer, closer == TOKEN_CLOSE_PAREN ? "\")\"" : "\"]\"");
    return list;
}

// argument = (name "=")? expression
static Argument parse_argument(Parser *p) {
    Argument argument = {0};
    if (p->token.kind == TOKEN_NAME && token_after(p->token).kind == TOKEN_ASSIGN) {
        argument.keyword = p->token;
        advance(p);
        advance(p);
    }
    argument.value = nested(p, parse_expression);
    return argument;
}

// call = name "(" (argument ("," argument)* ","?)? ")"      `builtin` is NULL after an unknown name
static Phrase parse_call(Parser *p, Token name, const Builtin *builtin) {
    Call call = {.name = name, .builtin = builtin};
    for (bool more = p->token.kind != TOKEN_CLOSE_PAREN; more; more = has_next_item(p, TOKEN_CLOSE_PAREN)) {
        Argument argument = parse_argument(p);
        ARENA_PUSH(p->arena, call.args, call.arg_count, argument);
    }
    expect(p, TOKEN_CLOSE_PAREN, "\")\"");
    return builtin ? phrase_call(p, &call) : phrase_number(p, 0, NUMBER_EITHER, name.start);
}

static void complain_of_name(Parser *p, Token at, const char *name) {
    const char *nearest = builtin_nearest(name, p->variables.names, p->variables.count);
    parser_complain(p, at, arena_format(p->arena, "unknown name \"%s\"", name),
                    nearest ? arena_format(p->arena, "did you mean \"%s\"?", nearest) : NULL);
}

// name = variable | constant | call      a variable hides a built-in of its name
static Phrase parse_name(Parser *p) {
    Token at = p->token;
    const char *name = arena_copy(p->arena, at.start, at.length);
    size_t variable = 0;
    while (variable < p->variables.count && strcmp(p->variables.names[variable], name) != 0)
        variable++;
    bool is_variable = variable < p->variables.count;
    const Builtin *builtin = is_variable ? NULL : builtin_find(name);
    bool is_function = builtin && builtin->is_function;
    if (!is_variable && !builtin) complain_of_name(p, at, name);
    advance(p);

    if (accept(p, TOKEN_OPEN_PAREN)) {
        const char *what = is_variable ? "variable" : "constant";
        if (is_variable || (builtin && !is_function))
            parser_complain(p, at, arena_format(p->arena, "\"%s\" is a %s, not a function", name, what),
                            NULL);
        return parse_call(p, at, is_function ? builtin : NULL);
    }
    if (is_variable) {
        NumberType type = p->variables.types ? p->variables.types[variable] : NUMBER_FLOAT;
        return phrase_leaf(p, (Expr){.kind = EXPR_VARIABLE, .type = type, .variable = variable}, at.start);
    }
    if (is_function)
        parser_complain(p, at, arena_format(p->arena, "the function %s needs arguments in parentheses", name),
                        NULL);
    if (!builtin) return phrase_number(p, 0, NUMBER_EITHER, at.start);
    p->needs_python |= !builtin->simple;
    return phrase_number(p, builtin->value, builtin->gives == GIVES_INT ? NUMBER_INT : NUMBER_FLOAT,
                         at.start);
}

// atom = number | name | group
static Phrase parse_atom(Parser *p) {
    Token at = p->token;
    if (at.kind == TOKEN_NAME) return parse_name(p);
    if (at.kind == TOKEN_OPEN_PAREN) return parse_group(p, TOKEN_CLOSE_PAREN);
    if (at.kind == TOKEN_OPEN_BRACKET) return parse_group(p, TOKEN_CLOSE_BRACKET);
    expect(p, TOKEN_NUMBER, "a number, a name or \"(\"");
    return phrase_number(p, at.number, at.is_int ? NUMBER_INT : NUMBER_FLOAT, at.start);
}

// indexed = atom ("[" expression "]")?
static Phrase parse_indexed(Parser *p) {
    Phrase list = parse_atom(p);
    if (p->token.kind != TOKEN_OPEN_BRACKET) return list;
    if (!list.item_count) parser_stop(p, p->token, "only a list with items, such as [a, b], can be indexed");
    advance(p);
    Phrase args = {.start = list.start};
    Phrase index = nested(p, parse_expression);
    phrase_require_int(p, index, "an index", NULL);
    phrase_append(p, &args, index);
    phrase_append_items(p, &args, list);
    expect(p, TOKEN_CLOSE_BRACKET, "\"]\"");
    return phrase_apply(p, (Expr){.kind = EXPR_INDEX, .type = phrase_chosen_type(args, 1)}, args);
}

// power = indexed ("**" unary)?      so -crank**2 is -(crank**2), and 2**3**2 is 2**9
static Phrase parse_power(Parser *p) {
    Phrase base = parse_indexed(p);
    return accept(p, TOKEN_STAR_STAR) ? phrase_binary(p, EXPR_POWER, base, nested(p, parse_unary)) : base;
}

// unary = ("+" | "-" | "~") unary | power
static Phrase parse_unary(Parser *p) {
    Token sign = p->token;
    if (!accept(p, TOKEN_MINUS) && !accept(p, TOKEN_PLUS) && !accept(p, TOKEN_TILDE)) return parse_power(p);
    Phrase operand = nested(p, parse_unary);
    phrase_as_number(p, operand);
    if (sign.kind == TOKEN_PLUS) return operand;
    if (sign.kind == TOKEN_MINUS) return phrase_operation(p, EXPR_NEGATE, &operand, 1);
    phrase_require_int(p, operand, "a bit operator", NULL);
    return phrase_binary(p, EXPR_SUBTRACT, phrase_number(p, -1, NUMBER_INT, sign.start), operand);
}

// Operators bind more tightly as the level rises.
enum { LEVEL_COMPARISON, LEVEL_BIT_OR, LEVEL_BIT_XOR, LEVEL_BIT_AND, LEVEL_SHIFT, LEVEL_SUM, LEVEL_PRODUCT };

typedef struct {
    TokenKind token;
    ExprKind kind;
    int level;
} Operator;

static const Operator *next_operator(const Parser *p) {
    static const Operator table[] = {
        {TOKEN_LESS, EXPR_LESS, LEVEL_COMPARISON},
        {TOKEN_LESS_EQUAL, EXPR_LESS_EQUAL, LEVEL_COMPARISON},
        {TOKEN_GREATER, EXPR_GREATER, LEVEL_COMPARISON},
        {TOKEN_GREATER_EQUAL, EXPR_GREATER_EQUAL, LEVEL_COMPARISON},
        {TOKEN_EQUAL, EXPR_EQUAL, LEVEL_COMPARISON},
        {TOKEN_NOT_EQUAL, EXPR_NOT_EQUAL, LEVEL_COMPARISON},
        {TOKEN_BAR, EXPR_BIT_OR, LEVEL_BIT_OR},
        {TOKEN_CARET, EXPR_BIT_XOR, LEVEL_BIT_XOR},
        {TOKEN_AMPERSAND, EXPR_BIT_AND, LEVEL_BIT_AND},
        {TOKEN_LESS_LESS, EXPR_SHIFT_LEFT, LEVEL_SHIFT},
        {TOKEN_GREATER_GREATER, EXPR_SHIFT_RIGHT, LEVEL_SHIFT},
        {TOKEN_PLUS, EXPR_ADD, LEVEL_SUM},
        {TOKEN_MINUS, EXPR_SUBTRACT, LEVEL_SUM},
        {TOKEN_STAR, EXPR_MULTIPLY, LEVEL_PRODUCT},
        {TOKEN_SLASH, EXPR_DIVIDE, LEVEL_PRODUCT},
        {TOKEN_SLASH_SLASH, EXPR_FLOOR_DIVIDE, LEVEL_PRODUCT},
        {TOKEN_PERCENT, EXPR_MODULO, LEVEL_PRODUCT},
    };
    for (size_t i = 0; i < COUNT_OF(table); i++)
        if (table[i].token == p->token.kind) return &table[i];
    return NULL;
}

// arithmetic = unary (operator unary)*      of operators above `level`, each grouping from the left
static Phrase parse_arithmetic(Parser *p, int level) {
    Phrase left = parse_unary(p);
    for (const Operator *op = next_operator(p); op && op->level > level; op = next_operator(p)) {
        advance(p);
        left = phrase_binary(p, op->kind, left, parse_arithmetic(p, op->level));
    }
    return left;
}

// The simple evaluator lets a variable be called "in", so the lexer takes it for a name.
static bool is_in(Token token) {
    return token.kind == TOKEN_NAME && token.length == 2 && memcmp(token.start, "in", 2) == 0;
}

// search = "not"? "in" arithmetic      becomes any([item == a, item == b, ...])
static Phrase parse_search(Parser *p, Phrase item) {
    bool negates = accept(p, TOKEN_NOT);
    Token word = p->token;
    advance(p);
    Phrase list = parse_arithmetic(p, LEVEL_COMPARISON), tests = {.start = item.start};
    if (list.expr) parser_stop(p, word, "\"in\" searches a list, such as [a, b]");
    for (size_t i = 0; i < list.item_count; i++)
        phrase_append(p, &tests, phrase_binary(p, EXPR_EQUAL, item, phrase_item(list, i)));
    p->needs_python = true;
    Phrase found =
        phrase_apply(p, (Expr){.kind = EXPR_CALL, .type = NUMBER_INT, .function = FUNCTION_ANY}, tests);
    return negates ? phrase_operation(p, EXPR_NOT, &found, 1) : found;
}

// comparison = arithmetic (search | (("<" | "<=" | ">" | ">=" | "==" | "!=") arithmetic)*)
static Phrase parse_comparison(Parser *p) {
    Phrase left = parse_arithmetic(p, LEVEL_COMPARISON);
    if (is_in(p->token.kind == TOKEN_NOT ? token_after(p->token) : p->token)) return parse_search(p, left);
    Phrase all = left;
    bool chained = false;
    for (const Operator *op = next_operator(p); op; op = next_operator(p)) {
        advance(p);
        Phrase right = parse_arithmetic(p, LEVEL_COMPARISON);
        Phrase link = phrase_binary(p, op->kind, left, right);
        all = chained ? phrase_binary(p, EXPR_AND, all, link) : link;
        left = right;
        chained = true;
    }
    return all;
}

// negation = "not" negation | comparison
static Phrase parse_negation(Parser *p) {
    if (!accept(p, TOKEN_NOT)) return parse_comparison(p);
    Phrase operand = nested(p, parse_negation);
    return phrase_operation(p, EXPR_NOT, &operand, 1);
}

// conjunction = negation ("and" negation)*
static Phrase parse_conjunction(Parser *p) {
    Phrase left = parse_negation(p);
    while (accept(p, TOKEN_AND))
        left = phrase_binary(p, EXPR_AND, left, parse_negation(p));
    return left;
}

// disjunction = conjunction ("or" conjunction)*
static Phrase parse_disjunction(Parser *p) {
    Phrase left = parse_conjunction(p);
    while (accept(p, TOKEN_OR))
        left = phrase_binary(p, EXPR_OR, left, parse_conjunction(p));
    return left;
}

// expression = disjunction ("if" disjunction "else" expression)?
static Phrase parse_expression(Parser *p) {
    Phrase then = parse_disjunction(p);
    if (!accept(p, TOKEN_IF)) return then;
    Phrase condition = parse_disjunction(p);
    expect(p, TOKEN_ELSE, "\"else\"");
    Phrase otherwise = nested(p, parse_expression);
    return phrase_operation(p, EXPR_IF, (Phrase[]){condition, then, otherwise}, 3);
}

const Expression *expr_parse(const char *text, ExprVariables variables, Evaluator evaluator, Arena *arena,
                             Diag *diag, const char *place) {
    Parser p = {.text = text,
                .variables = variables,
                .arena = arena,
                .diag = diag,
                .place = place,
                .token = {.start = text},
                .needs_python = evaluator == EVALUATOR_PYTHON};
    advance(&p);
    const Expr *root = phrase_as_number(&p, p.token.kind == TOKEN_END ? phrase_number(&p, 0, NUMBER_INT, text)
                                                                      : parse_expression(&p));
    expect(&p, TOKEN_END, "an operator");
    if (p.needs_python && p.lone_extreme.start)
        parser_complain(&p, p.lone_extreme,
                        "in a Python expression, min and max need two arguments or a list", NULL);
    if (p.failed) return NULL;

    Expression *expression = ARENA_NEW(arena, Expression, 1);
    *expression = (Expression){.text = arena_copy(arena, text, strlen(text)),
                               .root = root,
                               .node_count = p.node_count,
                               .evaluator = p.needs_python ? EVALUATOR_PYTHON : EVALUATOR_SIMPLE};
    return expression;
}
