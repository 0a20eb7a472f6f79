#include "rigc_polyline.h"

RIG_PRIMITIVE rig_vec3 heading_or(rig_vec3 v, rig_vec3 fallback) {
    const rig_real square = rig_vec3_dot(v, v);
    return square > RIG_LEAST_HEADING ? rig_vec3_scale(v, 1 / rig_sqrt(square)) : fallback;
}

/* Halfway between the segments that meet at the station. Where that says nothing, it is `before`. `run` goes
 * from the direction of the segment behind to that of the one ahead. */
RIG_PRIMITIVE rig_vec3 heading_at(const rig_polyline *line, const rig_real *station, rig_vec3 before,
                                  rig_vec3 *run) {
    const rig_vec3 behind = *run;
    const bool is_last = station > line->last;
    if (!is_last) *run = heading_or(rig_station_run(station), rig_vec3_make(0, 0, 0));
    if (line->table[RIG_PATH_IS_CLOSED] == 0 && (station == line->first || is_last))
        return heading_or(rig_polyline_end(line->table, line->controls, is_last), heading_or(*run, before));
    return heading_or(rig_vec3_add(behind, *run), before);
}

/* The turn about Z whose angle has this cosine and sine, times any factor. */
static rig_quat roll_toward(rig_real cosine, rig_real sine) {
    const rig_real size = rig_sqrt(cosine * cosine + sine * sine);
    const rig_vec3 half =
        cosine >= 0 ? rig_vec3_make(sine, size + cosine, 0) : rig_vec3_make(size - cosine, sine, 0);
    const rig_real inverse = 1 / rig_sqrt(rig_vec3_dot(half, half));
    return rig_quat_make(0, 0, half.x * inverse, half.y * inverse);
}

/* Takes Z to `heading` and keeps X level. Straight up or down, X goes to -X. */
static rig_quat level_along(rig_vec3 heading) {
    const rig_real flat = heading.x * heading.x + heading.y * heading.y;
    const rig_quat swing =
        rig_is_upright(heading) ? rig_quat_make(0, 0, 1, 0) : roll_toward(-heading.y, heading.x);
    const rig_quat pitch = roll_toward(heading.z, rig_sqrt(flat));
    return rig_quat_mul(swing, rig_quat_make(pitch.z, 0, 0, pitch.w));
}

/* Turns a frame whose Z is along `from` the shortest way to `to`; about its own X if that is straight back.
 */
RIG_PRIMITIVE rig_quat carried_to(rig_quat frame, rig_vec3 from, rig_vec3 to) {
    const rig_vec3 axis = rig_vec3_cross(from, to), sum = rig_vec3_add(from, to);
    const rig_quat arc = rig_quat_make(axis.x, axis.y, axis.z, rig_vec3_dot(sum, sum) / 2);
    const rig_real square = rig_path_dot(arc, arc);
    if (!(square > RIG_LEAST_HEADING)) return rig_quat_mul(frame, rig_quat_make(1, 0, 0, 0));
    const rig_real inverse = 1 / rig_sqrt(square);
    return rig_quat_mul(rig_quat_make(arc.x * inverse, arc.y * inverse, arc.z * inverse, arc.w * inverse),
                        frame);
}

/* `gap` is the roll from where a whole lap carries the first frame to that frame itself. */
static void close_twist(const rig_polyline *line, rig_quat gap) {
    const size_t count = (size_t)line->table[RIG_SHAPE_POINT_COUNT];
    const rig_real half_step = rig_atan2(gap.w < 0 ? -gap.z : gap.z, rig_abs(gap.w)) / (rig_real)count;
    const rig_real sine = rig_sin(half_step), cosine = rig_cos(half_step);
    rig_quat roll = rig_quat_make(0, 0, 0, 1);
    for (size_t step = 0; step < count; step++) {
        rig_real *station = line->first + rig_polyline_visit(line->table, step) * RIG_STATION_SIZE;
        roll = rig_quat_make(0, 0, roll.z * cosine + roll.w * sine, roll.w * cosine - roll.z * sine);
        rig_path_put_quat(station, rig_quat_mul(rig_path_quat(station), roll));
    }
}

void rig_polyline_turn(const rig_polyline *line) {
    const size_t count = (size_t)line->table[RIG_SHAPE_POINT_COUNT];
    const int twist = (int)line->table[RIG_SHAPE_TWIST];
    if (twist == RIG_TWIST_UNKNOWN) return;
    rig_vec3 heading = rig_vec3_make(0, 0, 1), first_heading = heading;
    rig_quat frame = rig_quat_make(0, 0, 0, 1), first_frame = frame;
    rig_vec3 run =
        heading_or(rig_station_run(line->last - (twist == RIG_TWIST_CLOSING ? RIG_STATION_SIZE : 0)),
                   rig_vec3_make(0, 0, 0));
    for (size_t step = 0; step < count; step++) {
        rig_real *station = line->first + rig_polyline_visit(line->table, step) * RIG_STATION_SIZE;
        const rig_vec3 before = heading;
        heading = heading_at(line, station, before, &run);
        const rig_quat next =
            step == 0 || twist == RIG_TWIST_LEVEL ? level_along(heading) : carried_to(frame, before, heading);
        frame = rig_quat_make(next.x, next.y, next.z, next.w); /* or a Cortex-M0 calls memcpy */
        if (step == 0) {
            first_heading = heading;
            first_frame = frame;
        }
        rig_path_put_quat(station, rig_quat_mul(frame, rig_path_quat(station)));
    }
    if (twist == RIG_TWIST_CLOSING)
        close_twist(line,
                    rig_quat_mul(rig_quat_inverse(carried_to(frame, heading, first_heading)), first_frame));
    if (line->table[RIG_PATH_IS_CLOSED] != 0)
        rig_path_put_quat(line->last + RIG_STATION_SIZE, rig_path_quat(line->first));
}

void rig_polyline_look_up(const rig_polyline *line, rig_real fraction, rig_path_spot *spot) {
    const rig_real distance = fraction * line->length;
    const rig_real *a = rig_polyline_segment(line, distance), *b = a + RIG_STATION_SIZE;
    const rig_real along = (distance - a[RIG_STATION_DISTANCE]) / rig_station_width(a);
    const rig_real share = rig_max(rig_min(along, 1), 0);
    rig_path_between(a, b, along, share, spot);

    const rig_quat start = rig_path_quat(a), end = rig_path_quat(b);
    const rig_real sign = rig_path_dot(start, end) < 0 ? -1 : 1;
    const rig_quat chord = rig_path_mix(-1, start, sign, end);
    const rig_real square = rig_path_dot(chord, chord);
    rig_real from, to;
    if (square < (rig_real)(RIG_PATH_WIDEST_BEND * RIG_PATH_WIDEST_BEND)) {
        const rig_real bend = square * (1 + square * (1 + square * (RIG_R(2.0) / 15)) / 12) / 6;
        from = RIG_PATH_WEIGHT(1 - share, bend);
        to = RIG_PATH_WEIGHT(share, bend);
    } else {
        const rig_real angle = 2 * rig_asin(rig_sqrt(square) / 2), sine = rig_sin(angle);
        from = rig_sin((1 - share) * angle) / sine;
        to = rig_sin(share * angle) / sine;
    }
    spot->frame.q = rig_path_mix(from, start, sign * to, end);
    spot->shortfall = rig_path_shortfall(share, square / 2);
}
