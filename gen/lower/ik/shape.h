// What a chain's freedoms have in common: a plane, a centre, or nothing to do.
#ifndef LOWER_IK_SHAPE_H
#define LOWER_IK_SHAPE_H

#include "lower/ik/steps.h"

// Finds a surface that `others` cannot take a point off, and that `freedom` can. Its `through` is left unset.
bool shape_find_surface(const Steps *steps, Freedoms others, const Freedom *freedom, Surface *surface);

// Whether they are all hinges or balls, and turn about one point.
bool shape_find_centre(const Steps *steps, Freedoms freedoms, Vec3 *centre);

// Leaves out the hinges that only spin `tip` on the spot, which Blender leaves as they are.
Freedoms shape_without_idle(const Steps *steps, Freedoms freedoms, Vec3 tip);

// A chain that lies in one plane with its goal stays in it. Then its balls become hinges, and the hinges that
// could only leave the plane are left out. Any other chain is returned as it is.
Freedoms shape_flattened(const Steps *steps, Freedoms freedoms, Vec3 tip, Vec3 goal);

#endif
