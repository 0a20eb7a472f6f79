/* Internal. Lays a chain of joints along a shape. */
#ifndef RIGC_SPLINE_H
#define RIGC_SPLINE_H

#include "rigc_shape_table.h"

#ifdef __cplusplus
extern "C" {
#endif

/* What the table holds after the shape. */
enum { RIG_SPLINE_STEP_COUNT, RIG_SPLINE_KEEPS_LENGTHS, RIG_SPLINE_TAIL_SIZE };

/* A joint starts with its x, y and z. */
enum {
    RIG_JOINT_RADIUS = 3,
    RIG_JOINT_HOLD,    /* how much of the step that ends there is on the curve, 0..1 */
    RIG_JOINT_SEGMENT, /* for its derivative: where in the stations its segment starts, */
    RIG_JOINT_ALONG,   /* and its share of that segment's length, which may lie beyond 0..1 */
    RIG_SPLINE_JOINT_SIZE
};

#define rig_spline_lay RIG_LINK_NAME(rig_spline_lay)

/* in: x, y and z of each control point, then two numbers a step. A step is its first number's share of the
 * curve's length. If lengths are kept, the second is instead the straight distance between its joints, and
 * the first is the length along the curve from which to look for the joint. out: a joint at the curve's start
 * and one after each step, and then the shape's scratch. */
void rig_spline_lay(const rig_real *table, const rig_real *in, rig_real *out);

#ifdef __cplusplus
}
#endif

#endif
