#include "rigc_path_rates.h"

#include "rigc_affine.h"

/* A frame, the velocity of its origin, and its angular velocity. */
typedef struct {
    rig_rigid frame;
    rig_vec3 velocity, spin;
} moving_frame;

typedef struct {
    moving_frame pose;
    rig_real radius, swelling, shortfall_rate;
} moving_spot;

/* Either kind of path, and the inputs that follow its control points. */
typedef struct {
    const rig_real *table, *in, *in_rates;
    bool is_shape;
    rig_moving_line shape;
} moving_path;

static void open_path(moving_path *path, const rig_real *table, const rig_real *in, size_t inputs,
                      rig_real *scratch) {
    path->table = table;
    path->in = in;
    path->is_shape = table[RIG_PATH_IS_SHAPE] != 0;
    if (path->is_shape) {
        path->in = rig_polyline_place(&path->shape.line, table, in, scratch);
        rig_polyline_turn(&path->shape.line);
        rig_polyline_stretch(&path->shape, path->in + inputs,
                             scratch + RIG_SHAPE_SCRATCH_SIZE((size_t)table[RIG_SHAPE_POINT_COUNT]));
        rig_polyline_spin(&path->shape);
    }
    path->in_rates = path->in + inputs + (path->in - in);
}

static rig_quat turning(rig_vec3 spin, rig_quat q) {
    return rig_quat_mul(rig_quat_make(spin.x / 2, spin.y / 2, spin.z / 2, 0), q);
}

static rig_vec3 spin_of(rig_quat q, rig_quat rate) {
    const rig_quat half = rig_quat_mul(rate, rig_quat_inverse(q));
    return rig_vec3_make(2 * half.x, 2 * half.y, 2 * half.z);
}

/* The weight of one end in an even turn by `angle`, and its slopes by the share and by the angle's cosine. */
static rig_vec3 arc_weight(rig_real share, rig_real angle) {
    if (angle < RIG_R(1e-4)) return rig_vec3_make(share, 1, share * (share * share - 1) / 3);
    const rig_real sine = rig_sin(angle), weight = rig_sin(share * angle) / sine,
                   cosine = rig_cos(share * angle);
    return rig_vec3_make(weight, angle * cosine / sine,
                         (weight * rig_cos(angle) - share * cosine) / (sine * sine));
}

/* Sets the spin and the shortfall's rate at a share of the even turn between two spots, which spin too. */
static void spin_between(rig_quat a, rig_quat b, const rig_vec3 spins[2], rig_real share, rig_real share_rate,
                         moving_spot *spot) {
    b = rig_path_mix(rig_path_dot(a, b) < 0 ? -1 : 1, b, 0, b);
    const rig_quat chord = rig_path_mix(-1, a, 1, b), a_rate = turning(spins[0], a),
                   b_rate = turning(spins[1], b);
    const rig_real gap = rig_path_dot(chord, chord) / 2, angle = 2 * rig_asin(rig_sqrt(gap / 2));
    const rig_real cosine_rate = rig_path_dot(a_rate, chord) - rig_path_dot(b_rate, chord);
    const rig_vec3 from = arc_weight(1 - share, angle), to = arc_weight(share, angle);
    const rig_quat reweighted = rig_path_mix(from.z * cosine_rate - from.y * share_rate, a,
                                             to.z * cosine_rate + to.y * share_rate, b);
    spot->pose.spin = spin_of(rig_path_mix(from.x, a, to.x, b),
                              rig_path_mix(1, reweighted, 1, rig_path_mix(from.x, a_rate, to.x, b_rate)));
    spot->shortfall_rate = gap <= (rig_real)RIG_STRAIGHT_MIX_GAP
                               ? 2 * ((1 - 2 * share) * share_rate * gap - share * (1 - share) * cosine_rate)
                               : 0;
}

static void find_moving_spot(const moving_path *path, rig_real fraction, rig_real rate, moving_spot *spot) {
    const rig_real *a, *b;
    rig_real along, along_rate;
    rig_vec3 drift = rig_vec3_make(0, 0, 0), spins[2];
    rig_path_spot still;
    spins[0] = spins[1] = drift;
    if (path->is_shape) {
        const rig_polyline *line = &path->shape.line;
        rig_polyline_look_up(line, fraction, &still);
        a = rig_polyline_segment(line, fraction * line->length);
        b = a + RIG_STATION_SIZE;
        const rig_real *rates = rig_station_rates(&path->shape, a), width = rig_station_width(a);
        along = (fraction * line->length - a[RIG_STATION_DISTANCE]) / width;
        along_rate =
            (rate * line->length + fraction * path->shape.length_rate - rig_station_creep(rates, along)) /
            width;
        drift = rig_station_drift(rates, along);
        spins[0] = rig_path_vec3(rates);
        spins[1] = rig_path_vec3(rates + RIG_STATION_SIZE);
    } else {
        const rig_real *knot = rig_path_knot(path->table, rig_max(rig_min(fraction, 1), 0));
        rig_path_look_up(path->table, fraction, &still);
        a = knot + RIG_KNOT_SPOT;
        b = a + RIG_KNOT_SIZE;
        along = (fraction - knot[RIG_KNOT_FRACTION]) * knot[RIG_KNOT_RATE];
        along_rate = rate * knot[RIG_KNOT_RATE];
    }
    const rig_real share_rate = fraction >= 0 && fraction <= 1 ? along_rate : 0;
    const rig_vec3 run = rig_vec3_sub(rig_station_place(b), rig_station_place(a));
    spot->pose.frame = rig_rigid_make(still.frame.q, still.frame.t);
    spot->pose.velocity = rig_vec3_add(drift, rig_vec3_scale(run, along_rate));
    spin_between(rig_path_quat(a), rig_path_quat(b), spins, rig_max(rig_min(along, 1), 0), share_rate, spot);
    spot->radius = still.radius;
    spot->swelling = share_rate * (b[RIG_SPOT_RADIUS] - a[RIG_SPOT_RADIUS]);
}

/* `lead` is a distance that is added to `own` once it has become a fraction, for the sake of precision. */
static void find_at_distance(const moving_path *path, rig_real lead, rig_real own, rig_real rate,
                             moving_spot *spot) {
    const rig_real per_length = path->is_shape ? path->shape.line.per_length : 1;
    const rig_real growth = path->is_shape ? path->shape.length_rate * per_length : 0;
    const rig_real fraction = rig_path_fraction(path->table, lead * per_length) + own * per_length;
    find_moving_spot(path, rig_path_fraction(path->table, fraction),
                     (rate - (lead + own) * growth) * per_length, spot);
}

/* The velocity of a point that moves at `rate` within a frame. */
static rig_vec3 velocity_in(const moving_frame *pose, rig_vec3 point, rig_vec3 rate) {
    const rig_vec3 swing = rig_vec3_cross(pose->spin, rig_quat_rotate(pose->frame.q, point));
    return rig_vec3_add(rig_vec3_add(pose->velocity, swing), rig_quat_rotate(pose->frame.q, rate));
}

static void put_motion(rig_real *out, rig_quat q, rig_vec3 velocity, rig_vec3 spin) {
    rig_path_put_quat(out, q);
    rig_path_put_vec3(out + RIG_MOTION_VELOCITY, velocity);
    rig_path_put_vec3(out + RIG_MOTION_SPIN, spin);
}

/* Of carrier * pose * own. The carrier is the last of `inputs` inputs. */
static void put_link_motion(const moving_path *path, size_t inputs, const moving_frame *pose,
                            const rig_real *own, rig_real *out) {
    const size_t at = inputs - RIG_PATH_RIGID_SIZE;
    const rig_rigid link = rig_rigid_mul(pose->frame, rig_path_rigid(own));
    const rig_vec3 sliding = velocity_in(pose, rig_path_vec3(own + 4), rig_vec3_make(0, 0, 0));
    moving_frame carrier;
    carrier.frame = rig_path_rigid(path->in + at);
    carrier.velocity = rig_path_vec3(path->in_rates + at + 4);
    carrier.spin = spin_of(carrier.frame.q, rig_path_quat(path->in_rates + at));
    put_motion(out, rig_quat_mul(carrier.frame.q, link.q), velocity_in(&carrier, link.t, sliding),
               rig_vec3_add(carrier.spin, rig_quat_rotate(carrier.frame.q, pose->spin)));
}

void rig_point_rates(const rig_real *table, const rig_real *in, rig_real *out) {
    moving_path path;
    moving_spot spot;
    open_path(&path, table, in, RIG_POINT_INPUTS, out + RIG_POINT_RATES_SIZE);
    if (path.is_shape && table[(int)table[RIG_PATH_SIZE]] != 0)
        find_at_distance(&path, path.in[0], 0, path.in_rates[0], &spot);
    else
        find_moving_spot(&path, rig_path_fraction(table, path.in[0]), path.in_rates[0], &spot);
    put_motion(out, spot.pose.frame.q, spot.pose.velocity, spot.pose.spin);
    out[RIG_RATE_OF_RADIUS] = spot.swelling;
    out[RIG_RATE_OF_SHORTFALL] = spot.shortfall_rate;
}

void rig_follower_rates(const rig_real *table, const rig_real *in, rig_real *out) {
    const rig_real *row = table + (int)table[RIG_PATH_SIZE];
    const size_t count = (size_t)*row++;
    moving_path path;
    open_path(&path, table, in, RIG_FOLLOWER_INPUTS, out + count * RIG_MOTION_SIZE);
    const rig_real lead = rig_path_fraction(table, path.in[0]);
    for (size_t i = 0; i < count; i++, row += 1 + RIG_PATH_RIGID_SIZE, out += RIG_MOTION_SIZE) {
        moving_spot spot;
        find_moving_spot(&path, rig_path_ahead(table, lead, row[0]), path.in_rates[0], &spot);
        put_link_motion(&path, RIG_FOLLOWER_INPUTS, &spot.pose, row + 1, out);
    }
}

/* Sets a corner's place, and its velocity. */
static void bend_corner(const moving_path *path, const rig_real *row, bool uses_radius, rig_vec3 corner[2]) {
    moving_spot spot;
    find_at_distance(path, path->in[2], row[2], path->in_rates[2], &spot);
    const rig_real size = uses_radius ? spot.radius : 1, swelling = uses_radius ? spot.swelling : 0;
    const rig_vec3 own = rig_vec3_make(row[0] + path->in[0], row[1] + path->in[1], 0),
                   across = rig_vec3_scale(own, size);
    const rig_vec3 shifting = rig_vec3_make(size * path->in_rates[0], size * path->in_rates[1], 0);
    corner[0] = rig_rigid_apply(spot.pose.frame, across);
    corner[1] = velocity_in(&spot.pose, across, rig_vec3_add(shifting, rig_vec3_scale(own, swelling)));
}

/* The rotation whose Z is along `normal`, and whose X is as near to `edge` as that allows. */
static rig_quat face_turn(rig_vec3 normal, rig_vec3 edge) {
    const rig_real half = RIG_R(0.70710678118654752);
    rig_affine frame;
    frame.x = edge;
    frame.y = normal;
    frame.z = rig_vec3_cross(edge, normal);
    return rig_quat_mul(rig_affine_orientation(&frame), rig_quat_make(-half, 0, 0, half));
}

/* The angular velocity of a face's frame `q`. Its normal and its first edge each come with their rate. */
static rig_vec3 face_spin(rig_quat q, const rig_vec3 normal[2], const rig_vec3 edge[2]) {
    const rig_quat back = rig_quat_inverse(q);
    const rig_vec3 own_edge = rig_quat_rotate(back, edge[0]);
    const rig_vec3 sway = rig_vec3_scale(rig_quat_rotate(back, normal[1]),
                                         1 / rig_max(rig_vec3_length(normal[0]), RIG_SHORTEST_SEGMENT));
    const rig_real yaw =
        (rig_quat_rotate(back, edge[1]).y - own_edge.z * sway.y) / rig_max(own_edge.x, RIG_SHORTEST_SEGMENT);
    return rig_quat_rotate(q, rig_vec3_make(-sway.y, sway.x, yaw));
}

/* Each pair below is a vector and its rate. */
static void bend_face(const moving_path *path, const rig_real *row, size_t corners, bool uses_radius,
                      moving_frame *face) {
    rig_vec3 first[2], spoke[2], edge[2], last[2], sum[2], normal[2];
    bend_corner(path, row, uses_radius, first);
    for (int i = 0; i < 2; i++)
        edge[i] = last[i] = sum[i] = normal[i] = rig_vec3_make(0, 0, 0);
    for (size_t k = 1; k < corners; k++) {
        bend_corner(path, row + 3 * k, uses_radius, spoke);
        for (int i = 0; i < 2; i++) {
            spoke[i] = rig_vec3_sub(spoke[i], first[i]);
            sum[i] = rig_vec3_add(sum[i], spoke[i]);
            normal[i] = rig_vec3_add(normal[i], rig_vec3_cross(last[0], spoke[i]));
            if (k == 1) edge[i] = spoke[i];
        }
        normal[1] = rig_vec3_add(normal[1], rig_vec3_cross(last[1], spoke[0]));
        rig_vec3_set(&last[0], spoke[0]);
        rig_vec3_set(&last[1], spoke[1]);
    }
    face->frame.q = face_turn(normal[0], edge[0]);
    face->frame.t = rig_vec3_add(first[0], rig_vec3_scale(sum[0], 1 / (rig_real)corners));
    face->velocity = rig_vec3_add(first[1], rig_vec3_scale(sum[1], 1 / (rig_real)corners));
    face->spin = face_spin(face->frame.q, normal, edge);
}

void rig_face_rates(const rig_real *table, const rig_real *in, rig_real *out) {
    const rig_real *row = table + (int)table[RIG_PATH_SIZE];
    const size_t count = (size_t)*row++;
    const bool uses_radius = *row++ != 0;
    moving_path path;
    open_path(&path, table, in, RIG_FACE_INPUTS, out + count * RIG_MOTION_SIZE);
    for (size_t i = 0; i < count; i++, out += RIG_MOTION_SIZE) {
        const size_t corners = (size_t)row[RIG_PATH_RIGID_SIZE];
        moving_frame face;
        bend_face(&path, row + RIG_PATH_RIGID_SIZE + 1, corners, uses_radius, &face);
        put_link_motion(&path, RIG_FACE_INPUTS, &face, row, out);
        row += RIG_PATH_RIGID_SIZE + 1 + 3 * corners;
    }
}

void rig_put_link_twists(rig_twist *twists, size_t count, const rig_real *heads, const rig_real *motions) {
    for (size_t i = 0; i < count; i++, heads += 3, motions += RIG_MOTION_SIZE) {
        const rig_vec3 spin = rig_path_vec3(motions + RIG_MOTION_SPIN);
        const rig_vec3 arm = rig_quat_rotate(rig_path_quat(motions), rig_path_vec3(heads));
        twists[i].linear =
            rig_vec3_add(rig_path_vec3(motions + RIG_MOTION_VELOCITY), rig_vec3_cross(spin, arm));
        twists[i].angular = spin;
    }
}
