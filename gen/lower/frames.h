// Between a map's frames and constant transforms.
#ifndef LOWER_FRAMES_H
#define LOWER_FRAMES_H

#include "geometry/transform.h"
#include "map/rig.h"

Transform transform_const(Ir *ir, const Frame *frame);
Frame transform_numbers(const Ir *ir, Transform constant);

#endif
