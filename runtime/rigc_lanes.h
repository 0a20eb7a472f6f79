/* Internal. One value of several instances. Each operation gives the bits of its scalar twin. */
#ifndef RIGC_LANES_H
#define RIGC_LANES_H

#include "rigc_batch.h"
#include "rigc_generated.h"
#include "rigc_lanes_type.h"

#define RIG_T rig_lanes
#define RIG_FN(name) rig_lanes_##name
#include "rigc_math_kernels.h"

RIG_PRIMITIVE rig_lanes rig_lanes_clamp(rig_lanes x, rig_lanes low, rig_lanes high) {
    return rig_lanes_min(rig_lanes_max(x, low), high);
}

/* Branching maths runs a lane at a time. */
#define RIG_DEFINE_BY_LANE(name, parameters, arguments)                                                      \
    RIG_KERNEL rig_lanes rig_lanes_##name parameters {                                                       \
        for (size_t i = 0; i < RIG_LANE_COUNT; i++)                                                          \
            RIG_LANE(a, i) = rig_##name arguments;                                                           \
        return a;                                                                                            \
    }
RIG_DEFINE_BY_LANE(exp, (rig_lanes a), (RIG_LANE(a, i)))
RIG_DEFINE_BY_LANE(log, (rig_lanes a), (RIG_LANE(a, i)))
RIG_DEFINE_BY_LANE(pow, (rig_lanes a, rig_lanes b), (RIG_LANE(a, i), RIG_LANE(b, i)))
RIG_DEFINE_BY_LANE(fmod, (rig_lanes a, rig_lanes b), (RIG_LANE(a, i), RIG_LANE(b, i)))
#undef RIG_DEFINE_BY_LANE

typedef void rig_lane_solver(const rig_real *table, const rig_real *in, rig_real *out);

/* Leaves zeros in the lanes where `wanted`, if given, is not above 0. `lane` has room for one lane's inputs
 * and results. */
static inline void rig_lanes_solve(rig_lane_solver *solver, const rig_real *table, const rig_lanes *in,
                                   size_t in_count, rig_lanes *out, size_t out_count, rig_real *lane,
                                   const rig_lanes *wanted) {
    for (size_t k = 0; k < out_count; k++)
        out[k] = rig_lanes_opaque(rig_lanes_splat(0));
    for (size_t i = 0; i < RIG_LANE_COUNT; i++) {
        if (wanted && !(RIG_LANE(*wanted, i) > 0)) continue;
        for (size_t k = 0; k < in_count; k++)
            lane[k] = rig_opaque(RIG_LANE(in[k], i));
        solver(table, lane, lane + in_count);
        for (size_t k = 0; k < out_count; k++)
            RIG_LANE(out[k], i) = rig_opaque(lane[in_count + k]);
    }
}

RIG_PRIMITIVE rig_lanes rig_lanes_load(const rig_real *block, size_t value) {
    return *(const rig_unaligned_lanes *)(block + value * RIG_BATCH_BLOCK);
}

RIG_PRIMITIVE void rig_lanes_store(rig_real *block, size_t value, rig_lanes lanes) {
    *(rig_unaligned_lanes *)(block + value * RIG_BATCH_BLOCK) = lanes;
}

RIG_PRIMITIVE void rig_lanes_put_rigid(rig_real *block, size_t bone, rig_lanes qx, rig_lanes qy, rig_lanes qz,
                                       rig_lanes qw, rig_lanes tx, rig_lanes ty, rig_lanes tz) {
    rig_lanes_store(block, 7 * bone, qx);
    rig_lanes_store(block, 7 * bone + 1, qy);
    rig_lanes_store(block, 7 * bone + 2, qz);
    rig_lanes_store(block, 7 * bone + 3, qw);
    rig_lanes_store(block, 7 * bone + 4, tx);
    rig_lanes_store(block, 7 * bone + 5, ty);
    rig_lanes_store(block, 7 * bone + 6, tz);
}

RIG_PRIMITIVE void rig_lanes_store_all(rig_real *block, size_t first, size_t count, const rig_lanes *lanes) {
    for (size_t i = 0; i < count; i++)
        rig_lanes_store(block, first + i, rig_lanes_opaque(lanes[i]));
}

/* Calls `pose` on each vector's worth of `count` instances. */
RIG_PRIMITIVE void rig_lanes_for_each(void (*pose)(const rig_real *, rig_real *), const rig_real *controls,
                                      size_t control_count, rig_real *out, size_t out_count, size_t count) {
    for (size_t first = 0; first < count; first += RIG_LANE_COUNT)
        pose(control_count ? controls + RIG_BATCH_INDEX(control_count, first, 0) : controls,
             out_count ? out + RIG_BATCH_INDEX(out_count, first, 0) : out);
}

#endif
