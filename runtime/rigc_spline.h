/* Internal. Lays a chain of joints along a curve whose control points may move. */
#ifndef RIGC_SPLINE_H
#define RIGC_SPLINE_H

#include "rigc_types.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The table is a heading, and a row for each point of the tessellation: its radius, a count of terms, and for
 * each term a control point's index and its weight. */
enum {
    RIG_SPLINE_IS_CLOSED,
    RIG_SPLINE_CONTROL_COUNT,
    RIG_SPLINE_POINT_COUNT,
    RIG_SPLINE_STEP_COUNT,
    RIG_SPLINE_KEEPS_LENGTHS,
    RIG_SPLINE_HEADING_SIZE
};

/* A joint: x, y, z, the radius, and how much of the step that ends there is on the curve, 0..1. */
enum { RIG_JOINT_RADIUS = 3, RIG_JOINT_HOLD, RIG_SPLINE_JOINT_SIZE };

#define rig_spline_lay RIG_LINK_NAME(rig_spline_lay)

/* in: x, y and z of each control point, then two numbers a step. A step is its first number's share of the
 * curve's length. If lengths are kept, the second is instead the straight distance between its joints, and
 * the first is the length along the curve from which to look for the joint. out: a joint at the curve's start
 * and one after each step, then a joint's worth of room for each point of the tessellation, and on a closed
 * curve for one more. */
void rig_spline_lay(const rig_real *table, const rig_real *in, rig_real *out);

#ifdef __cplusplus
}
#endif

#endif
