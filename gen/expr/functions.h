// Every function that Blender allows in a driver without trusting scripts.
#ifndef EXPR_FUNCTIONS_H
#define EXPR_FUNCTIONS_H

// X(ID, name, fewest arguments, most arguments or -1, the simple evaluator has it, takes, gives); builtins.h
// explains the last two. In the tree, the items of lists are the call's arguments, one list after the other.
// A function that gives a pair becomes two calls, whose last argument says which half.
#define EXPR_FUNCTIONS(X)                                                                                    \
    X(MIN, "min", 1, -1, true, NUMBERS_OR_LIST, CHOICE)                                                      \
    X(MAX, "max", 1, -1, true, NUMBERS_OR_LIST, CHOICE)                                                      \
    X(CLAMP, "clamp", 1, 3, true, NUMBERS, CHOICE)                                                           \
    X(LERP, "lerp", 3, 3, true, NUMBERS, MIX)                                                                \
    X(SMOOTHSTEP, "smoothstep", 3, 3, true, NUMBERS, FLOAT)                                                  \
    X(ABS, "abs", 1, 1, true, NUMBERS, MIX)                                                                  \
    X(FABS, "fabs", 1, 1, true, NUMBERS, FLOAT)                                                              \
    X(FLOOR, "floor", 1, 1, true, NUMBERS, INT)                                                              \
    X(CEIL, "ceil", 1, 1, true, NUMBERS, INT)                                                                \
    X(TRUNC, "trunc", 1, 1, true, NUMBERS, INT)                                                              \
    X(INT, "int", 1, 1, true, NUMBERS, INT)                                                                  \
    X(ROUND, "round", 1, 2, true, NUMBERS, INT)                                                              \
    X(SIN, "sin", 1, 1, true, NUMBERS, FLOAT)                                                                \
    X(COS, "cos", 1, 1, true, NUMBERS, FLOAT)                                                                \
    X(TAN, "tan", 1, 1, true, NUMBERS, FLOAT)                                                                \
    X(ASIN, "asin", 1, 1, true, NUMBERS, FLOAT)                                                              \
    X(ACOS, "acos", 1, 1, true, NUMBERS, FLOAT)                                                              \
    X(ATAN, "atan", 1, 1, true, NUMBERS, FLOAT)                                                              \
    X(ATAN2, "atan2", 2, 2, true, NUMBERS, FLOAT)                                                            \
    X(EXP, "exp", 1, 1, true, NUMBERS, FLOAT)                                                                \
    X(LOG, "log", 1, 2, true, NUMBERS, FLOAT)                                                                \
    X(SQRT, "sqrt", 1, 1, true, NUMBERS, FLOAT)                                                              \
    X(POW, "pow", 2, 2, true, NUMBERS, FLOAT)                                                                \
    X(FMOD, "fmod", 2, 2, true, NUMBERS, FLOAT)                                                              \
    X(RADIANS, "radians", 1, 1, true, NUMBERS, FLOAT)                                                        \
    X(DEGREES, "degrees", 1, 1, true, NUMBERS, FLOAT)                                                        \
    X(FLOAT, "float", 1, 1, false, NUMBERS, FLOAT)                                                           \
    X(BOOL, "bool", 1, 1, false, NUMBERS, INT)                                                               \
    X(SINH, "sinh", 1, 1, false, NUMBERS, FLOAT)                                                             \
    X(COSH, "cosh", 1, 1, false, NUMBERS, FLOAT)                                                             \
    X(TANH, "tanh", 1, 1, false, NUMBERS, FLOAT)                                                             \
    X(LOG10, "log10", 1, 1, false, NUMBERS, FLOAT)                                                           \
    X(LOG2, "log2", 1, 1, false, NUMBERS, FLOAT)                                                             \
    X(HYPOT, "hypot", 0, -1, false, NUMBERS, FLOAT)                                                          \
    X(COPYSIGN, "copysign", 2, 2, false, NUMBERS, FLOAT)                                                     \
    X(SUM, "sum", 1, 2, false, LIST, MIX)                                                                    \
    X(FSUM, "fsum", 1, 1, false, LIST, FLOAT)                                                                \
    X(PROD, "prod", 1, 1, false, LIST, MIX)                                                                  \
    X(ALL, "all", 1, 1, false, LIST, INT)                                                                    \
    X(ANY, "any", 1, 1, false, LIST, INT)                                                                    \
    X(LEN, "len", 1, 1, false, LIST, INT)                                                                    \
    X(DIST, "dist", 2, 2, false, TWO_LISTS, FLOAT)                                                           \
    X(SUMPROD, "sumprod", 2, 2, false, TWO_LISTS, MIX)                                                       \
    X(ASINH, "asinh", 1, 1, false, NUMBERS, FLOAT)                                                           \
    X(ACOSH, "acosh", 1, 1, false, NUMBERS, FLOAT)                                                           \
    X(ATANH, "atanh", 1, 1, false, NUMBERS, FLOAT)                                                           \
    X(CBRT, "cbrt", 1, 1, false, NUMBERS, FLOAT)                                                             \
    X(EXP2, "exp2", 1, 1, false, NUMBERS, FLOAT)                                                             \
    X(EXPM1, "expm1", 1, 1, false, NUMBERS, FLOAT)                                                           \
    X(LOG1P, "log1p", 1, 1, false, NUMBERS, FLOAT)                                                           \
    X(ERF, "erf", 1, 1, false, NUMBERS, FLOAT)                                                               \
    X(ERFC, "erfc", 1, 1, false, NUMBERS, FLOAT)                                                             \
    X(GAMMA, "gamma", 1, 1, false, NUMBERS, FLOAT)                                                           \
    X(LGAMMA, "lgamma", 1, 1, false, NUMBERS, FLOAT)                                                         \
    X(FMA, "fma", 3, 3, false, NUMBERS, FLOAT)                                                               \
    X(REMAINDER, "remainder", 2, 2, false, NUMBERS, FLOAT)                                                   \
    X(ISCLOSE, "isclose", 2, 2, false, NUMBERS, INT)                                                         \
    X(ISFINITE, "isfinite", 1, 1, false, NUMBERS, INT)                                                       \
    X(ISINF, "isinf", 1, 1, false, NUMBERS, INT)                                                             \
    X(ISNAN, "isnan", 1, 1, false, NUMBERS, INT)                                                             \
    X(MODF, "modf", 1, 1, false, NUMBERS, PAIR)                                                              \
    X(FREXP, "frexp", 1, 1, false, NUMBERS, PAIR)                                                            \
    X(LDEXP, "ldexp", 2, 2, false, NUMBERS, FLOAT)                                                           \
    X(ULP, "ulp", 1, 1, false, NUMBERS, FLOAT)                                                               \
    X(NEXTAFTER, "nextafter", 2, 2, false, NUMBERS, FLOAT)                                                   \
    X(FACTORIAL, "factorial", 1, 1, false, INTS, INT)                                                        \
    X(COMB, "comb", 2, 2, false, INTS, INT)                                                                  \
    X(PERM, "perm", 1, 2, false, INTS, INT)                                                                  \
    X(GCD, "gcd", 0, -1, false, INTS, INT)                                                                   \
    X(LCM, "lcm", 0, -1, false, INTS, INT)                                                                   \
    X(ISQRT, "isqrt", 1, 1, false, INTS, INT)

#define EXPR_FUNCTION_ID(id, ...) FUNCTION_##id,
typedef enum { EXPR_FUNCTIONS(EXPR_FUNCTION_ID) } Function;

#endif
