// The rig at rest, with Blender's float noise taken out where it enters.
#ifndef LOWER_POSE_REST_H
#define LOWER_POSE_REST_H

#include "lower/lowering.h"

// Sets up the lowering's snapper, its world and its bones' rest frames.
void snap_rests(Lowering *lowering);

// Gives the program its sockets' frames.
void record_socket_rests(Lowering *lowering);

// Where a target's point is at rest. False unless one bone carries it rigidly.
bool target_at_rest(Lowering *lowering, const Target *target, Vec3 *point);

#endif
