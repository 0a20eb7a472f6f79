#ifndef BENCH_ACCURACY_H
#define BENCH_ACCURACY_H

#include "lower/program.h"
#include "rigid.h"
#include "support/diag.h"

// The first bone that is further from Blender's pose than the self-test allows, or NULL.
const Bone *find_wrong_bone(const Program *program, const TestPose *expected, const Rigid *deform);

#endif
