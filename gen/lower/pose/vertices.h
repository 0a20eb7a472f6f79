// The frames that Blender makes from a mesh's vertices, for vertex parents and for vertex groups as targets.
#ifndef LOWER_POSE_VERTICES_H
#define LOWER_POSE_VERTICES_H

#include "lower/lowering.h"

// Reads the targets that the vertices are made of.
typedef Pose TargetReader(Lowering *lowering, const Target *target);

Pose vertices_frame(Lowering *lowering, const Vertices *vertices, TargetReader *read);

// Only the origin counts.
Pose vertices_point(Lowering *lowering, const Vertices *vertices, TargetReader *read);

#endif
