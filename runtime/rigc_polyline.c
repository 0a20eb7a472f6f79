#include "rigc_polyline.h"

void rig_polyline_weigh(const rig_real *table, const rig_real *controls, rig_real *stations) {
    const int count = (int)table[RIG_SHAPE_POINT_COUNT], rows = count + (int)table[RIG_PATH_IS_CLOSED];
    const rig_real *row = table + RIG_SHAPE_HEADING_SIZE;
    for (int i = 0; i < rows; i++, stations += RIG_STATION_SIZE) {
        if (i == count) row = table + RIG_SHAPE_HEADING_SIZE;
        stations[RIG_SPOT_RADIUS] = row[0];
        rig_path_put_quat(stations, rig_quat_make(0, 0, row[1], row[2]));
        row += 3;
        rig_vec3 sum = rig_vec3_make(0, 0, 0);
        for (int terms = (int)*row++; terms > 0; terms--, row += 2)
            sum =
                rig_vec3_add(sum, rig_vec3_scale(rig_path_vec3(controls + 3 * (size_t)(int)row[0]), row[1]));
        rig_path_put_vec3(stations + RIG_SPOT_PLACE, sum);
    }
}

const rig_real *rig_polyline_place(rig_polyline *line, const rig_real *table, const rig_real *in,
                                   rig_real *stations) {
    const size_t segments = (size_t)(table[RIG_SHAPE_POINT_COUNT] + table[RIG_PATH_IS_CLOSED]) - 1;
    rig_polyline_weigh(table, in, stations);
    line->table = table;
    line->controls = in;
    line->first = stations;
    line->last = stations + (segments - 1) * RIG_STATION_SIZE;
    rig_real length = stations[RIG_STATION_DISTANCE] = 0;
    for (; stations <= line->last; stations += RIG_STATION_SIZE) {
        const rig_vec3 run = rig_station_run(stations);
        length += rig_sqrt(rig_vec3_dot(run, run));
        stations[RIG_STATION_SIZE + RIG_STATION_DISTANCE] = length;
    }
    line->length = length;
    line->per_length = 1 / rig_max(length, RIG_SHORTEST_SEGMENT);
    return in + 3 * (size_t)table[RIG_SHAPE_CONTROLS];
}

const rig_real *rig_polyline_segment(const rig_polyline *line, rig_real distance) {
    const rig_real *station = line->first;
    for (size_t count = (size_t)(line->last - line->first) / RIG_STATION_SIZE + 1; count > 1;) {
        const size_t half = count / 2;
        const rig_real *middle = station + half * RIG_STATION_SIZE;
        station = distance > middle[RIG_STATION_DISTANCE] ? middle : station;
        count -= half;
    }
    return station;
}
