// The Make rule of `rigc gen --depfile`.
#ifndef CLI_DEPFILE_H
#define CLI_DEPFILE_H

#include "support/diag.h"
#include "support/text.h"

// Adds a path to the rule's targets or its prerequisites. Reports one that Make cannot spell.
void depfile_add(Text *rule, const char *path, bool is_target, Diag *diag);

// A depfile cannot carry a mark, since not every build tool allows comments there. It is known by being one
// line with no recipe, whose targets are all C, the first of them a header.
bool depfile_is_at(const char *path);

#endif
