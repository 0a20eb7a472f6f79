#include "expr/builtins.h"

#include <math.h>
#include <string.h>

#include "support/name_table.h"

#define FUNCTION_ROW(id, spelling, fewest, most, in_simple, arguments, result)                               \
    {.name = (spelling),                                                                                     \
     .is_function = true,                                                                                    \
     .function = FUNCTION_##id,                                                                              \
     .fewest_args = (fewest),                                                                                \
     .most_args = (most),                                                                                    \
     .takes = TAKES_##arguments,                                                                             \
     .gives = GIVES_##result,                                                                                \
     .simple = (in_simple)},

static const Builtin builtins[] = {{.name = "pi", .value = M_PI, .simple = true},
                                   {.name = "True", .value = 1, .gives = GIVES_INT, .simple = true},
                                   {.name = "False", .value = 0, .gives = GIVES_INT, .simple = true},
                                   {.name = "e", .value = M_E},
                                   {.name = "tau", .value = 2 * M_PI},
                                   {.name = "inf", .value = INFINITY},
                                   {.name = "nan", .value = NAN},
                                   EXPR_FUNCTIONS(FUNCTION_ROW)};

const Builtin *builtin_find(const char *name) {
    for (size_t i = 0; i < COUNT_OF(builtins); i++)
        if (strcmp(builtins[i].name, name) == 0) return &builtins[i];
    return NULL;
}

const char *builtin_nearest(const char *name, const char *const *variable_names, size_t variable_count) {
    const char *variable = names_nearest(name, variable_names, variable_count);
    if (variable) return variable;
    const char *names[COUNT_OF(builtins)];
    for (size_t i = 0; i < COUNT_OF(builtins); i++)
        names[i] = builtins[i].name;
    return names_nearest(name, names, COUNT_OF(names));
}
