// `rigc check --ranges`: what a rig does while its controls stay within their declared ranges.
#ifndef ANALYSIS_RANGES_H
#define ANALYSIS_RANGES_H

#include "lower/program.h"

// Prints each aim's length and whatever is safe, and warns of the rest.
void report_ranges(const Program *program, Diag *diag);

#endif
