#include "rigc_path_rates.h"

/* A unit vector and its rate. */
typedef struct {
    rig_vec3 unit, rate;
} swaying;

/* Adds those of a vector's direction. False if it has none. */
static bool add_swaying(swaying *sum, rig_vec3 v, rig_vec3 rate) {
    const rig_real square = rig_vec3_dot(v, v);
    if (!(square > RIG_LEAST_HEADING)) return false;
    const rig_real inverse = 1 / rig_sqrt(square);
    const rig_vec3 unit = rig_vec3_scale(v, inverse);
    const rig_vec3 across = rig_vec3_sub(rate, rig_vec3_scale(unit, rig_vec3_dot(unit, rate)));
    sum->unit = rig_vec3_add(sum->unit, unit);
    sum->rate = rig_vec3_add(sum->rate, rig_vec3_scale(across, inverse));
    return true;
}

static void copy_swaying(swaying *to, const swaying *from) {
    rig_vec3_set(&to->unit, from->unit);
    rig_vec3_set(&to->rate, from->rate);
}

static void add_segment(swaying *sum, const rig_moving_line *moving, const rig_real *station) {
    add_swaying(sum, rig_station_run(station), rig_station_run(rig_station_rates(moving, station)));
}

void rig_polyline_stretch(rig_moving_line *moving, const rig_real *control_rates, rig_real *rates) {
    const rig_polyline *line = &moving->line;
    rig_polyline_weigh(line->table, control_rates, rates);
    moving->control_rates = control_rates;
    moving->rates = rates;
    moving->length_rate = rates[RIG_STATION_DISTANCE] = 0;
    for (const rig_real *station = line->first; station <= line->last; station += RIG_STATION_SIZE) {
        moving->length_rate +=
            rig_vec3_dot(rig_station_run(station), rig_station_run(rates)) / rig_station_width(station);
        rates += RIG_STATION_SIZE;
        rates[RIG_STATION_DISTANCE] = moving->length_rate;
    }
}

/* As rig_polyline_turn finds it. `heading` holds the one before, and stays where the path says nothing. */
static void find_heading(const rig_moving_line *moving, const rig_real *station, swaying *heading) {
    const rig_polyline *line = &moving->line;
    const bool is_first = station == line->first, is_last = station > line->last;
    swaying sum, found;
    sum.unit = sum.rate = found.unit = found.rate = rig_vec3_make(0, 0, 0);
    if (line->table[RIG_PATH_IS_CLOSED] != 0 || !(is_first || is_last)) {
        add_segment(&sum, moving, is_first ? line->last : station - RIG_STATION_SIZE);
        add_segment(&sum, moving, station);
    } else if (!add_swaying(&sum, rig_polyline_end(line->table, line->controls, is_last),
                            rig_polyline_end(line->table, moving->control_rates, is_last))) {
        add_segment(&sum, moving, is_last ? line->last : station);
    }
    if (add_swaying(&found, sum.unit, sum.rate)) copy_swaying(heading, &found);
}

/* A roll is the part of an angular velocity that is about the path. This is a level frame's. */
static rig_real level_roll(const swaying *heading) {
    const rig_real flat = heading->unit.x * heading->unit.x + heading->unit.y * heading->unit.y;
    if (rig_is_upright(heading->unit)) return 0;
    return heading->unit.z * rig_vec3_cross(heading->unit, heading->rate).z / flat;
}

/* What a frame's roll gains as it is carried the shortest way between two headings. */
static rig_real carried_roll(const swaying *from, const swaying *to) {
    const rig_real nearness = 1 + rig_vec3_dot(from->unit, to->unit);
    const rig_real swept =
        rig_vec3_dot(rig_vec3_cross(from->unit, to->unit), rig_vec3_add(from->rate, to->rate));
    return nearness > RIG_LEAST_HEADING ? -swept / nearness : 0;
}

static void add_roll(const rig_moving_line *moving, const rig_real *station, rig_vec3 spin, rig_real roll) {
    const rig_vec3 heading = rig_quat_rotate(rig_path_quat(station), rig_vec3_make(0, 0, 1));
    rig_path_put_vec3(rig_station_rates(moving, station), rig_vec3_add(spin, rig_vec3_scale(heading, roll)));
}

void rig_polyline_spin(const rig_moving_line *moving) {
    const rig_polyline *line = &moving->line;
    const size_t count = (size_t)line->table[RIG_SHAPE_POINT_COUNT];
    const int twist = (int)line->table[RIG_SHAPE_TWIST];
    swaying heading, before, first;
    rig_real roll = 0;
    heading.unit = rig_vec3_make(0, 0, 1);
    heading.rate = rig_vec3_make(0, 0, 0);
    copy_swaying(&first, &heading);
    for (size_t step = 0; step < count; step++) {
        const rig_real *station = line->first + rig_polyline_visit(line->table, step) * RIG_STATION_SIZE;
        copy_swaying(&before, &heading);
        if (twist != RIG_TWIST_UNKNOWN) find_heading(moving, station, &heading);
        if (step == 0) copy_swaying(&first, &heading);
        roll = step == 0 || twist == RIG_TWIST_LEVEL ? level_roll(&heading)
                                                     : roll + carried_roll(&before, &heading);
        add_roll(moving, station, rig_vec3_cross(heading.unit, heading.rate), roll);
    }
    const rig_real gap = level_roll(&first) - roll - carried_roll(&heading, &first);
    for (size_t step = 0; twist == RIG_TWIST_CLOSING && step < count; step++) {
        const rig_real *station = line->first + rig_polyline_visit(line->table, step) * RIG_STATION_SIZE;
        add_roll(moving, station, rig_path_vec3(rig_station_rates(moving, station)),
                 gap * (rig_real)(step + 1) / (rig_real)count);
    }
    if (line->table[RIG_PATH_IS_CLOSED] != 0)
        rig_path_put_vec3(rig_station_rates(moving, line->last + RIG_STATION_SIZE),
                          rig_path_vec3(moving->rates));
}
