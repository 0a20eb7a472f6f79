// Maps written in C strings, with ' for ".
#ifndef TESTS_SUPPORT_QUOTED_MAP_H
#define TESTS_SUPPORT_QUOTED_MAP_H

#include "map/map.h"
#include "support/messages.h"

const Rig *read_quoted(Messages *messages, const char *json);

// Reads {'format_version': 1, <members>}, which must give no message.
const Rig *read_clean_map(Messages *messages, const char *members);

// Reads the same, which must be refused, and returns the messages.
const char *map_errors(Messages *messages, const char *members);

#endif
