// How Stretch To and Spline IK keep a bone's volume.
#ifndef LOWER_CONSTRAINTS_BULGE_H
#define LOWER_CONSTRAINTS_BULGE_H

#include "lower/constraints/constraint.h"

// clang-format off
#define BULGE_SETTINGS                       \
    {"bulge", SETTING_VALUE, 1, NULL},        \
    {"use_bulge_min", SETTING_FLAG, 0, NULL}, \
    {"use_bulge_max", SETTING_FLAG, 0, NULL}, \
    {"bulge_min", SETTING_VALUE, 1, NULL},    \
    {"bulge_max", SETTING_VALUE, 1, NULL},    \
    {"bulge_smooth", SETTING_VALUE, 0, NULL}
// clang-format on

// The factor on the cross-section's area, for a positive stretch. BULGE_SETTINGS start at `first`.
IrValue bulge_of(const Solve *solve, int first, IrValue stretch);

#endif
