// The little of Pinocchio that its contestant needs, for C. A placement is x, y, z and then a quaternion's
// x, y, z, w. Joint 0 is the world.
#ifndef BENCH_CONTESTANTS_PINOCCHIO_MODEL_H
#define BENCH_CONTESTANTS_PINOCCHIO_MODEL_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { JOINT_SLIDE = 0, JOINT_HINGE = 3, JOINT_BALL = 6 }; // add the axis to the first two

void model_begin(void);
size_t model_add_joint(size_t parent, int kind, const double *placement);
size_t model_add_frame(size_t joint, const double *placement);

// Returns the number of positions that the joints take.
size_t model_finish(void);

// Places every joint and every frame.
void model_compute(const double *positions);

void model_read_joint(size_t joint, double *placement);
void model_read_frame(size_t frame, double *placement);

#ifdef __cplusplus
}
#endif

#endif
