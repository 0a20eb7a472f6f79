// Whether a map is of a .blend as it is now. The checksums in the map tell, without Blender.
#ifndef CLI_FRESHNESS_H
#define CLI_FRESHNESS_H

#include "support/text.h"

// Why the map is out of date, or NULL. Adds the path of each file that it was exported from to `paths`, one a
// line.
const char *why_stale(const char *map, const char *blend, Text *paths, Arena *arena);

#endif
