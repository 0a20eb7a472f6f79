// Prints gen/blender/support/rules.json: what the exporter must know of the compiler and the self-test.
#include "lower/lower.h"
#include "map/reader.h"
#include "rigc_math.h"
#include "rigc_verdict.h"

static json_t *default_of(const SettingSpec *setting) {
    switch (setting->kind) {
    case SETTING_FLAG: return json_boolean(setting->default_value != 0);
    case SETTING_CHOICE: return json_string(setting->choices[(int)setting->default_value]);
    case SETTING_VALUE: return json_real(setting->default_value);
    case SETTING_CURVE: return json_null();
    case SETTING_TARGETS: return json_array();
    default: return json_object(); // the identity frame
    }
}

static json_t *constraint_settings(void) {
    json_t *types = json_object();
    for (size_t i = 0; lower_constraint_catalog(i); i++) {
        const ConstraintSpec *spec = lower_constraint_catalog(i);
        json_t *settings = json_object();
        for (size_t k = 0; k < spec->setting_count; k++)
            json_object_set_new(settings, spec->settings[k].name, default_of(&spec->settings[k]));
        json_object_set_new(types, spec->type, settings);
    }
    return types;
}

static json_t *channel_defaults(void) {
    json_t *channels = json_object();
    for (size_t i = 0; i < CHANNEL_COUNT; i++) {
        json_t *rest = json_array();
        for (size_t k = 0; k < channel_specs[i].size; k++)
            json_array_append_new(rest, json_real(channel_specs[i].rest[k]));
        json_object_set_new(channels, channel_specs[i].key, rest);
    }
    return channels;
}

int main(void) {
    json_t *rules = json_pack("{ss si s[ff] s[ff] so so}", "comment", "Written by `make rules`. Do not edit.",
                              "format_version", MAP_FORMAT_VERSION, "tolerance", RIG_POSITION_TOLERANCE,
                              RIG_ANGLE_TOLERANCE, "ik_tolerance", RIG_IK_POSITION_TOLERANCE_PER_METRE,
                              RIG_IK_ANGLE_TOLERANCE, "channel_defaults", channel_defaults(),
                              "constraint_settings", constraint_settings());
    bool failed =
        json_dumpf(rules, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(15)) != 0 || putchar('\n') == EOF;
    json_decref(rules);
    return failed;
}
