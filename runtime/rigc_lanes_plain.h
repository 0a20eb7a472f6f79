/* Internal; part of rigc_lanes_type.h. One lane, in plain C. */
#ifndef RIGC_LANES_PLAIN_H
#define RIGC_LANES_PLAIN_H

#include "rigc_math.h"

typedef rig_real rig_lanes, rig_unaligned_lanes;
typedef bool rig_mask;

#define RIG_LANE(lanes, index) (lanes)
#define RIG_EACH_LANE(macro) macro(0)

#define rig_lanes_splat rig_splat
#define rig_lanes_opaque rig_opaque
#define rig_lanes_finite rig_finite
#define rig_lanes_is_finite rig_is_finite
#define rig_lanes_abs rig_abs
#define rig_lanes_min rig_min
#define rig_lanes_max rig_max
#define rig_lanes_sqrt rig_sqrt
#define rig_lanes_select rig_select
#define rig_lanes_less rig_less
#define rig_lanes_less_equal(a, b) ((a) <= (b))
#define rig_lanes_equal(a, b) ((a) == (b))
#define rig_lanes_not(a) (!(a))
#define rig_lanes_and(a, b) ((a) && (b))
#define rig_lanes_or(a, b) ((a) || (b))

#endif
