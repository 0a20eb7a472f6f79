// Poses are kept relative to a tree of rigid motions, so that work between neighbours never sees the
// motion that they share: a cylinder on a swinging axle is solved as if the axle stood still.
#ifndef GEOMETRY_ANCHOR_H
#define GEOMETRY_ANCHOR_H

#include "geometry/transform.h"

// A moving copy of rig space. NULL is rig space itself.
typedef struct Anchor {
    const struct Anchor *parent;
    Vec3 pivot, moved_pivot; // `local` turns about the first, and takes it to the second
    size_t depth;
    Transform local, whole; // into the parent anchor, and into rig space; each basis is the identity
} Anchor;

typedef struct {
    const Anchor *anchor;
    Transform local;
} Pose;

// The motion that turns about `pivot` and takes it to `moved_pivot`; `parent` itself if that is no motion.
const Anchor *anchor_new(Ir *ir, Arena *arena, const Anchor *parent, Quat turn, Vec3 pivot, Vec3 moved_pivot);

Transform pose_in(Ir *ir, Pose pose, const Anchor *anchor);
Pose pose_mul(Ir *ir, Pose pose, Transform offset);

// inverse(space) * pose.
Transform pose_relative(Ir *ir, Pose space, Pose pose);

// In rig space, an anchor at a time. That is cheapest for a function that needs no bone's whole motion.
Vec3 pose_origin_alone(Ir *ir, Pose pose);

#endif
