// The functions and constants that an expression may name.
#ifndef EXPR_BUILTINS_H
#define EXPR_BUILTINS_H

#include "expr/expr.h"

typedef struct {
    const char *name;
    double value; // of a constant
    Function function;
    int fewest_args, most_args; // most_args is -1 for any number
    bool is_function;
    bool simple; // Blender's simple evaluator has it
} Builtin;

// NULL if there is none of that name.
const Builtin *builtin_find(const char *name);

// Whether the simple evaluator accepts a call with that many arguments.
bool builtin_is_simple_call(const Builtin *builtin, size_t arg_count);

// The variable or built-in that `name` most likely misspells, or NULL.
const char *builtin_nearest(const char *name, const char *const *variable_names, size_t variable_count);

#endif
