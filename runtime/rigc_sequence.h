/* Blender's actions, played on a rig's controls. The pose then comes from the rig, so that linkages hold
 * between keys and in blends. */
#ifndef RIGC_SEQUENCE_H
#define RIGC_SEQUENCE_H

#include "rigc_def.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    int sequence;     /* from rig_find_sequence */
    rig_real seconds; /* from its start */
    bool loops;       /* otherwise each curve holds its ends, or goes on as it does in Blender */
} rig_playhead;

#define rig_sequence_sample RIG_LINK_NAME(rig_sequence_sample)
#define rig_sequence_blend RIG_LINK_NAME(rig_sequence_blend)
#define rig_track_sample RIG_LINK_NAME(rig_track_sample)

/* Writes the controls that the sequence keys, and leaves the others. Both return false, with nothing written,
 * for a bad index, fewer controls than the rig has, or a number that is not finite. */
bool rig_sequence_sample(const rig_def *rig, rig_playhead at, rig_real *controls, size_t control_count);

/* `weight` runs from 0, all `from`, to 1, all `to`, and is clamped. Where only one of the two keys a control,
 * the other gives its default. */
bool rig_sequence_blend(const rig_def *rig, rig_playhead from, rig_playhead to, rig_real weight,
                        rig_real *controls, size_t control_count);

/* Internal. One track's value, unlooped and unchecked. */
rig_real rig_track_sample(const rig_sequence *sequence, int track, rig_real seconds);

#ifdef __cplusplus
}
#endif

#endif
