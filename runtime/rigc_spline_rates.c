#include "rigc_affine.h"
#include "rigc_path_rates.h"

/* A joint, its segment, and the rates of both. */
typedef struct {
    const rig_real *at, *segment, *segment_rates;
    rig_real *rates;
} moving_joint;

static void slide_joint(const moving_joint *joint, rig_real along_rate, rig_real radius_share_rate) {
    const rig_vec3 drift = rig_station_drift(joint->segment_rates, joint->at[RIG_JOINT_ALONG]);
    const rig_real *radius = joint->segment + RIG_SPOT_RADIUS;
    rig_path_put_vec3(joint->rates,
                      rig_vec3_add(drift, rig_vec3_scale(rig_station_run(joint->segment), along_rate)));
    joint->rates[RIG_JOINT_RADIUS] = radius_share_rate * (radius[RIG_STATION_SIZE] - radius[0]);
    joint->rates[RIG_JOINT_HOLD] = joint->rates[RIG_JOINT_SEGMENT] = 0;
    joint->rates[RIG_JOINT_ALONG] = along_rate;
}

static void move_at_fraction(const rig_moving_line *moving, const moving_joint *joint,
                             rig_real fraction_rate) {
    const rig_real along = joint->at[RIG_JOINT_ALONG], width = rig_station_width(joint->segment);
    const rig_real fraction =
        (joint->segment[RIG_STATION_DISTANCE] + along * width) * moving->line.per_length;
    const rig_real distance_rate = fraction_rate * moving->line.length + fraction * moving->length_rate;
    const rig_real along_rate = (distance_rate - rig_station_creep(joint->segment_rates, along)) / width;
    slide_joint(joint, along_rate, along >= 0 && along <= 1 ? along_rate : 0);
}

/* It slides along its segment to keep `reach` from the joint before. `done` is a distance along the curve and
 * its rate, which go from that joint's to its own. False if it is not at that reach. */
static bool move_at_reach(const rig_moving_line *moving, const moving_joint *joint, rig_real reach,
                          rig_real reach_rate, rig_real done[2]) {
    const rig_real along = joint->at[RIG_JOINT_ALONG], sign = along < 0 ? -1 : 1,
                   hold = joint->at[RIG_JOINT_HOLD];
    const rig_vec3 bone =
        rig_vec3_sub(rig_path_vec3(joint->at), rig_path_vec3(joint->at - RIG_SPLINE_JOINT_SIZE));
    const rig_vec3 drift = rig_vec3_sub(rig_station_drift(joint->segment_rates, along),
                                        rig_path_vec3(joint->rates - RIG_SPLINE_JOINT_SIZE));
    const rig_real lever = rig_vec3_dot(bone, rig_station_run(joint->segment)),
                   width = rig_station_width(joint->segment);
    const bool is_known =
        rig_abs(lever) > RIG_LEAST_HEADING && rig_abs(rig_vec3_length(bone) - reach) < RIG_R(1e-4) * reach;
    const rig_real along_rate = is_known ? (reach * reach_rate - rig_vec3_dot(bone, drift)) / lever : 0;
    slide_joint(joint, along_rate, hold < 1 ? 0 : sign * along_rate);

    const rig_real start = done[0], start_rate = done[1];
    done[0] = joint->segment[RIG_STATION_DISTANCE] + sign * along * width;
    done[1] = rig_station_creep(joint->segment_rates, sign * along) + sign * along_rate * width;
    if (hold < 1)
        joint->rates[RIG_JOINT_HOLD] = (moving->length_rate - start_rate - hold * (done[1] - start_rate)) /
                                       rig_max(done[0] - start, RIG_SHORTEST_SEGMENT);
    return is_known;
}

void rig_spline_rates(const rig_real *table, const rig_real *in, rig_real *out) {
    const rig_real *tail = table + (int)table[RIG_PATH_SIZE];
    const size_t steps = (size_t)tail[RIG_SPLINE_STEP_COUNT], size = (steps + 1) * RIG_SPLINE_JOINT_SIZE;
    const size_t inputs = 3 * (size_t)table[RIG_SHAPE_CONTROLS] + 2 * steps;
    rig_real *is_unknown = out + size, *joints = is_unknown + 1, *stations = joints + size;
    rig_moving_line moving;
    rig_spline_lay(table, in, joints);
    const rig_real *first_step = rig_polyline_place(&moving.line, table, in, stations);
    rig_polyline_stretch(&moving, in + inputs,
                         stations + RIG_SHAPE_SCRATCH_SIZE((size_t)table[RIG_SHAPE_POINT_COUNT]));

    rig_real fraction_rate = 0, done[2];
    *is_unknown = done[0] = done[1] = 0;
    for (size_t i = 0; i <= steps; i++) {
        moving_joint joint;
        joint.at = joints + i * RIG_SPLINE_JOINT_SIZE;
        joint.rates = out + i * RIG_SPLINE_JOINT_SIZE;
        joint.segment = stations + (size_t)joint.at[RIG_JOINT_SEGMENT];
        joint.segment_rates = rig_station_rates(&moving, joint.segment);
        const rig_real *step = first_step + 2 * i - 2, *step_rates = step + inputs;
        if (i == 0 || joint.at[RIG_JOINT_HOLD] == 0)
            slide_joint(&joint, 0, 0);
        else if (tail[RIG_SPLINE_KEEPS_LENGTHS] == 0)
            move_at_fraction(&moving, &joint, fraction_rate += step_rates[0]);
        else if (!move_at_reach(&moving, &joint, step[1], step_rates[1], done))
            *is_unknown = 1;
    }
}
