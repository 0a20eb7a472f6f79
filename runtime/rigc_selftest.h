/* Compares a compiled rig with the poses that Blender computed. It needs no libc, so it runs on a board. */
#ifndef RIGC_SELFTEST_H
#define RIGC_SELFTEST_H

#include "rigc_def.h"

#ifdef __cplusplus
extern "C" {
#endif

/* <asset>_test_poses, defined in <asset>.poses.c. */
typedef struct {
    const rig_def *rig;
    int count;
    const rig_real *controls; /* rig->control_count a pose */

    /* Internal. For each pose and bone, the deformation's quaternion (7 floats in all) or its 3x3 by rows
     * (12), and then the posed head. */
    const float *expected;
    int floats_per_bone;
} rig_poses;

/* Receives the report piece by piece. Each line ends in a newline. */
typedef void rig_writer(void *context, const char *text);

/* The reals of scratch space that the self-test needs. */
#define RIG_SELFTEST_SCRATCH(bone_count) ((size_t)(bone_count) * (7 + RIG_MATRIX_SIZE))

#define rig_selftest RIG_LINK_NAME(rig_selftest)
#define rig_selftest_all RIG_LINK_NAME(rig_selftest_all)

/* Tests one rig and writes its lines; `write` may be NULL. True if it passes. It fails if it has no poses
 * or the scratch space is too small. */
bool rig_selftest(const rig_poses *poses, rig_real *scratch, size_t scratch_count, rig_writer *write,
                  void *context);

/* Tests a list that ends in NULL, such as rigc_all_poses, and then writes the closing line. True if there
 * is at least one rig and all pass. */
bool rig_selftest_all(const rig_poses *const *list, rig_real *scratch, size_t scratch_count,
                      rig_writer *write, void *context);

#ifdef __cplusplus
}
#endif

#endif
