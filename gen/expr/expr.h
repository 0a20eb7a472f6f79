// Driver expressions: the Python that Blender's two evaluators accept, parsed to a tree.
#ifndef EXPR_EXPR_H
#define EXPR_EXPR_H

#include <stdbool.h>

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

// Every function once: X(ID, name, fewest arguments, most arguments or -1, the simple evaluator has it).
// The parser spreads a list or tuple given to min, max or sum into arguments.
#define EXPR_FUNCTIONS(X)                                                                                    \
    X(MIN, "min", 1, -1, true)                                                                               \
    X(MAX, "max", 1, -1, true)                                                                               \
    X(SUM, "sum", 0, -1, false)                                                                              \
    X(ABS, "abs", 1, 1, true)                                                                                \
    X(FABS, "fabs", 1, 1, true)                                                                              \
    X(FLOOR, "floor", 1, 1, true)                                                                            \
    X(CEIL, "ceil", 1, 1, true)                                                                              \
    X(TRUNC, "trunc", 1, 1, true)                                                                            \
    X(INT, "int", 1, 1, true)                                                                                \
    X(ROUND, "round", 1, 2, true)                                                                            \
    X(FLOAT, "float", 1, 1, false)                                                                           \
    X(BOOL, "bool", 1, 1, false)                                                                             \
    X(SIN, "sin", 1, 1, true)                                                                                \
    X(COS, "cos", 1, 1, true)                                                                                \
    X(TAN, "tan", 1, 1, true)                                                                                \
    X(ASIN, "asin", 1, 1, true)                                                                              \
    X(ACOS, "acos", 1, 1, true)                                                                              \
    X(ATAN, "atan", 1, 1, true)                                                                              \
    X(ATAN2, "atan2", 2, 2, true)                                                                            \
    X(SINH, "sinh", 1, 1, false)                                                                             \
    X(COSH, "cosh", 1, 1, false)                                                                             \
    X(TANH, "tanh", 1, 1, false)                                                                             \
    X(EXP, "exp", 1, 1, true)                                                                                \
    X(LOG, "log", 1, 2, true)                                                                                \
    X(LOG10, "log10", 1, 1, false)                                                                           \
    X(LOG2, "log2", 1, 1, false)                                                                             \
    X(SQRT, "sqrt", 1, 1, true)                                                                              \
    X(POW, "pow", 2, 2, true)                                                                                \
    X(FMOD, "fmod", 2, 2, true)                                                                              \
    X(HYPOT, "hypot", 1, -1, false)                                                                          \
    X(COPYSIGN, "copysign", 2, 2, false)                                                                     \
    X(RADIANS, "radians", 1, 1, true)                                                                        \
    X(DEGREES, "degrees", 1, 1, true)                                                                        \
    X(LERP, "lerp", 3, 3, true)                                                                              \
    X(CLAMP, "clamp", 1, 3, true)                                                                            \
    X(SMOOTHSTEP, "smoothstep", 3, 3, true)

#define EXPR_FUNCTION_ID(id, ...) FUNCTION_##id,
typedef enum { EXPR_FUNCTIONS(EXPR_FUNCTION_ID) } Function;

typedef struct Expr {
    ExprKind kind;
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

// Reports a mistake at `place`, with a caret under the spot, and returns NULL. As in Blender, text that the
// simple evaluator refuses goes to Python, whatever `evaluator` says.
const Expression *expr_parse(const char *text, const char *const *variable_names, size_t variable_count,
                             Evaluator evaluator, Arena *arena, Diag *diag, const char *place);

#endif
