// A quicker form of a function, for controls within their declared ranges, where most guards cannot fire.
#ifndef EMIT_SHORTCUT_H
#define EMIT_SHORTCUT_H

#include "emit/plan.h"

// Where it pays, a function that may take a shortcut becomes that form, and hands other controls on to a copy
// of its old self. Both give the same bits.
void plan_shortcuts(Plan *plan, Arena *arena);

#endif
