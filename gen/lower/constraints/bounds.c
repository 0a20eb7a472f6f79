#include "lower/constraints/bounds.h"

enum { USE_MIN_X, USE_MAX_X = 3, MIN_X = 6, MAX_X = 9 };

const SettingSpec BOUND_SETTINGS[BOUND_SETTING_COUNT] = {
    PER_AXIS("use_min_", "", SETTING_FLAG, 0),
    PER_AXIS("use_max_", "", SETTING_FLAG, 0),
    PER_AXIS("min_", "", SETTING_VALUE, 0),
    PER_AXIS("max_", "", SETTING_VALUE, 0),
};

Vec3 solve_bounded(const Solve *solve, Vec3 a) {
    const Setting *set = solve->constraint->settings;
    for (int i = 0; i < 3; i++) {
        if (set[USE_MIN_X + i].flag) a.e[i] = ir_max(solve->ir, a.e[i], solve_value(solve, MIN_X + i));
        if (set[USE_MAX_X + i].flag) a.e[i] = ir_min(solve->ir, a.e[i], solve_value(solve, MAX_X + i));
    }
    return a;
}
