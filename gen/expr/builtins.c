#include "expr/builtins.h"

#include <math.h>
#include <string.h>

#include "support/name_table.h"

#define FUNCTION_ROW(id, spelling, fewest, most, in_simple)                                                  \
    {.name = (spelling),                                                                                     \
     .is_function = true,                                                                                    \
     .function = FUNCTION_##id,                                                                              \
     .fewest_args = (fewest),                                                                                \
     .most_args = (most),                                                                                    \
     .simple = (in_simple)},

static const Builtin builtins[] = {{.name = "pi", .value = M_PI, .simple = true},
                                   {.name = "True", .value = 1, .simple = true},
                                   {.name = "False", .value = 0, .simple = true},
                                   {.name = "e", .value = M_E},
                                   {.name = "tau", .value = 2 * M_PI},
                                   EXPR_FUNCTIONS(FUNCTION_ROW)};

const Builtin *builtin_find(const char *name) {
    for (size_t i = 0; i < COUNT_OF(builtins); i++)
        if (strcmp(builtins[i].name, name) == 0) return &builtins[i];
    return NULL;
}

bool builtin_is_simple_call(const Builtin *builtin, size_t arg_count) {
    bool python_form = builtin->function == FUNCTION_ROUND || builtin->function == FUNCTION_CLAMP;
    return builtin->simple && !(python_form && arg_count == 2);
}

const char *builtin_nearest(const char *name, const char *const *variable_names, size_t variable_count) {
    const char *variable = names_nearest(name, variable_names, variable_count);
    if (variable) return variable;
    const char *names[COUNT_OF(builtins)];
    for (size_t i = 0; i < COUNT_OF(builtins); i++)
        names[i] = builtins[i].name;
    return names_nearest(name, names, COUNT_OF(names));
}
