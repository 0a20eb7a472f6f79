/* Internal. A shape's tessellation. */
#ifndef RIGC_POLYLINE_H
#define RIGC_POLYLINE_H

#include "rigc_path_lookup.h"
#include "rigc_shape_table.h"

/* A closed one ends with its first station again. */
typedef struct {
    const rig_real *table, *controls;
    rig_real *first, *last; /* the stations that start the first and the last segment */
    rig_real length, per_length;
} rig_polyline;

#define RIG_SHORTEST_SEGMENT RIG_R(1e-12)

/* The least squared length of a vector whose direction counts. */
#define RIG_LEAST_HEADING RIG_R(1e-14)

/* So nearly straight up or down that Blender gives a level frame a fixed roll. */
static inline bool rig_is_upright(rig_vec3 heading) {
    return rig_abs(heading.x) + rig_abs(heading.y) < RIG_R(1e-4);
}

#define rig_polyline_weigh RIG_LINK_NAME(rig_polyline_weigh)
#define rig_polyline_place RIG_LINK_NAME(rig_polyline_place)
#define rig_polyline_segment RIG_LINK_NAME(rig_polyline_segment)
#define rig_polyline_turn RIG_LINK_NAME(rig_polyline_turn)
#define rig_polyline_look_up RIG_LINK_NAME(rig_polyline_look_up)

/* Gives each station its weighted sum of the control points as a place, its radius, and its tilt as a turn.
 */
void rig_polyline_weigh(const rig_real *table, const rig_real *controls, rig_real *stations);

/* Does that, and measures the distances. Gives what follows the control points in `in`. */
const rig_real *rig_polyline_place(rig_polyline *line, const rig_real *table, const rig_real *in,
                                   rig_real *stations);

/* The station that starts the segment of a distance. */
const rig_real *rig_polyline_segment(const rig_polyline *line, rig_real distance);

/* Turns the placed stations along the path. */
void rig_polyline_turn(const rig_polyline *line);

/* At a fraction that rig_path_fraction gave. */
void rig_polyline_look_up(const rig_polyline *line, rig_real fraction, rig_path_spot *spot);

RIG_PRIMITIVE rig_vec3 rig_station_place(const rig_real *station) {
    return rig_path_vec3(station + RIG_SPOT_PLACE);
}

/* From a station to the next. */
RIG_PRIMITIVE rig_vec3 rig_station_run(const rig_real *station) {
    return rig_vec3_sub(rig_station_place(station + RIG_STATION_SIZE), rig_station_place(station));
}

RIG_PRIMITIVE rig_real rig_station_width(const rig_real *station) {
    const rig_real width = station[RIG_STATION_SIZE + RIG_STATION_DISTANCE] - station[RIG_STATION_DISTANCE];
    return rig_max(width, RIG_SHORTEST_SEGMENT);
}

/* The way that an open path heads at its start, for an `end` of 0, or at its end, for 1. */
RIG_PRIMITIVE rig_vec3 rig_polyline_end(const rig_real *table, const rig_real *controls, size_t end) {
    const rig_real *pair = table + RIG_SHAPE_ENDS + 2 * end;
    return rig_vec3_sub(rig_path_vec3(controls + 3 * (size_t)pair[1]),
                        rig_path_vec3(controls + 3 * (size_t)pair[0]));
}

/* The stations are turned in this order, where `step` counts up from 0. */
RIG_PRIMITIVE size_t rig_polyline_visit(const rig_real *table, size_t step) {
    if (table[RIG_SHAPE_TWIST] != RIG_TWIST_CLOSING) return step;
    return (step ? step : (size_t)table[RIG_SHAPE_POINT_COUNT]) - 1;
}

#endif
