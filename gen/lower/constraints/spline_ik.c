// Spline IK acts after the whole stack, on a chain of bones, so in the stack it does nothing.
#include "lower/paths/spline_ik.h"

#include "lower/constraints/bulge.h"

static const char *const y_modes[] = {"NONE", "FIT_CURVE", "BONE_ORIGINAL", NULL};
static const char *const xz_modes[] = {"NONE", "BONE_ORIGINAL", "INVERSE_PRESERVE", "VOLUME_PRESERVE", NULL};
static const SettingSpec settings[] = {
    [SPLINE_CHAIN_COUNT] = {"chain_count", SETTING_VALUE, 1, NULL},
    [SPLINE_USE_CHAIN_OFFSET] = {"use_chain_offset", SETTING_FLAG, 0, NULL},
    [SPLINE_USE_EVEN_DIVISIONS] = {"use_even_divisions", SETTING_FLAG, 0, NULL},
    [SPLINE_USE_CURVE_RADIUS] = {"use_curve_radius", SETTING_FLAG, 1, NULL},
    [SPLINE_Y_SCALE_MODE] = {"y_scale_mode", SETTING_CHOICE, Y_SCALE_FIT_CURVE, y_modes},
    [SPLINE_XZ_SCALE_MODE] = {"xz_scale_mode", SETTING_CHOICE, XZ_SCALE_NONE, xz_modes},
    [SPLINE_USE_ORIGINAL_SCALE] = {"use_original_scale", SETTING_FLAG, 1, NULL},
    [SPLINE_BULGE] = BULGE_SETTINGS,
};

const ConstraintType constraint_spline_ik = {
    .spec = {.type = "SPLINE_IK", .needs_target = true, .needs_path = true, SETTINGS(settings)},
    .keeps_head = true,
};
