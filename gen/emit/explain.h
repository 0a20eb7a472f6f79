// The words that lead from generated code back to the rig. All that is added is safe inside a comment.
#ifndef EMIT_EXPLAIN_H
#define EMIT_EXPLAIN_H

#include "map/rig.h"
#include "support/text.h"

// The bone's or the property's, as the rigger wrote it.
const char *scope_name(const Rig *rig, size_t scope);

// `value` may be NULL.
bool is_driver(const Value *value);

// Where it is, its formula, and what its variables are.
void explain_driver(Text *out, const Rig *rig, const Value *driver);

// Where it is, and its target.
void explain_constraint(Text *out, const Rig *rig, const Constraint *constraint);

#endif
