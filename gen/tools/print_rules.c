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

// It leaves out all that it may, so what the reader makes of it are the defaults.
static const char BARE_MAP[] =
    "{\"format_version\": 2, \"asset\": \"bare\", \"controls\": [{\"name\": \"c\"}], \"bones\": ["
    "{\"name\": \"bone\", \"ik\": {}, \"bbone\": {\"segments\": 2}, \"location\": ["
    "{\"sum\": [0], \"curve\": {\"keys\": [{\"at\": [0, 0]}], \"cycles\": {}}},"
    "{\"sum\": [0], \"curve\": {\"samples\": [0], \"start\": 0}}, 0]},"
    "{\"name\": \"object\", \"kind\": \"object\"}]}";

static json_t *three_flags(const bool flags[3]) {
    return json_pack("[bbb]", flags[0], flags[1], flags[2]);
}

static json_t *bone_defaults(const Bone *bone) {
    return json_pack("{ss sf ss sb sb sb ss sb sb}", "kind", bone_kinds[bone->is_object], "length",
                     bone->length, "rotation_mode", bone_rotation_modes[bone->rotation_mode], "use_connect",
                     bone->connected, "use_inherit_rotation", bone->inherits_rotation, "use_local_location",
                     bone->local_location, "inherit_scale", inherit_scales[bone->inherit_scale],
                     "parent_is_rig", bone->parent_is_rig, "use_relative_parent", bone->use_relative_parent);
}

static json_t *ik_defaults(const IkJoint *joint) {
    json_t *limits = json_array();
    for (int i = 0; i < 3; i++) {
        const double *range = joint->limits[i];
        json_array_append_new(limits,
                              joint->limited[i] ? json_pack("[ff]", range[0], range[1]) : json_null());
    }
    const double *stiffness = joint->stiffness;
    return json_pack("{so so s[fff] sf}", "lock", three_flags(joint->lock), "limits", limits, "stiffness",
                     stiffness[0], stiffness[1], stiffness[2], "stretch", joint->stretch);
}

static void add_bbone_defaults(json_t *defaults, const BBone *bbone) {
    const BBoneEnd *end = &bbone->ends[0];
    json_t *shape = json_object();
    for (size_t i = 0; i < BBONE_SETTING_COUNT; i++)
        json_object_set_new(shape, bbone_settings[i].name, json_real(end->rest[i]->number));
    json_object_update_new(defaults,
                           json_pack("{s{sb} s{ss sb so sb} so}", "bbone", "use_scale_easing",
                                     bbone->scales_easing, "bbone_end", "handle_type",
                                     bbone_handle_types[end->handle_type], "handle_is_bbone",
                                     end->handle_is_bbone, "handle_use_scale", three_flags(end->takes_scale),
                                     "handle_use_ease", end->takes_ease, "bbone_shape", shape));
}

static void add_curve_defaults(json_t *defaults, const Curve *keyed, const Curve *sampled) {
    const CurveKey *key = keyed->keys;
    json_object_set_new(defaults, "key",
                        json_pack("{ss ss sf sf sf}", "interpolation", key_interpolations[key->interpolation],
                                  "easing", key_easings[key->easing], "back", key->back, "amplitude",
                                  key->amplitude, "period", key->period));
    json_object_set_new(defaults, "cycles",
                        json_pack("{ss sf ss sf}", "mode_before", cycle_modes[keyed->before.mode],
                                  "cycles_before", keyed->before.count, "mode_after",
                                  cycle_modes[keyed->after.mode], "cycles_after", keyed->after.count));
    json_object_set_new(defaults, "curve",
                        json_pack("{ss}", "extrapolation", curve_extrapolations[keyed->extrapolates]));
    Interpolation between = sampled->holds_samples ? INTERPOLATION_CONSTANT : INTERPOLATION_LINEAR;
    json_object_set_new(
        defaults, "samples",
        json_pack("{sf ss}", "step", sampled->step, "interpolation", key_interpolations[between]));
}

// By the kind of entry. NULL if the reader refuses the bare map.
static json_t *entry_defaults(Arena *arena) {
    const Rig *rig = map_read_bytes(BARE_MAP, sizeof BARE_MAP - 1, lower_constraint_catalog, arena,
                                    &(Diag){.file = "bare.json"});
    if (!rig) return NULL;
    const Bone *bone = &rig->bones[0];
    const Control *control = &rig->controls[0];
    json_t *defaults = json_pack("{so s{sf} so s{sf sf sf} s{sf}}", "bone", bone_defaults(bone), "object",
                                 "length", rig->bones[1].length, "ik", ik_defaults(&bone->ik), "control",
                                 "min", control->min, "max", control->max, "default", control->default_value,
                                 "part_groups", "fade_time", rig->part_groups.fade_time);
    const Value *const *curved = bone->channels[CHANNEL_LOCATION];
    add_curve_defaults(defaults, curved[0]->curve, curved[1]->curve);
    add_bbone_defaults(defaults, bone->bbone);
    return defaults;
}

int main(void) {
    Arena arena = {0};
    json_t *rules = json_pack(
        "{ss si s[ff] s[ff] so so so}", "comment", "Written by `make rules`. Do not edit.", "format_version",
        MAP_FORMAT_VERSION, "tolerance", RIG_POSITION_TOLERANCE, RIG_ANGLE_TOLERANCE, "ik_tolerance",
        RIG_IK_POSITION_TOLERANCE_PER_METRE, RIG_IK_ANGLE_TOLERANCE, "defaults", entry_defaults(&arena),
        "channel_defaults", channel_defaults(), "constraint_settings", constraint_settings());
    json_object_set_new(rules, "no_ground", json_real(RIG_NO_GROUND));
    bool failed =
        json_dumpf(rules, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(15)) != 0 || putchar('\n') == EOF;
    json_decref(rules);
    arena_free(&arena);
    return failed;
}
