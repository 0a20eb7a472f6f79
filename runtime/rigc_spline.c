#include "rigc_spline.h"

#include "rigc_affine.h"
#include "rigc_math.h"

/* A point of the tessellation is laid out as a joint, with its distance along the curve in place of a hold.
 */
enum { DISTANCE = RIG_JOINT_HOLD, POINT = RIG_SPLINE_JOINT_SIZE, MOST_SECANTS = 10 };

#define SHORTEST_SEGMENT RIG_R(1e-12)
#define LONGEST_STEP RIG_R(1e6) /* in segments */

typedef struct {
    const rig_real *first, *last; /* the points that start the first and the last segment */
    rig_real length;
    bool is_closed;
} polyline;

static rig_vec3 place_of(const rig_real *point) {
    return rig_vec3_make(point[0], point[1], point[2]);
}

static void put_place(rig_real *point, rig_vec3 place) {
    point[0] = place.x;
    point[1] = place.y;
    point[2] = place.z;
}

static rig_real gap(const rig_real *a, const rig_real *b) {
    return rig_vec3_length(rig_vec3_sub(place_of(b), place_of(a)));
}

static void tessellate(const rig_real *table, const rig_real *controls, rig_real *points, polyline *line) {
    const int count = (int)table[RIG_SPLINE_POINT_COUNT];
    const rig_real *row = table + RIG_SPLINE_HEADING_SIZE;
    rig_real *point = points;
    line->is_closed = table[RIG_SPLINE_IS_CLOSED] != 0;
    line->length = 0;
    for (int i = 0; i < count + line->is_closed; i++, point += POINT) {
        if (i == count) row = table + RIG_SPLINE_HEADING_SIZE;
        rig_vec3 sum = rig_vec3_make(0, 0, 0);
        point[RIG_JOINT_RADIUS] = *row++;
        for (int terms = (int)*row++; terms > 0; terms--, row += 2)
            sum = rig_vec3_add(sum, rig_vec3_scale(place_of(controls + 3 * (size_t)row[0]), row[1]));
        put_place(point, sum);
        if (i > 0) line->length += gap(point - POINT, point);
        point[DISTANCE] = line->length;
    }
    line->first = points;
    line->last = point - POINT - POINT;
}

/* The segment that holds a distance along the curve, from `segment` on. */
static const rig_real *segment_at(const polyline *line, const rig_real *segment, rig_real distance) {
    while (segment < line->last && distance > segment[POINT + DISTANCE])
        segment += POINT;
    return segment;
}

static rig_real width_of(const rig_real *segment) {
    return rig_max(segment[POINT + DISTANCE] - segment[DISTANCE], SHORTEST_SEGMENT);
}

/* Beyond the segment the place goes straight on, and the radius does not. */
static void put_joint(const rig_real *segment, rig_real share, rig_real *joint) {
    for (int i = 0; i <= RIG_JOINT_RADIUS; i++) {
        if (i == RIG_JOINT_RADIUS) share = rig_max(rig_min(share, 1), 0);
        joint[i] = segment[i] + share * (segment[POINT + i] - segment[i]);
    }
}

static void put_at_fraction(const polyline *line, rig_real fraction, rig_real *joint) {
    if (line->is_closed && (fraction < 0 || fraction > 1)) fraction -= rig_floor(fraction);
    const rig_real distance = fraction * line->length;
    const rig_real *segment = segment_at(line, line->first, distance);
    put_joint(segment, (distance - segment[DISTANCE]) / width_of(segment), joint);
}

/* A point on the line through `from` and `to` that is `reach` from `centre`, by the secant method. There are
 * two, and this finds the one that Blender does. */
static rig_vec3 crossing(rig_vec3 from, rig_vec3 to, rig_vec3 centre, rig_real reach) {
    const rig_vec3 run = rig_vec3_sub(to, from), start = rig_vec3_sub(from, centre);
    const rig_real near_enough = (rig_real)FLT_EPSILON * rig_max(1, rig_vec3_length(to));
    rig_real share = 1, step = 1, miss_before = rig_vec3_length(start) - reach;
    for (int i = 1; i < MOST_SECANTS; i++) {
        const rig_real miss = rig_vec3_length(rig_vec3_add(start, rig_vec3_scale(run, share))) - reach;
        if (rig_abs(miss) <= near_enough || miss == miss_before) break;
        step = rig_max(rig_min(step * miss / (miss_before - miss), LONGEST_STEP), -LONGEST_STEP);
        share += step;
        miss_before = miss;
    }
    return rig_vec3_add(from, rig_vec3_scale(run, share));
}

/* Puts the joint `reach` from the one before it, which is on `*segment`, looking from the distance `guess`
 * on. Gives its distance along the curve. */
static rig_real put_at_reach(const polyline *line, const rig_real **segment, rig_real guess, rig_real reach,
                             rig_real *joint) {
    const rig_real *head = joint - POINT, *found = segment_at(line, *segment, guess);
    while (found < line->last && gap(head, found + POINT) < reach)
        found += POINT;
    const rig_vec3 place =
        crossing(place_of(found == *segment ? head : found), place_of(found + POINT), place_of(head), reach);
    const rig_real along = rig_vec3_length(rig_vec3_sub(place, place_of(found)));
    const rig_real share = along / width_of(found), radius = found[RIG_JOINT_RADIUS];
    put_place(joint, place);
    joint[RIG_JOINT_RADIUS] = radius + (found[POINT + RIG_JOINT_RADIUS] - radius) *
                                           (found[DISTANCE] + along > line->length ? 1 : share);
    *segment = found;
    return found[DISTANCE] + along;
}

void rig_spline_lay(const rig_real *table, const rig_real *in, rig_real *out) {
    const size_t steps = (size_t)table[RIG_SPLINE_STEP_COUNT];
    const rig_real *step = in + 3 * (size_t)table[RIG_SPLINE_CONTROL_COUNT];
    polyline line;
    tessellate(table, in, out + (steps + 1) * POINT, &line);
    put_joint(line.first, 0, out);
    out[RIG_JOINT_HOLD] = 1;

    const rig_real *segment = line.first;
    rig_real done = 0; /* along the curve, as a distance if lengths are kept and else as a fraction */
    for (size_t i = 0; i < steps; i++, step += 2) {
        rig_real *joint = out + (i + 1) * POINT;
        const rig_real start = done;
        done += step[0];
        if (table[RIG_SPLINE_KEEPS_LENGTHS] == 0) {
            put_at_fraction(&line, done, joint);
            joint[RIG_JOINT_HOLD] = 1;
        } else if (start < line.length) {
            done = put_at_reach(&line, &segment, done, step[1], joint);
            joint[RIG_JOINT_HOLD] = done > line.length ? (line.length - start) / (done - start) : 1;
        } else {
            put_joint(line.last, 1, joint);
            joint[RIG_JOINT_HOLD] = 0;
        }
    }
}
