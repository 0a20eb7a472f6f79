// A constraint's influence.
#ifndef LOWER_BLEND_H
#define LOWER_BLEND_H

#include "lower/transform.h"

// The origin and the stretch move in a straight line, and the rotation along the shortest arc.
Transform transform_blend(Ir *ir, Transform from, Transform to, IrValue fraction);

#endif
