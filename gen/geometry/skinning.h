// Blends the motions of several bones into that of one vertex.
#ifndef GEOMETRY_SKINNING_H
#define GEOMETRY_SKINNING_H

#include "geometry/transform.h"

typedef struct {
    Transform motion;
    Transform rest; // the frame that the motion starts from
    IrValue share;  // they add up to 1
} Influence;

Transform linear_skin(Ir *ir, const Influence *influences, size_t count);

// What is rigid in each motion blends as a dual quaternion, and the scale that comes before it as a matrix.
// That scale is about each bone's head, or about `centre` if that is given.
Transform screw_skin(Ir *ir, const Influence *influences, size_t count, const Vec3 *centre);

#endif
