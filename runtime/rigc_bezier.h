/* Internal. Divides a B-Bone's curve by length. */
#ifndef RIGC_BEZIER_H
#define RIGC_BEZIER_H

#include "rigc_types.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A cubic Bezier curve from the origin, by x, y and z of its other three control points. */
enum { RIG_BEZIER_SIZE = 9 };

#define rig_bezier_divide RIG_LINK_NAME(rig_bezier_divide)
#define rig_bezier_divide_rates RIG_LINK_NAME(rig_bezier_divide_rates)

/* table: the number of cuts. in: the curve, then each cut's share of its length, in rising order. out: the
 * curve's parameter at each cut. Lengths are those of 32 chords, as in Blender. */
void rig_bezier_divide(const rig_real *table, const rig_real *in, rig_real *out);

/* in: as above, and then the rate of each of those numbers. out: the rates of the parameters. */
void rig_bezier_divide_rates(const rig_real *table, const rig_real *in, rig_real *out);

#ifdef __cplusplus
}
#endif

#endif
