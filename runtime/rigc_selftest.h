/* Compares a compiled rig with the poses that Blender computed, and runs the map's own checks. It needs no
 * libc, so it runs on a board. */
#ifndef RIGC_SELFTEST_H
#define RIGC_SELFTEST_H

#include "rigc_poses.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Receives the report piece by piece. Each line ends in a newline. */
typedef void rig_writer(void *context, const char *text);

/* The reals of scratch space that the self-test needs. */
#define RIG_SELFTEST_SCRATCH(bone_count) ((size_t)(bone_count) * (7 + RIG_MATRIX_SIZE))

#define rig_selftest_measure RIG_LINK_NAME(rig_selftest_measure)
#define rig_selftest RIG_LINK_NAME(rig_selftest)
#define rig_selftest_all RIG_LINK_NAME(rig_selftest_all)

/* Tests one rig and gives its errors as numbers. True if it passes. It fails if it has neither poses nor
 * checks, and, with errors that are not numbers, if the scratch space is too small. */
bool rig_selftest_measure(const rig_poses *poses, rig_real *scratch, size_t scratch_count,
                          rig_verdict *verdict);

/* The same test, with its result as lines of text. `write` may be NULL. */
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
