// How Copy Transforms and Action combine a transform with their owner's.
#ifndef LOWER_CONSTRAINTS_MIX_H
#define LOWER_CONSTRAINTS_MIX_H

#include "geometry/transform.h"

typedef enum {
    MIX_REPLACE,
    MIX_BEFORE_FULL,
    MIX_BEFORE,
    MIX_BEFORE_SPLIT,
    MIX_AFTER_FULL,
    MIX_AFTER,
    MIX_AFTER_SPLIT
} Mix;
extern const char *const MIX_MODES[];

Transform mixed_transform(Ir *ir, Transform owner, Transform other, Mix mix);

#endif
