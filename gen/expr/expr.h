// Driver expressions: the Python that Blender's two evaluators accept, parsed to a tree.
#ifndef EXPR_EXPR_H
#define EXPR_EXPR_H

#include <stdbool.h>

#include "expr/functions.h"
#include "support/diag.h"

// Depth counts brackets and operators alike: a + b + c is two levels deep.
enum { EXPR_MAX_DEPTH = 1000, EXPR_MAX_BYTES = 65536 };

// Blender's two evaluators differ in a few results, such as round(2.5).
typedef enum { EVALUATOR_INFERRED, EVALUATOR_SIMPLE, EVALUATOR_PYTHON } Evaluator;

typedef enum {
    EXPR_NUMBER,
    EXPR_VARIABLE,
    EXPR_NEGATE,
    EXPR_NOT,
    EXPR_ADD,
    EXPR_SUBTRACT,
    EXPR_MULTIPLY,
    EXPR_DIVIDE,
    EXPR_FLOOR_DIVIDE,
    EXPR_MODULO,
    EXPR_POWER,
    EXPR_BIT_AND, // ~a is parsed as -1 - a
    EXPR_BIT_OR,
    EXPR_BIT_XOR,
    EXPR_SHIFT_LEFT,
    EXPR_SHIFT_RIGHT,
    EXPR_LESS, // a < b < c is parsed as a < b and b < c, with the node b shared
    EXPR_LESS_EQUAL,
    EXPR_GREATER,
    EXPR_GREATER_EQUAL,
    EXPR_EQUAL,
    EXPR_NOT_EQUAL,
    EXPR_AND,
    EXPR_OR,
    EXPR_IF,    // args: condition, then, else
    EXPR_INDEX, // (a, b, c)[i]; args: the index, then the items
    EXPR_CALL,
} ExprKind;

// Python takes only an int as an index or a count, even where a float's value is whole. A bool is an int.
typedef enum { NUMBER_FLOAT, NUMBER_INT, NUMBER_EITHER } NumberType;

typedef struct Expr {
    ExprKind kind;
    NumberType type;
    double number;     // EXPR_NUMBER
    size_t variable;   // EXPR_VARIABLE: an index into the names given to the parser
    Function function; // EXPR_CALL
    const struct Expr **args;
    size_t arg_count;
    size_t id; // below Expression.node_count; tells a shared node
} Expr;

typedef struct {
    const char *text;
    const Expr *root; // shallow enough to walk by recursion
    size_t node_count;
    Evaluator evaluator; // never EVALUATOR_INFERRED
} Expression;

typedef struct {
    const char *const *names;
    size_t count;
    const NumberType *types; // NULL if all are floats
} ExprVariables;

// Reports a mistake at `place`, with a caret under the spot, and returns NULL. As in Blender, text that the
// simple evaluator refuses goes to Python, whatever `evaluator` says.
const Expression *expr_parse(const char *text, ExprVariables variables, Evaluator evaluator, Arena *arena,
                             Diag *diag, const char *place);

#endif
