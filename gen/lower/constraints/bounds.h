// The settings that Limit Location and Limit Scale share.
#ifndef LOWER_CONSTRAINTS_BOUNDS_H
#define LOWER_CONSTRAINTS_BOUNDS_H

#include "lower/constraints/constraint.h"

enum { BOUND_SETTING_COUNT = 12 };
extern const SettingSpec BOUND_SETTINGS[BOUND_SETTING_COUNT];

// Where the bounds cross, the maximum wins.
Vec3 solve_bounded(const Solve *solve, Vec3 a);

#endif
