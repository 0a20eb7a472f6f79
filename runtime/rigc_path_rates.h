/* Internal. The derivatives of the functions on paths and shapes. */
#ifndef RIGC_PATH_RATES_H
#define RIGC_PATH_RATES_H

#include "rigc_polyline.h"
#include "rigc_spline.h"
#include "rigc_status.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A motion: a quaternion, the velocity of a frame's origin, and its angular velocity. */
enum {
    RIG_MOTION_VELOCITY = 4,
    RIG_MOTION_SPIN = RIG_MOTION_VELOCITY + 3,
    RIG_MOTION_SIZE = RIG_MOTION_SPIN + 3
};

enum { RIG_RATE_OF_RADIUS = RIG_MOTION_SIZE, RIG_RATE_OF_SHORTFALL, RIG_POINT_RATES_SIZE };

#define rig_point_rates RIG_LINK_NAME(rig_point_rates)
#define rig_follower_rates RIG_LINK_NAME(rig_follower_rates)
#define rig_face_rates RIG_LINK_NAME(rig_face_rates)
#define rig_spline_rates RIG_LINK_NAME(rig_spline_rates)
#define rig_put_link_twists RIG_LINK_NAME(rig_put_link_twists)
#define rig_polyline_stretch RIG_LINK_NAME(rig_polyline_stretch)
#define rig_polyline_spin RIG_LINK_NAME(rig_polyline_spin)

/* Each takes the table of either kind of path, the function's inputs, and then their rates. After its results
 * it needs twice the function's scratch. */

/* out: the point's motion, and the rates of its radius and its shortfall. */
void rig_point_rates(const rig_real *table, const rig_real *in, rig_real *out);

/* out: each link's motion. */
void rig_follower_rates(const rig_real *table, const rig_real *in, rig_real *out);
void rig_face_rates(const rig_real *table, const rig_real *in, rig_real *out);

/* out: each joint's rates, and 1 if a joint could not keep its distance, which leaves them unknown. Its
 * scratch also holds the joints. */
void rig_spline_rates(const rig_real *table, const rig_real *in, rig_real *out);

/* Links' motions, as the twists of `count` bones whose heads rest at `heads`. */
void rig_put_link_twists(rig_twist *twists, size_t count, const rig_real *heads, const rig_real *motions);

/* How a polyline changes. Its rates are laid out as its stations are, but in place of a quaternion they hold
 * the angular velocity. */
typedef struct {
    rig_polyline line;
    const rig_real *control_rates;
    rig_real *rates;
    rig_real length_rate;
} rig_moving_line;

/* Once `line` is placed, these fill in the rates of its places and distances, and then of its turns. */
void rig_polyline_stretch(rig_moving_line *moving, const rig_real *control_rates, rig_real *rates);
void rig_polyline_spin(const rig_moving_line *moving);

RIG_PRIMITIVE rig_real *rig_station_rates(const rig_moving_line *moving, const rig_real *station) {
    return moving->rates + (station - moving->line.first);
}

/* The velocity of the point that stays at a share of a segment. */
RIG_PRIMITIVE rig_vec3 rig_station_drift(const rig_real *rates, rig_real along) {
    return rig_vec3_add(rig_station_place(rates), rig_vec3_scale(rig_station_run(rates), along));
}

/* The rate of that point's distance along the path. */
RIG_PRIMITIVE rig_real rig_station_creep(const rig_real *rates, rig_real along) {
    const rig_real own = rates[RIG_STATION_DISTANCE];
    return own + along * (rates[RIG_STATION_SIZE + RIG_STATION_DISTANCE] - own);
}

#ifdef __cplusplus
}
#endif

#endif
