/* Internal. The table of a path whose control points move. */
#ifndef RIGC_SHAPE_TABLE_H
#define RIGC_SHAPE_TABLE_H

#include "rigc_path.h"

/* After this heading comes a row for each point of the tessellation: its radius, the sine and cosine of half
 * its tilt, a count of terms, and for each term a control point's index and its weight. */
enum {
    RIG_SHAPE_CONTROLS = RIG_PATH_COMMON_SIZE,
    RIG_SHAPE_POINT_COUNT,
    RIG_SHAPE_TWIST,
    RIG_SHAPE_ENDS, /* two pairs of control points, which give an open path's headings at its ends */
    RIG_SHAPE_HEADING_SIZE = RIG_SHAPE_ENDS + 4
};

/* How the points turn about the path, before their tilt. */
enum {
    RIG_TWIST_UNKNOWN, /* nothing reads their turn */
    RIG_TWIST_LEVEL,   /* each keeps its X level */
    RIG_TWIST_LEAST,   /* the first does, and each other turns the shortest way from the one before */
    RIG_TWIST_CLOSING  /* likewise from the last, with an even roll that closes the loop */
};

/* A station is a point of the tessellation: a spot, and its distance along the path. */
enum { RIG_STATION_DISTANCE = RIG_SPOT_SIZE, RIG_STATION_SIZE };

/* The room that a call needs after its results. */
#define RIG_SHAPE_SCRATCH_SIZE(points) (((points) + 1) * RIG_STATION_SIZE)

#endif
