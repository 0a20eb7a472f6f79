// JSON to a checked Rig.
#ifndef MAP_MAP_H
#define MAP_MAP_H

#include "map/rig.h"

// Lists the constraint types that the compiler has: the one at `index`, or NULL past the last.
typedef const ConstraintSpec *ConstraintCatalog(size_t index);

// Whether the path names a Live2D pose file, which map_read_file looks for beside a map.
bool map_is_part_file(const char *path);

typedef enum { NOT_A_MAP, MAP_WITHOUT_HASH, MAP_WITH_HASH } MapOrigin;

// Whether a file is a rig map, valid or not, and whether an export can tell that it was edited. Reports
// nothing.
MapOrigin map_origin(const char *path);

// Both report every fault that they find, and then return NULL. The Rig lives in `arena`.
const Rig *map_read_file(const char *path, ConstraintCatalog *catalog, Arena *arena, Diag *diag);
const Rig *map_read_bytes(const char *bytes, size_t size, ConstraintCatalog *catalog, Arena *arena,
                          Diag *diag);

#endif
