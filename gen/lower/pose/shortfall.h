// Between rotations less than 1.6 degrees apart, Blender mixes the quaternions and leaves the result short of
// unit length. The shortfall is 1 minus its square. The matrix of such a quaternion lies that share of the
// way from its rotation to the identity, so it distorts what it turns.
#ifndef LOWER_POSE_SHORTFALL_H
#define LOWER_POSE_SHORTFALL_H

#include "map/rig.h"

// Metres from the bone's head to the farthest head, tail or socket that it carries, at rest.
double carried_reach(const Rig *rig, int bone);

// Whether a mix of quaternions whose cosine is 1 - `gap` can move a point at `reach` metres by over half the
// tolerance. If not, the bone stays rigid and cheap.
bool shortfall_shows(double gap, double reach);

// The widest such gap along a path, among the segments that are mixed so.
double path_shortfall_gap(const Path *path);

// Whether Follow Curve on this path shears the bone enough to show.
bool path_shears(const Rig *rig, int bone, const Path *path);

#endif
