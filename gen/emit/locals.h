// What a function's statements are called: a bone or a property, and then what the value is to it. A name
// depends only on the statements around it, so an edit elsewhere in the rig leaves it alone.
#ifndef EMIT_LOCALS_H
#define EMIT_LOCALS_H

#include "emit/plan.h"

// Sets `identifiers`, by value, for every statement of the function's schedule.
void name_statements(const Plan *plan, const CFunction *function, const IrStep *const *step_of,
                     NameScope *locals, const char **identifiers);

#endif
