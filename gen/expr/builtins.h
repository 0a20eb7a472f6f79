// The functions and constants that an expression may name.
#ifndef EXPR_BUILTINS_H
#define EXPR_BUILTINS_H

#include "expr/expr.h"

typedef enum {
    TAKES_NUMBERS,
    TAKES_INTS,
    TAKES_LIST, // and then numbers, which count as more items
    TAKES_NUMBERS_OR_LIST,
    TAKES_TWO_LISTS, // of one length
} Takes;

typedef enum {
    GIVES_FLOAT,
    GIVES_INT,
    GIVES_MIX,    // an int only if all its arguments are
    GIVES_CHOICE, // one of its arguments
    GIVES_PAIR,
} Gives;

typedef struct {
    const char *name;
    double value; // of a constant
    Function function;
    int fewest_args, most_args; // most_args is -1 for any number
    Takes takes;
    Gives gives;
    bool is_function;
    bool simple; // Blender's simple evaluator has it
} Builtin;

// NULL if there is none of that name.
const Builtin *builtin_find(const char *name);

// The variable or built-in that `name` most likely misspells, or NULL.
const char *builtin_nearest(const char *name, const char *const *variable_names, size_t variable_count);

#endif
