// The two ways in which the tracking constraints turn their owner.
#ifndef LOWER_CONSTRAINTS_AIMING_H
#define LOWER_CONSTRAINTS_AIMING_H

#include "geometry/transform.h"

// Turned along the shortest arc from `from`, the unit direction of its axis or the opposite, to `to`.
Transform transform_swung(Ir *ir, Transform t, int axis, Vec3 from, Vec3 to);

// A rotation, turned about one of its own axes until its own direction `ahead` faces `to` as nearly as it
// can.
Transform transform_swivelled(Ir *ir, Transform rotation, int axis, Vec3 ahead, Vec3 to);

#endif
