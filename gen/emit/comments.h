// The headings and comments between a function's statements.
#ifndef EMIT_COMMENTS_H
#define EMIT_COMMENTS_H

#include "emit/plan.h"

typedef struct Commentary Commentary;

// Only those of x.c get more than headings.
Commentary *commentary_new(const Plan *plan, const CFunction *function, Arena *arena);

// Call both before every step, in order: the headings of its round and its bone, and the drivers that end
// there.
void comment_on_place(Text *out, Commentary *commentary, const IrStep *step);
void comment_on_drivers(Text *out, Commentary *commentary, const IrStep *step);

// What stands before the function: its cost, and how to read it.
void comment_on_function(Text *out, const CFunction *function, bool with_legend);

#endif
