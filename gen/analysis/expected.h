// What the runtime's tables hold of a map's geometry. It is worked out in double for either precision.
#ifndef ANALYSIS_EXPECTED_H
#define ANALYSIS_EXPECTED_H

#include "lower/program.h"

// The test poses, or some of them.
typedef struct {
    const TestPose *at;
    size_t count;
} PoseList;

// A frame without its scale: a quaternion x, y, z, w, and then the origin.
void frame_as_rigid(const Frame *frame, double rigid[RIGID_SIZE]);

// From its head to its tail at rest, in rig space.
double rest_length(const Program *program, size_t bone);

// As in rig_poses.
const float *expected_numbers(const Program *program, PoseList poses, int *floats_per_bone, Arena *arena);

#endif
