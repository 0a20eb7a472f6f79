// A constraint's influence.
#ifndef GEOMETRY_BLEND_H
#define GEOMETRY_BLEND_H

#include "geometry/transform.h"

// The origin and the stretch move in a straight line, and the rotation along the shortest arc.
Transform transform_blend(Ir *ir, Transform from, Transform to, IrValue fraction);

#endif
