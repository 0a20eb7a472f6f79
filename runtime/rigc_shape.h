/* Internal. A shape is a path whose control points move, so each call tessellates it. */
#ifndef RIGC_SHAPE_H
#define RIGC_SHAPE_H

#include "rigc_shape_table.h"

#ifdef __cplusplus
extern "C" {
#endif

#define rig_shape_point RIG_LINK_NAME(rig_shape_point)
#define rig_shape_followers RIG_LINK_NAME(rig_shape_followers)
#define rig_shape_faces RIG_LINK_NAME(rig_shape_faces)

/* As those of rigc_path.h, but `in` starts with x, y and z of each control point, and distances are lengths.
 * After the path, a point's table holds 1 if it takes a distance in place of a fraction. */
void rig_shape_point(const rig_real *table, const rig_real *in, rig_real *out);
void rig_shape_followers(const rig_real *table, const rig_real *in, rig_real *out);
void rig_shape_faces(const rig_real *table, const rig_real *in, rig_real *out);

#ifdef __cplusplus
}
#endif

#endif
