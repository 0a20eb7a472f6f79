#include "rigc_shape.h"

#include "rigc_path_links.h"
#include "rigc_polyline.h"

/* Gives what follows the control points in `in`. */
static const rig_real *shaped(rig_polyline *line, const rig_real *table, const rig_real *in,
                              rig_real *scratch) {
    in = rig_polyline_place(line, table, in, scratch);
    rig_polyline_turn(line);
    return in;
}

static void put_spot(const rig_polyline *line, rig_real fraction, rig_real *out) {
    rig_path_spot spot;
    rig_polyline_look_up(line, fraction, &spot);
    rig_path_put_point(out, &spot);
}

static void find_on_polyline(const void *line, const rig_real *fractions, rig_lane_spot *spot) {
    rig_real numbers[RIG_LANE_COUNT][RIG_POINT_SIZE];
    const rig_real *rows[RIG_LANE_COUNT];
    for (size_t i = 0; i < RIG_LANE_COUNT; i++) {
        put_spot((const rig_polyline *)line, fractions[i], numbers[i]);
        rows[i] = numbers[i];
    }
    spot->frame.q = rig_gather_quat(rows, 0);
    spot->frame.t = rig_gather_vec3(rows, RIG_SPOT_PLACE);
    spot->radius = rig_gather(rows, RIG_SPOT_RADIUS);
}

static rig_real *after_links(const rig_real *table, rig_real *out) {
    return out + RIG_PATH_RIGID_SIZE * (size_t)table[(int)table[RIG_PATH_SIZE]];
}

void rig_shape_point(const rig_real *table, const rig_real *in, rig_real *out) {
    rig_polyline line;
    in = shaped(&line, table, in, out + RIG_POINT_SIZE);
    const bool is_distance = table[(int)table[RIG_PATH_SIZE]] != 0;
    put_spot(&line, rig_path_fraction(table, is_distance ? in[0] * line.per_length : in[0]), out);
}

void rig_shape_followers(const rig_real *table, const rig_real *in, rig_real *out) {
    rig_polyline line;
    in = shaped(&line, table, in, after_links(table, out));
    rig_path_lay_followers(find_on_polyline, &line, table, in, out);
}

void rig_shape_faces(const rig_real *table, const rig_real *in, rig_real *out) {
    rig_polyline line;
    in = shaped(&line, table, in, after_links(table, out));
    rig_path_lay_faces(find_on_polyline, &line, line.per_length, table, in, out);
}
