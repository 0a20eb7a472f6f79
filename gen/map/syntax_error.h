// Says why a text is not JSON, in terms of what its writer probably did.
#ifndef MAP_SYNTAX_ERROR_H
#define MAP_SYNTAX_ERROR_H

#include <jansson.h>

#include "map/encoding.h"

// Jansson gave `error` after reading `text` up to `stop`.
void report_syntax_error(Span text, const char *stop, const json_error_t *error, Diag *diag);

// The first byte from `at` that is not JSON white space, or `end`.
const char *skip_json_space(const char *at, const char *end);

#endif
