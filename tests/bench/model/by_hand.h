#ifndef BENCH_MODEL_BY_HAND_H
#define BENCH_MODEL_BY_HAND_H

#include "rigc_status.h"

// Gives what loader_by_stroke_outputs does.
rig_status tip_by_hand(const float *controls, float *outputs);

#endif
