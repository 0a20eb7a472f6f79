// Frames along a cubic Bezier curve that runs from the origin to a point on the Y axis.
#ifndef GEOMETRY_BEND_H
#define GEOMETRY_BEND_H

#include "geometry/transform.h"

enum { MOST_BEND_SEGMENTS = 32 };

typedef struct {
    Vec3 handle; // from this end to its control point
    IrValue roll;
    Vec3 scale; // X and Z of the frame there; Y is the relative length of the segment there
} CurveEnd;

// The length of handle that makes a circular arc between two unit directions, on a chord of 1.
IrValue arc_handle_length(Ir *ir, Vec3 start, Vec3 end);

// The turn that takes Y straight to a direction, after a roll about Y.
Quat turn_along(Ir *ir, Vec3 direction, IrValue roll);

// Fills `frames` with one at the start of each segment, and one at the end.
void bend_frames(Ir *ir, IrValue length, const CurveEnd ends[2], int segments, Transform *frames);

#endif
