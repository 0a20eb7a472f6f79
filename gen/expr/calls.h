// Checks the arguments of a call as Python does, and builds its node.
#ifndef EXPR_CALLS_H
#define EXPR_CALLS_H

#include "expr/builtins.h"
#include "expr/phrase.h"

typedef struct {
    Token keyword; // of length 0 for a plain argument
    Phrase value;
} Argument;

typedef struct {
    Token name;
    const Builtin *builtin;
    Argument *args;
    size_t arg_count;
} Call;

Phrase phrase_call(Parser *p, const Call *call);

#endif
