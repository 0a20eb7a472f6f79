// The two forms in which a deformation is written down.
#ifndef SUPPORT_RIGID_H
#define SUPPORT_RIGID_H

#include <stdbool.h>

// From a quaternion x, y, z, w of any length and a translation, to 3x4 by rows. False if the quaternion
// is zero.
bool rigid_to_matrix(const double *rigid, double *matrix);

#endif
