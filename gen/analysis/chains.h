// How each IK chain is solved, in words.
#ifndef ANALYSIS_CHAINS_H
#define ANALYSIS_CHAINS_H

#include "lower/program.h"
#include "support/diag.h"
#include "support/text.h"

// Adds each chain's method and its cost in the worst pose, and why it iterates if it does.
void describe_chains(Text *lines, const Program *program, Arena *arena);

// Reports each chain that iterates in some pose as an error. True if there is none.
bool require_exact_chains(const Program *program, Diag *diag);

// What to try when a bone that IK moves misses its test poses.
const char *advice_on_chains(const Program *program);

#endif
