// Says why a text is not JSON, in terms of what its writer probably did.
#ifndef MAP_SYNTAX_ERROR_H
#define MAP_SYNTAX_ERROR_H

#include <jansson.h>

#include "support/diag.h"
#include "support/text.h"

// Jansson gave `error` for these bytes.
void report_syntax_error(const Text *bytes, const json_error_t *error, Diag *diag);

#endif
