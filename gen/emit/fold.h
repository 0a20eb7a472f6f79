// Keeps the lines of generated C short, so that no emitter has to count columns.
#ifndef EMIT_FOLD_H
#define EMIT_FOLD_H

#include "support/text.h"

enum { LINE_WIDTH = 120 }; // bytes

// Breaks longer lines of code, comments and directives. Only a name or a string can still be too long.
void fold_lines(Text *source);

#endif
