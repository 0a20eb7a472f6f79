#include "rigc_spline.h"

#include "rigc_affine.h"
#include "rigc_polyline.h"

enum { MOST_SECANTS = 10 };

#define LONGEST_SECANT RIG_R(1e6) /* in segments */

/* Beyond the segment the place goes straight on, and the radius does not. */
static void put_joint(const rig_polyline *line, const rig_real *segment, rig_real along, rig_real *joint) {
    rig_path_spot spot;
    rig_path_between(segment, segment + RIG_STATION_SIZE, along, rig_max(rig_min(along, 1), 0), &spot);
    rig_path_put_vec3(joint, spot.frame.t);
    joint[RIG_JOINT_RADIUS] = spot.radius;
    joint[RIG_JOINT_HOLD] = 1;
    joint[RIG_JOINT_SEGMENT] = (rig_real)(segment - line->first);
    joint[RIG_JOINT_ALONG] = along;
}

static void put_at_fraction(const rig_polyline *line, rig_real fraction, rig_real *joint) {
    const rig_real distance = rig_path_fraction(line->table, fraction) * line->length;
    const rig_real *segment = rig_polyline_segment(line, distance);
    put_joint(line, segment, (distance - segment[RIG_STATION_DISTANCE]) / rig_station_width(segment), joint);
}

/* The share of the way from `from` to `to` at which that line is `reach` from `centre`, by the secant method.
 * There are two, and this finds the one that Blender does. */
static rig_real crossing(rig_vec3 from, rig_vec3 to, rig_vec3 centre, rig_real reach) {
    const rig_vec3 run = rig_vec3_sub(to, from), start = rig_vec3_sub(from, centre);
    const rig_real epsilon = sizeof(rig_real) > sizeof(float) ? RIG_R(1e-13) : (rig_real)FLT_EPSILON;
    const rig_real near_enough = epsilon * rig_max(1, rig_vec3_length(to));
    rig_real share = 1, step = 1, miss_before = rig_vec3_length(start) - reach;
    for (int i = 1; i < MOST_SECANTS; i++) {
        const rig_real miss = rig_vec3_length(rig_vec3_add(start, rig_vec3_scale(run, share))) - reach;
        if (rig_abs(miss) <= near_enough || miss == miss_before) break;
        step = rig_max(rig_min(step * miss / (miss_before - miss), LONGEST_SECANT), -LONGEST_SECANT);
        share += step;
        miss_before = miss;
    }
    return share;
}

/* Puts the joint `reach` from the one before it, looking from the distance `guess` on. Gives its distance
 * along the curve. */
static rig_real put_at_reach(const rig_polyline *line, rig_real guess, rig_real reach, rig_real *joint) {
    const rig_real *before = joint - RIG_SPLINE_JOINT_SIZE,
                   *own = line->first + (size_t)before[RIG_JOINT_SEGMENT];
    const rig_real *found = rig_polyline_segment(line, guess);
    const rig_vec3 head = rig_path_vec3(before);
    if (found < own) found = own;
    while (found < line->last &&
           rig_vec3_length(rig_vec3_sub(rig_station_place(found + RIG_STATION_SIZE), head)) < reach)
        found += RIG_STATION_SIZE;
    const rig_real from = found == own ? before[RIG_JOINT_ALONG] : 0;
    const rig_real share = crossing(found == own ? head : rig_station_place(found),
                                    rig_station_place(found + RIG_STATION_SIZE), head, reach);
    const rig_real along = rig_max(rig_min(from + share * (1 - from), LONGEST_SECANT), -LONGEST_SECANT);
    put_joint(line, found, along, joint);

    /* a joint that falls before its segment counts as being as far into it */
    const rig_real done = found[RIG_STATION_DISTANCE] + rig_abs(along) * rig_station_width(found);
    const rig_real radius = found[RIG_SPOT_RADIUS], next = found[RIG_STATION_SIZE + RIG_SPOT_RADIUS];
    joint[RIG_JOINT_RADIUS] = done > line->length ? next : radius + (next - radius) * rig_abs(along);
    return done;
}

void rig_spline_lay(const rig_real *table, const rig_real *in, rig_real *out) {
    const rig_real *tail = table + (int)table[RIG_PATH_SIZE];
    const size_t steps = (size_t)tail[RIG_SPLINE_STEP_COUNT];
    rig_polyline line;
    const rig_real *step = rig_polyline_place(&line, table, in, out + (steps + 1) * RIG_SPLINE_JOINT_SIZE);
    put_joint(&line, line.first, 0, out);

    rig_real done = 0; /* along the curve, as a distance if lengths are kept and else as a fraction */
    for (size_t i = 0; i < steps; i++, step += 2) {
        rig_real *joint = out + (i + 1) * RIG_SPLINE_JOINT_SIZE;
        const rig_real start = done;
        done += step[0];
        if (tail[RIG_SPLINE_KEEPS_LENGTHS] == 0) {
            put_at_fraction(&line, done, joint);
        } else if (start < line.length) {
            done = put_at_reach(&line, done, step[1], joint);
            if (done > line.length) joint[RIG_JOINT_HOLD] = (line.length - start) / (done - start);
        } else {
            put_joint(&line, line.last, 1, joint);
            joint[RIG_JOINT_HOLD] = 0;
        }
    }
}
