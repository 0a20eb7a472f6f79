/* Internal. Places on a path that keeps its shape, and the links that travel along one. */
#ifndef RIGC_PATH_H
#define RIGC_PATH_H

#include "rigc_geometry.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Every path's table starts so, that of a shape (rigc_shape_table.h) too. A place on a path is a fraction of
 * its length. */
enum { RIG_PATH_IS_CLOSED, RIG_PATH_IS_SHAPE, RIG_PATH_SIZE, RIG_PATH_COMMON_SIZE };

/* After this heading come a row for each knot, and then the cells. A closed path ends with its first knot
 * again. The cells divide the length evenly, and each holds where in the table the knot before it is. */
enum { RIG_PATH_CELL_COUNT = RIG_PATH_COMMON_SIZE, RIG_PATH_FIRST_CELL, RIG_PATH_HEADING_SIZE };

/* A spot: a quaternion x, y, z, w that takes Z to the path's direction, a place, and the radius. */
enum { RIG_SPOT_PLACE = 4, RIG_SPOT_RADIUS = RIG_SPOT_PLACE + 3, RIG_SPOT_SIZE };

enum {
    RIG_KNOT_FRACTION, /* 2 for the last knot, which starts no segment */
    RIG_KNOT_RATE,     /* 1 over the segment's share of the length */
    RIG_KNOT_BEND,     /* a sixth of the squared angle between the segment's quaternions */
    RIG_KNOT_SPOT,
    RIG_KNOT_SIZE = RIG_KNOT_SPOT + RIG_SPOT_SIZE
};

/* Radians between a segment's quaternions. Up to here two terms of a series turn it evenly, to 1e-8. */
#define RIG_PATH_WIDEST_BEND 0.12

/* Where the cosine between two quaternions is within this of 1, Blender mixes them along the chord. */
#define RIG_STRAIGHT_MIX_GAP 1e-4

/* A point: a spot, and by how much the square of Blender's quaternion falls short of 1 there. */
enum { RIG_POINT_SHORTFALL = RIG_SPOT_SIZE, RIG_POINT_SIZE };

/* The numbers of a rigid transform: quaternion x, y, z, w, then translation. */
enum { RIG_PATH_RIGID_SIZE = 7 };

/* The numbers that each function below takes in. */
enum {
    RIG_POINT_INPUTS = 1,
    RIG_FOLLOWER_INPUTS = 1 + RIG_PATH_RIGID_SIZE,
    RIG_FACE_INPUTS = 3 + RIG_PATH_RIGID_SIZE
};

#define rig_path_point RIG_LINK_NAME(rig_path_point)
#define rig_path_followers RIG_LINK_NAME(rig_path_followers)
#define rig_path_faces RIG_LINK_NAME(rig_path_faces)
#define rig_put_links RIG_LINK_NAME(rig_put_links)
#define rig_put_link_matrices RIG_LINK_NAME(rig_put_link_matrices)

/* in: a fraction. out: the point there. A closed path repeats. An open one goes straight on past its ends,
 * with their turn and radius. */
void rig_path_point(const rig_real *table, const rig_real *in, rig_real *out);

/* Many followers. After the path, the table holds their count and a row each: how far it is ahead, and a
 * rigid transform R. in: a fraction, and a rigid transform C. out: C * point * R for each. */
void rig_path_followers(const rig_real *table, const rig_real *in, rig_real *out);

/* Many faces that the path bends. After the path, the table holds their count, 1 if the radius scales them,
 * and a row each: R, the count of corners that all have, and each corner's x and y across the path and its
 * distance along it. in: a shift of all corners, likewise, and C. out: C * face * R for each. A face's frame
 * is at the mean of its corners, with Z along its normal and X toward its first edge. Here distances are
 * fractions. */
void rig_path_faces(const rig_real *table, const rig_real *in, rig_real *out);

/* What those two gave, as the deformations of `count` bones from `first` on. */
void rig_put_links(rig_rigid *deform, size_t first, size_t count, const rig_real *links);
void rig_put_link_matrices(rig_real *matrices, size_t first, size_t count, const rig_real *links);

#ifdef __cplusplus
}
#endif

#endif
