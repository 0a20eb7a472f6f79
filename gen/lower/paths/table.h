// A path as the constant table of runtime/rigc_path.h or of rigc_shape_table.h.
#ifndef LOWER_PATHS_TABLE_H
#define LOWER_PATHS_TABLE_H

#include "map/rig.h"

// A solver's table under construction.
typedef struct {
    Arena *arena;
    double *numbers;
    const char **labels; // as in IrCall
    size_t count;
} PathTable;

// Adds a row. The label may be NULL.
void table_add(PathTable *table, const char *label, const double *numbers, size_t count);

double path_length(const Path *path);

// Of the path scaled about its origin.
PathTable path_table(const Path *path, double scale, Arena *arena);

// A path that keeps its shape may be a shape too, whose control points are then its points.
PathTable shape_table(const Path *path, Arena *arena);
size_t shape_control_count(const Path *path);

#endif
