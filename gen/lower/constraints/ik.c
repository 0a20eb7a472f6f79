// IK acts after the whole stack, on a chain of bones, so in the stack it does nothing. See ../ik/.
#include "lower/constraints/constraint.h"
#include "lower/ik/groups.h"

static const char *const SOLVERS[] = {[IK_STANDARD] = "LEGACY", [IK_ITASC] = "ITASC", NULL};

static const SettingSpec settings[] = {
    [IK_CHAIN_COUNT] = {"chain_count", SETTING_VALUE, 0, NULL},
    [IK_ITERATIONS] = {"iterations", SETTING_VALUE, 500, NULL},
    [IK_POLE_ANGLE] = {"pole_angle", SETTING_VALUE, 0, NULL},
    [IK_USE_TAIL] = {"use_tail", SETTING_FLAG, 1, NULL},
    [IK_USE_STRETCH] = {"use_stretch", SETTING_FLAG, 1, NULL},
    [IK_USE_LOCATION] = {"use_location", SETTING_FLAG, 1, NULL},
    [IK_USE_ROTATION] = {"use_rotation", SETTING_FLAG, 0, NULL},
    [IK_WEIGHT] = {"weight", SETTING_VALUE, 1, NULL},
    [IK_ORIENT_WEIGHT] = {"orient_weight", SETTING_VALUE, 1, NULL},
    [IK_SOLVER] = {"ik_solver", SETTING_CHOICE, IK_STANDARD, SOLVERS},
};

const ConstraintType constraint_ik = {.spec = {.type = "IK",
                                               .may_take_target = true,
                                               .takes_pole = true,
                                               .angle_mark = "angle",
                                               SETTINGS(settings)},
                                      .keeps_head = true};
