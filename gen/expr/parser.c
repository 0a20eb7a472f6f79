// Recursive descent over Python's grammar. A syntax error ends the input, so that every rule returns
// at once; unknown names and wrong argument counts let the parse go on.
#include <string.h>

#include "expr/builtins.h"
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
    const char *const *variable_names;
    size_t variable_count;
    Arena *arena;
    Diag *diag;
    const char *place;

    Token token;
    size_t node_count, nesting;
    Token lone_extreme; // a min(x) or max(x), which only the simple evaluator accepts
    bool needs_python, failed, stopped;
} Parser;

static void complain(Parser *p, Token at, const char *message, const char *hint) {
    if (p->stopped) return;
    diag_error(p->diag, p->place, "%s", message);
    diag_excerpt(p->diag, p->text, at.start, at.length, hint);
    p->failed = true;
}

static void stop(Parser *p, Token at, const char *message) {
    complain(p, at, message, NULL);
    p->stopped = true;
    p->token.kind = TOKEN_END;
}

static void stop_expecting(Parser *p, const char *what) {
    if (p->stopped) return;
    Token at = p->token;
    const char *found = at.kind == TOKEN_END ? "the end of the expression"
                                             : arena_format(p->arena, "\"%.*s\"", (int)at.length, at.start);
    stop(p, at, arena_format(p->arena, "syntax error: expected %s, found %s", what, found));
}

static void check_depth(Parser *p, size_t depth) {
    if (depth <= EXPR_MAX_DEPTH || p->stopped) return;
    stop(p, p->token,
         arena_format(p->arena, "the expression is nested too deeply; the limit is %d levels",
                      EXPR_MAX_DEPTH));
}

static void advance(Parser *p) {
    if (p->stopped) return;
    p->token = expr_next_token(p->token.start + p->token.length);
    p->needs_python |= p->token.python_only;
    if (p->token.start + p->token.length - p->text > EXPR_MAX_BYTES)
        stop(p, p->token,
             arena_format(p->arena, "the expression is too long; the limit is %d bytes", EXPR_MAX_BYTES));
    else if (p->token.kind == TOKEN_INVALID)
        stop(p, p->token, arena_format(p->arena, "syntax error: %s", p->token.problem));
}

static bool accept(Parser *p, TokenKind kind) {
    if (p->token.kind != kind) return false;
    advance(p);
    return true;
}

static void expect(Parser *p, TokenKind kind, const char *what) {
    if (!accept(p, kind)) stop_expecting(p, what);
}

static Phrase node(Parser *p, Expr expr, const char *start, size_t depth) {
    check_depth(p, depth);
    Expr *made = ARENA_NEW(p->arena, Expr, 1);
    *made = expr;
    made->id = p->node_count++;
    return (Phrase){.expr = made, .depth = depth, .start = start};
}

static Phrase constant(Parser *p, double number, const char *start) {
    return node(p, (Expr){.kind = EXPR_NUMBER, .number = number}, start, 0);
}

static const Expr *as_number(Parser *p, Phrase phrase) {
    if (!phrase.expr)
        stop(p, (Token){.start = phrase.start, .length = 1},
             "a list can only be indexed, or given to min, max or sum");
    return phrase.expr;
}

static void append(Parser *p, Phrase *list, Phrase item) {
    ARENA_PUSH(p->arena, list->items, list->item_count, as_number(p, item));
    if (item.depth > list->depth) list->depth = item.depth;
}

static void append_items(Parser *p, Phrase *list, Phrase from) {
    for (size_t i = 0; i < from.item_count; i++)
        append(p, list, (Phrase){.expr = from.items[i], .depth = from.depth, .start = from.start});
}

static Phrase apply(Parser *p, Expr expr, Phrase args) {
    expr.args = args.items;
    expr.arg_count = args.item_count;
    return node(p, expr, args.start, args.depth + 1);
}

static Phrase operation(Parser *p, ExprKind kind, const Phrase *operands, size_t count) {
    Phrase args = {.start = operands[0].start};
    for (size_t i = 0; i < count; i++)
        append(p, &args, operands[i]);
    return apply(p, (Expr){.kind = kind}, args);
}

static Phrase binary(Parser *p, ExprKind kind, Phrase left, Phrase right) {
    return operation(p, kind, (Phrase[]){left, right}, 2);
}

// Every recursion of the grammar passes through here.
static Phrase nested(Parser *p, Phrase (*rule)(Parser *)) {
    check_depth(p, ++p->nesting);
    Phrase phrase = rule(p);
    p->nesting--;
    return phrase;
}

static Phrase parse_expression(Parser *p);
static Phrase parse_unary(Parser *p);

// items = ("," expression)* ","? closer      continues `list`, whose first item has been read
static Phrase parse_more_items(Parser *p, Phrase list, TokenKind closer) {
    while (accept(p, TOKEN_COMMA)) {
        if (p->token.kind == closer) {
            p->needs_python = true;
            break;
        }
        append(p, &list, nested(p, parse_expression));
    }
    expect(p, closer, closer == TOKEN_CLOSE_PAREN ? "\")\"" : "\"]\"");
    return list;
}

// group = "(" expression ")" | "(" (expression items)? ")" | "[" (expression items)? "]"
static Phrase parse_group(Parser *p, TokenKind closer) {
    Phrase list = {.start = p->token.start};
    advance(p);
    if (accept(p, closer)) return list;
    Phrase first = nested(p, parse_expression);
    if (closer == TOKEN_CLOSE_PAREN && accept(p, closer)) return first;
    p->needs_python = true;
    append(p, &list, first);
    return parse_more_items(p, list, closer);
}

static void check_arg_count(Parser *p, Token name, const Builtin *builtin, size_t count) {
    int fewest = builtin->fewest_args;
    int most = builtin->most_args;
    if (count >= (size_t)fewest && (most < 0 || count <= (size_t)most)) return;
    const char *wanted = most < 0         ? arena_format(p->arena, "at least %d", fewest)
                         : most == fewest ? arena_format(p->arena, "%d", most)
                                          : arena_format(p->arena, "%d to %d", fewest, most);
    const char *plural = most > 1 ? "s" : "";
    complain(p, name,
             arena_format(p->arena, "%s takes %s argument%s, not %zu", builtin->name, wanted, plural, count),
             NULL);
}

// spread = list ","? | list "," expression ","?      the second is sum's starting value
static Phrase parse_spread(Parser *p, Function function, Phrase list) {
    Phrase args = parse_more_items(p, (Phrase){.start = list.start}, TOKEN_CLOSE_PAREN);
    bool takes_list = function == FUNCTION_MIN || function == FUNCTION_MAX || function == FUNCTION_SUM;
    if (!takes_list || args.item_count > (function == FUNCTION_SUM ? 1U : 0U)) as_number(p, list);
    append_items(p, &args, list);
    p->needs_python = true;
    return args;
}

// call = name "(" (spread | expression items)? ")"      `builtin` is NULL after an unknown name
static Phrase parse_call(Parser *p, Token name, const Builtin *builtin) {
    Function function = builtin ? builtin->function : FUNCTION_MIN;
    Phrase args = {0};
    bool spread = false;
    if (!accept(p, TOKEN_CLOSE_PAREN)) {
        Phrase first = nested(p, parse_expression);
        spread = !first.expr;
        if (!spread) append(p, &args, first);
        args = spread ? parse_spread(p, function, first) : parse_more_items(p, args, TOKEN_CLOSE_PAREN);
    }
    args.start = name.start;
    if (!builtin) return constant(p, 0, name.start);

    check_arg_count(p, name, builtin, args.item_count);
    if (function == FUNCTION_SUM && !spread) complain(p, name, "sum takes a list, as in sum([a, b])", NULL);
    if ((function == FUNCTION_MIN || function == FUNCTION_MAX) && !spread && args.item_count == 1)
        p->lone_extreme = name;
    p->needs_python |= !builtin_is_simple_call(builtin, args.item_count);
    return apply(p, (Expr){.kind = EXPR_CALL, .function = function}, args);
}

static void complain_of_name(Parser *p, Token at, const char *name) {
    const char *nearest = builtin_nearest(name, p->variable_names, p->variable_count);
    complain(p, at, arena_format(p->arena, "unknown name \"%s\"", name),
             nearest ? arena_format(p->arena, "did you mean \"%s\"?", nearest) : NULL);
}

// name = variable | constant | call      a variable hides a built-in of its name
static Phrase parse_name(Parser *p) {
    Token at = p->token;
    const char *name = arena_copy(p->arena, at.start, at.length);
    size_t variable = 0;
    while (variable < p->variable_count && strcmp(p->variable_names[variable], name) != 0)
        variable++;
    bool is_variable = variable < p->variable_count;
    const Builtin *builtin = is_variable ? NULL : builtin_find(name);
    bool is_function = builtin && builtin->is_function;
    if (!is_variable && !builtin) complain_of_name(p, at, name);
    advance(p);

    if (accept(p, TOKEN_OPEN_PAREN)) {
        const char *what = is_variable ? "variable" : "constant";
        if (is_variable || (builtin && !is_function))
            complain(p, at, arena_format(p->arena, "\"%s\" is a %s, not a function", name, what), NULL);
        return parse_call(p, at, is_function ? builtin : NULL);
    }
    if (is_variable) return node(p, (Expr){.kind = EXPR_VARIABLE, .variable = variable}, at.start, 0);
    if (is_function)
        complain(p, at, arena_format(p->arena, "the function %s needs arguments in parentheses", name), NULL);
    p->needs_python |= builtin && !builtin->simple;
    return constant(p, builtin ? builtin->value : 0, at.start);
}

// atom = number | name | group
static Phrase parse_atom(Parser *p) {
    Token at = p->token;
    if (at.kind == TOKEN_NAME) return parse_name(p);
    if (at.kind == TOKEN_OPEN_PAREN) return parse_group(p, TOKEN_CLOSE_PAREN);
    if (at.kind == TOKEN_OPEN_BRACKET) return parse_group(p, TOKEN_CLOSE_BRACKET);
    expect(p, TOKEN_NUMBER, "a number, a name or \"(\"");
    return constant(p, at.number, at.start);
}

// indexed = atom ("[" expression "]")?
static Phrase parse_indexed(Parser *p) {
    Phrase list = parse_atom(p);
    if (p->token.kind != TOKEN_OPEN_BRACKET) return list;
    if (!list.item_count) stop(p, p->token, "only a list with items, such as [a, b], can be indexed");
    advance(p);
    Phrase args = {.start = list.start};
    append(p, &args, nested(p, parse_expression));
    append_items(p, &args, list);
    expect(p, TOKEN_CLOSE_BRACKET, "\"]\"");
    return apply(p, (Expr){.kind = EXPR_INDEX}, args);
}

// power = indexed ("**" unary)?      so -crank**2 is -(crank**2), and 2**3**2 is 2**9
static Phrase parse_power(Parser *p) {
    Phrase base = parse_indexed(p);
    return accept(p, TOKEN_STAR_STAR) ? binary(p, EXPR_POWER, base, nested(p, parse_unary)) : base;
}

// unary = ("+" | "-") unary | power
static Phrase parse_unary(Parser *p) {
    bool negates = p->token.kind == TOKEN_MINUS;
    if (!accept(p, TOKEN_MINUS) && !accept(p, TOKEN_PLUS)) return parse_power(p);
    Phrase operand = nested(p, parse_unary);
    as_number(p, operand);
    return negates ? operation(p, EXPR_NEGATE, &operand, 1) : operand;
}

typedef struct {
    TokenKind token; // TOKEN_END ends a table
    ExprKind kind;
} Operator;

static const Operator *accept_operator(Parser *p, const Operator *table) {
    for (; table->token != TOKEN_END; table++)
        if (accept(p, table->token)) return table;
    return NULL;
}

// chain = operand (operator operand)*      grouping from the left
static Phrase parse_chain(Parser *p, const Operator *table, Phrase (*operand)(Parser *)) {
    Phrase left = operand(p);
    for (const Operator *op = accept_operator(p, table); op; op = accept_operator(p, table))
        left = binary(p, op->kind, left, operand(p));
    return left;
}

// product = unary (("*" | "/" | "//" | "%") unary)*
static Phrase parse_product(Parser *p) {
    static const Operator table[] = {{TOKEN_STAR, EXPR_MULTIPLY},
                                     {TOKEN_SLASH, EXPR_DIVIDE},
                                     {TOKEN_SLASH_SLASH, EXPR_FLOOR_DIVIDE},
                                     {TOKEN_PERCENT, EXPR_MODULO},
                                     {0}};
    return parse_chain(p, table, parse_unary);
}

// sum = product (("+" | "-") product)*
static Phrase parse_sum(Parser *p) {
    static const Operator table[] = {{TOKEN_PLUS, EXPR_ADD}, {TOKEN_MINUS, EXPR_SUBTRACT}, {0}};
    return parse_chain(p, table, parse_product);
}

// comparison = sum (("<" | "<=" | ">" | ">=" | "==" | "!=") sum)*
static Phrase parse_comparison(Parser *p) {
    static const Operator table[] = {{TOKEN_LESS, EXPR_LESS},
                                     {TOKEN_LESS_EQUAL, EXPR_LESS_EQUAL},
                                     {TOKEN_GREATER, EXPR_GREATER},
                                     {TOKEN_GREATER_EQUAL, EXPR_GREATER_EQUAL},
                                     {TOKEN_EQUAL, EXPR_EQUAL},
                                     {TOKEN_NOT_EQUAL, EXPR_NOT_EQUAL},
                                     {0}};
    Phrase left = parse_sum(p);
    Phrase all = left;
    bool chained = false;
    for (const Operator *op = accept_operator(p, table); op; op = accept_operator(p, table)) {
        Phrase right = parse_sum(p);
        Phrase link = binary(p, op->kind, left, right);
        all = chained ? binary(p, EXPR_AND, all, link) : link;
        left = right;
        chained = true;
    }
    return all;
}

// negation = "not" negation | comparison
static Phrase parse_negation(Parser *p) {
    if (!accept(p, TOKEN_NOT)) return parse_comparison(p);
    Phrase operand = nested(p, parse_negation);
    return operation(p, EXPR_NOT, &operand, 1);
}

// conjunction = negation ("and" negation)*
static Phrase parse_conjunction(Parser *p) {
    static const Operator table[] = {{TOKEN_AND, EXPR_AND}, {0}};
    return parse_chain(p, table, parse_negation);
}

// disjunction = conjunction ("or" conjunction)*
static Phrase parse_disjunction(Parser *p) {
    static const Operator table[] = {{TOKEN_OR, EXPR_OR}, {0}};
    return parse_chain(p, table, parse_conjunction);
}

// expression = disjunction ("if" disjunction "else" expression)?
static Phrase parse_expression(Parser *p) {
    Phrase then = parse_disjunction(p);
    if (!accept(p, TOKEN_IF)) return then;
    Phrase condition = parse_disjunction(p);
    expect(p, TOKEN_ELSE, "\"else\"");
    Phrase otherwise = nested(p, parse_expression);
    return operation(p, EXPR_IF, (Phrase[]){condition, then, otherwise}, 3);
}

const Expression *expr_parse(const char *text, const char *const *variable_names, size_t variable_count,
                             Evaluator evaluator, Arena *arena, Diag *diag, const char *place) {
    Parser p = {.text = text,
                .variable_names = variable_names,
                .variable_count = variable_count,
                .arena = arena,
                .diag = diag,
                .place = place,
                .token = {.start = text},
                .needs_python = evaluator == EVALUATOR_PYTHON};
    advance(&p);
    const Expr *root =
        as_number(&p, p.token.kind == TOKEN_END ? constant(&p, 0, text) : parse_expression(&p));
    expect(&p, TOKEN_END, "an operator");
    if (p.needs_python && p.lone_extreme.start)
        complain(&p, p.lone_extreme, "in a Python expression, min and max need two arguments or a list",
                 NULL);
    if (p.failed) return NULL;

    Expression *expression = ARENA_NEW(arena, Expression, 1);
    *expression = (Expression){.text = arena_copy(arena, text, strlen(text)),
                               .root = root,
                               .node_count = p.node_count,
                               .evaluator = p.needs_python ? EVALUATOR_PYTHON : EVALUATOR_SIMPLE};
    return expression;
}
