/* Internal. The loops over a path's links, for either kind of path. rigc_path.h describes their tables.
 * Each lane takes a stretch of the links, and all give the same bits whatever their number. */
#ifndef RIGC_PATH_LINKS_H
#define RIGC_PATH_LINKS_H

#include "rigc_lanes_geometry.h"
#include "rigc_path_lookup.h"

typedef struct {
    rig_lane_rigid frame;
    rig_lanes radius;
} rig_lane_spot;

/* Finds a spot for each lane, at fractions that rig_path_fraction gave. */
typedef void rig_path_finder(const void *path, const rig_real *fractions, rig_lane_spot *spot);

/* The finder for a path that keeps its shape, whose table `path` is. */
static inline void rig_path_find_lanes(const void *path, const rig_real *fractions, rig_lane_spot *spot) {
    enum { A = RIG_KNOT_SPOT, B = A + RIG_KNOT_SIZE };
    const rig_real *knots[RIG_LANE_COUNT];
#define RIG_FIND(lane)                                                                                       \
    knots[lane] = rig_path_knot((const rig_real *)path, rig_max(rig_min(fractions[lane], 1), 0))
#define RIG_TAKE(lane) fractions[lane]
    RIG_EACH_LANE(RIG_FIND);
    const rig_lanes fraction = {RIG_EACH_LANE(RIG_TAKE)};
#undef RIG_FIND
#undef RIG_TAKE
    const rig_lanes along =
        (fraction - rig_gather(knots, RIG_KNOT_FRACTION)) * rig_gather(knots, RIG_KNOT_RATE);
    const rig_lanes share = rig_lanes_max(rig_lanes_min(along, rig_lanes_splat(1)), rig_lanes_splat(0));
    const rig_lanes bend = rig_gather(knots, RIG_KNOT_BEND), rest = 1 - share;
    const rig_lanes from = RIG_PATH_WEIGHT(rest, bend), to = RIG_PATH_WEIGHT(share, bend);
    const rig_lane_quat a = rig_gather_quat(knots, A), b = rig_gather_quat(knots, B);
    spot->frame.q = rig_lane_quat_make(rig_lane_add(rig_lane_scale(a.v, from), rig_lane_scale(b.v, to)),
                                       a.w * from + b.w * to);
    const rig_lane_quat start = rig_gather_quat(knots, A + RIG_SPOT_PLACE),
                        end = rig_gather_quat(knots, B + RIG_SPOT_PLACE);
    spot->frame.t = rig_lane_add(start.v, rig_lane_scale(rig_lane_sub(end.v, start.v), along));
    spot->radius = start.w + share * (end.w - start.w);
}

/* Where each lane is in the table and in the results. */
typedef struct {
    const rig_real *rows[RIG_LANE_COUNT];
    rig_real *outs[RIG_LANE_COUNT];
    size_t row_size, steps_left;
    rig_lane_rigid carrier;
    bool is_turned; /* most carriers are not */
} rig_link_walk;

/* Where the links do not divide evenly, the last stretches overlap. */
RIG_PRIMITIVE void rig_link_walk_start(rig_link_walk *walk, const rig_real *rows, size_t row_size,
                                       size_t count, const rig_real *carrier, rig_real *out) {
    const size_t steps = (count + RIG_LANE_COUNT - 1) / RIG_LANE_COUNT;
    const rig_real *carriers[RIG_LANE_COUNT];
    for (size_t i = 0; i < RIG_LANE_COUNT; i++) {
        const size_t first = i * steps < count - steps ? i * steps : count - steps;
        walk->rows[i] = rows + first * row_size;
        walk->outs[i] = out + first * RIG_PATH_RIGID_SIZE;
        carriers[i] = carrier;
    }
    walk->row_size = row_size;
    walk->steps_left = steps;
    walk->carrier.q = rig_gather_quat(carriers, 0);
    walk->carrier.t = rig_gather_vec3(carriers, 4);
    walk->is_turned = carrier[0] != 0 || carrier[1] != 0 || carrier[2] != 0;
}

/* Stores carrier * frame * R, where R is at `own` in each row, and goes on to the next links. */
RIG_PRIMITIVE void rig_link_walk_step(rig_link_walk *walk, rig_lane_quat q, rig_lane_vec3 t, int own) {
    t = rig_lane_add(rig_lane_rotate(q, rig_gather_vec3(walk->rows, own + 4)), t);
    q = rig_lane_quat_mul(q, rig_gather_quat(walk->rows, own));
    if (walk->is_turned) {
        t = rig_lane_rotate(walk->carrier.q, t);
        q = rig_lane_quat_mul(walk->carrier.q, q);
    }
    rig_scatter_vec3(walk->outs, 0, q.v);
    rig_scatter(walk->outs, 3, q.w);
    rig_scatter_vec3(walk->outs, 4, rig_lane_add(t, walk->carrier.t));
#define RIG_ADVANCE(lane) walk->rows[lane] += walk->row_size, walk->outs[lane] += RIG_PATH_RIGID_SIZE
    RIG_EACH_LANE(RIG_ADVANCE);
#undef RIG_ADVANCE
    walk->steps_left--;
}

RIG_PRIMITIVE void rig_path_lay_followers(rig_path_finder *find, const void *path, const rig_real *table,
                                          const rig_real *in, rig_real *out) {
    const rig_real *tail = table + (int)table[RIG_PATH_SIZE], lead = rig_path_fraction(table, in[0]);
    rig_link_walk walk;
    rig_link_walk_start(&walk, tail + 1, 1 + RIG_PATH_RIGID_SIZE, (size_t)tail[0], in + 1, out);
    while (walk.steps_left) {
#define RIG_AHEAD(lane) rig_path_ahead(table, lead, walk.rows[lane][0])
        const rig_real fractions[] = {RIG_EACH_LANE(RIG_AHEAD)};
#undef RIG_AHEAD
        rig_lane_spot spot;
        find(path, fractions, &spot);
        rig_link_walk_step(&walk, spot.frame.q, spot.frame.t, 1);
    }
}

/* Where the path puts what lies across it, at one distance for each lane. */
typedef struct {
    rig_real distances[RIG_LANE_COUNT];
    rig_lane_vec3 origin, x, y;
} rig_lane_section;

RIG_PRIMITIVE void rig_set_section(rig_lane_section *section, const rig_lane_spot *spot, bool uses_radius) {
    const rig_lane_vec3 v = spot->frame.q.v;
    const rig_lanes size = uses_radius ? spot->radius : rig_lanes_splat(1), w = spot->frame.q.w;
    const rig_lane_vec3 twice = rig_lane_scale(v, size + size);
    section->origin = spot->frame.t;
    section->x = rig_lane_make(size - (twice.y * v.y + twice.z * v.z), twice.x * v.y + twice.z * w,
                               twice.x * v.z - twice.y * w);
    section->y = rig_lane_make(twice.x * v.y - twice.z * w, size - (twice.x * v.x + twice.z * v.z),
                               twice.y * v.z + twice.x * w);
}

RIG_PRIMITIVE bool rig_is_section_at(const rig_lane_section *section, const rig_real *const *rows, int at) {
    unsigned differences = 0;
#define RIG_COMPARE(lane) differences |= section->distances[lane] != rows[lane][at]
    RIG_EACH_LANE(RIG_COMPARE);
#undef RIG_COMPARE
    return !differences;
}

/* `per_distance` turns the table's distances into fractions. */
RIG_PRIMITIVE void rig_path_lay_faces(rig_path_finder *find, const void *path, rig_real per_distance,
                                      const rig_real *table, const rig_real *in, rig_real *out) {
    enum { FIRST_CORNER = RIG_PATH_RIGID_SIZE + 1 };
    const rig_real *tail = table + (int)table[RIG_PATH_SIZE], corners = tail[2 + RIG_PATH_RIGID_SIZE];
    const rig_real lead = rig_path_fraction(table, in[2] * per_distance), shift_x = in[0], shift_y = in[1];
    const int row_size = FIRST_CORNER + 3 * (int)corners;
    const rig_lanes zero = rig_lanes_splat(0);
    rig_link_walk walk;
    rig_link_walk_start(&walk, tail + 2, (size_t)row_size, (size_t)tail[0], in + 3, out);

    /* the last two: a quad has two distances, and shares one with the next */
    rig_lane_section sections[2], *section = sections, *other = sections + 1;
    for (size_t i = 0; i < RIG_LANE_COUNT; i++)
        section->distances[i] = other->distances[i] = rig_opaque((rig_real)FLT_MAX);
    while (walk.steps_left) {
        rig_lane_vec3 first = rig_lane_make(zero, zero, zero), edge = first, last = first, sum = first,
                      normal = first;
        for (int at = FIRST_CORNER; at < row_size; at += 3) {
            if (!rig_is_section_at(section, walk.rows, at + 2)) {
                rig_lane_section *older = other;
                other = section;
                section = older;
                if (!rig_is_section_at(section, walk.rows, at + 2)) {
#define RIG_BEND(lane)                                                                                       \
    rig_path_fraction(table, lead + (section->distances[lane] = walk.rows[lane][at + 2]) * per_distance)
                    const rig_real fractions[] = {RIG_EACH_LANE(RIG_BEND)};
#undef RIG_BEND
                    rig_lane_spot spot;
                    find(path, fractions, &spot);
                    rig_set_section(section, &spot, tail[1] != 0);
                }
            }
            const rig_lane_vec3 across =
                rig_lane_add(rig_lane_scale(section->x, rig_gather(walk.rows, at) + shift_x),
                             rig_lane_scale(section->y, rig_gather(walk.rows, at + 1) + shift_y));
            const rig_lane_vec3 corner = rig_lane_add(section->origin, across);
            if (at == FIRST_CORNER) {
                first = corner;
                continue;
            }
            const rig_lane_vec3 spoke = rig_lane_sub(corner, first);
            if (at == FIRST_CORNER + 3)
                edge = spoke;
            else
                normal = rig_lane_add(normal, rig_lane_cross(last, spoke));
            sum = rig_lane_add(sum, spoke);
            last = spoke;
        }
        const rig_lane_vec3 z = rig_lane_unit(normal), y = rig_lane_unit(rig_lane_cross(normal, edge));
        const rig_lane_vec3 middle = rig_lane_add(first, rig_lane_scale(sum, rig_lanes_splat(1 / corners)));
        rig_link_walk_step(&walk, rig_lane_quat_of(rig_lane_cross(y, z), y, z), middle, 0);
    }
}

#endif
