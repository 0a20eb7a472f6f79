// Rest geometry with Blender's float noise taken out, so that what the rigger made equal is equal.
#ifndef GEOMETRY_SNAP_H
#define GEOMETRY_SNAP_H

#include "geometry/transform.h"

// Sizes seen so far; one within noise of an earlier one becomes that one.
typedef struct {
    double *sizes; // open addressing by grid cell; 0 is empty
    size_t count, capacity;
} SnapTable;

// Set `ir`, `arena` and `extent`, and zero the rest.
typedef struct {
    Ir *ir;
    Arena *arena;
    double extent; // metres across the rig
    SnapTable positions, directions;
} Snapper;

// Each leaves what is not constant as it is.
Vec3 snap_point(Snapper *snapper, Vec3 point);
Transform snap_transform(Snapper *snapper, Transform t);

#endif
