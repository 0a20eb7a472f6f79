// The runtime's tables for a rig's sequences, in memory. sequences.c is compiled in both precisions.
#ifndef ANALYSIS_SEQUENCES_H
#define ANALYSIS_SEQUENCES_H

#include "map/rig.h"
#include "rigc_poses.h"

#define build_sequences RIG_LINK_NAME(build_sequences)
#define add_samples RIG_LINK_NAME(add_samples)

const rig_sequence *build_sequences(const Rig *rig, Arena *arena);

// Gives `poses` all of Blender's samples, or with `few` one of each track.
void add_samples(rig_poses *poses, const Rig *rig, bool few, Arena *arena);

#endif
