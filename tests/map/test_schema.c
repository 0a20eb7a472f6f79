// The schema's list of constraints is the compiler's. tests/cli/test_schema.py holds the rest of it.
#include <jansson.h>

#include "lower/lower.h"
#include "support/messages.h"

static json_t *setting_schema(const SettingSpec *setting) {
    if (setting->kind == SETTING_FLAG)
        return json_pack("{sssb}", "type", "boolean", "default", setting->default_value != 0);
    if (setting->kind == SETTING_FRAME) return json_pack("{ss}", "$ref", "#/$defs/frame");
    if (setting->kind == SETTING_CURVE) return json_pack("{ss}", "$ref", "#/$defs/curve");
    if (setting->kind == SETTING_TARGETS) return json_pack("{ss}", "$ref", "#/$defs/weighted_targets");
    if (setting->kind == SETTING_VALUE)
        return json_pack("{sssf}", "$ref", "#/$defs/value", "default", setting->default_value);
    json_t *choices = json_array();
    for (const char *const *choice = setting->choices; *choice; choice++)
        json_array_append_new(choices, json_string(*choice));
    return json_pack("{soss}", "enum", choices, "default", setting->choices[(int)setting->default_value]);
}

static void require(json_t *required, json_t *properties, const char *key, const char *definition) {
    json_array_append_new(required, json_string(key));
    json_object_set_new(properties, key, json_pack("{ss}", "$ref", definition));
}

static json_t *constraint_schema(const ConstraintSpec *spec) {
    json_t *properties = json_pack("{s{ss}}", "type", "const", spec->type);
    for (size_t i = 0; i < spec->setting_count; i++)
        json_object_set_new(properties, spec->settings[i].name, setting_schema(&spec->settings[i]));
    json_t *required = spec->needs_target ? json_pack("[s]", "target") : NULL;
    if (spec->needs_path) require(required, properties, "path", "#/$defs/name");
    if (spec->needs_corners) require(required, properties, "corners", "#/$defs/corners");
    return json_pack("{so*so}", "required", required, "properties", properties);
}

static void the_schema_has_each_constraint_with_its_settings(void **state) {
    (void)state;
    json_t *schema =
        json_load_file("docs/rig-map.schema.json", JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL, NULL);
    json_t *rows = json_object_get(json_object_get(json_object_get(schema, "$defs"), "constraint"), "oneOf");
    size_t count = 0;
    size_t missing = 0;
    for (; lower_constraint_catalog(count); count++) {
        json_t *expected = constraint_schema(lower_constraint_catalog(count));
        bool found = false;
        for (size_t i = 0; i < json_array_size(rows); i++)
            found |= json_equal(json_array_get(rows, i), expected) != 0;
        if (!found) {
            printf("$defs.constraint.oneOf needs this row: ");
            json_dumpf(expected, stdout, JSON_REAL_PRECISION(15));
            printf("\n");
            missing++;
        }
        json_decref(expected);
    }
    size_t row_count = json_array_size(rows);
    json_decref(schema);
    assert_int_equal(missing, 0);
    assert_int_equal(row_count, count);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_schema_has_each_constraint_with_its_settings)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
