// A constraint's influence.
#ifndef GEOMETRY_BLEND_H
#define GEOMETRY_BLEND_H

#include "geometry/transform.h"

typedef struct {
    Transform frame;
    IrValue arc_cosine; // of half the angle between the two rotations
} Blend;

// The origin and the stretch move in a straight line, and the rotation along the shortest arc.
Blend transform_blend(Ir *ir, Transform from, Transform to, IrValue fraction);

// The symmetric factor of its 3x3 part, which is a rotation times this.
Mat3 transform_stretch(Ir *ir, Transform t);

#endif
