// Calls of the runtime's functions on paths, and their derivatives.
#ifndef LOWER_PATHS_CALL_H
#define LOWER_PATHS_CALL_H

#include "geometry/vector.h"
#include "lower/paths/table.h"

typedef enum { PATH_POINT, PATH_FOLLOWERS, PATH_FACES, PATH_JOINTS } PathJob;

// Fill in the first five, and zero the rest.
typedef struct {
    Ir *ir;
    Arena *lasting; // outlives the graph
    PathJob job;
    const Path *path;
    const Vec3 *controls; // NULL to look the path up in a constant table, which PATH_JOINTS cannot

    Arena arena;
    PathTable table;
    IrCall call;
    IrValue *in;
} PathCall;

// Starts the table and the inputs with the path, scaled about its origin. Add the job's own to both.
void path_call_begin(PathCall *call, double scale);
void path_call_input(PathCall *call, IrValue value);

// Gives the results, and frees the rest. Calls with the same table should give it the same name.
const IrValue *path_call_end(PathCall *call, size_t out_count, const char *table_name);

#endif
