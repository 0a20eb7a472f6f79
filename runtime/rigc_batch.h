/* Buffers for posing many instances of one rig at once, with the functions in <asset>.batch.h.
 *
 * A buffer is a row of blocks. A block holds RIG_BATCH_BLOCK instances, value by value: the first control
 * of all sixteen, then the second, and so on. The layout is the same for every processor. Buffers need no
 * special alignment, but are fastest at 64 bytes. Evaluation reads and writes whole blocks. */
#ifndef RIGC_BATCH_H
#define RIGC_BATCH_H

#include "rigc_types.h"

#define RIG_BATCH_BLOCK 16

/* Where a rig's values are in its buffers. Generated; the fields are internal. */
typedef struct {
    size_t control_count, bone_count, packed_count;
    const int
        *packed_sources; /* seven a bone: i for packed value i - 1, -i for its negative, 0 for a constant */
    const rig_real *constants; /* seven a bone */
} rig_batch_def;

#ifdef __cplusplus
extern "C" {
#endif

#define rig_batch_set_controls RIG_LINK_NAME(rig_batch_set_controls)
#define rig_batch_bone RIG_LINK_NAME(rig_batch_bone)
#define rig_batch_packed_bone RIG_LINK_NAME(rig_batch_packed_bone)

/* The reals in a buffer for `count` instances of `values_each` values. With a multiple of RIG_BATCH_BLOCK
 * for `count`, it is also where that instance's block starts, which is how to split a batch into ranges. */
#define RIG_BATCH_SIZE(values_each, count)                                                                   \
    (((size_t)(count) + RIG_BATCH_BLOCK - 1) / RIG_BATCH_BLOCK * RIG_BATCH_BLOCK * (size_t)(values_each))

/* Where one value of one instance is in a buffer. */
#define RIG_BATCH_INDEX(values_each, instance, value)                                                        \
    (((size_t)(instance) / RIG_BATCH_BLOCK * (size_t)(values_each) + (size_t)(value)) * RIG_BATCH_BLOCK +    \
     (size_t)(instance) % RIG_BATCH_BLOCK)

/* Copies one instance's controls, as <asset>_evaluate takes them, into a batch. */
void rig_batch_set_controls(const rig_batch_def *layout, rig_real *batch, size_t instance,
                            const rig_real *controls);

/* Read a bone's deformation from full and from packed output. False if the rig has no such bone. */
bool rig_batch_bone(const rig_batch_def *layout, const rig_real *full, size_t instance, int bone,
                    rig_rigid *out);
bool rig_batch_packed_bone(const rig_batch_def *layout, const rig_real *packed, size_t instance, int bone,
                           rig_rigid *out);

#ifdef __cplusplus
}
#endif

#endif
