// Identifiers and file names. tests/cli/test_awkward_names.py compiles such names.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#include "emit/emit.h"
#include "emit/names.h"

static void a_stem_is_lower_case_ascii_with_single_underscores(void **state) {
    (void)state;
    Arena arena = {0};
    assert_string_equal(name_stem("__Lift  Arm.L_", &arena), "lift_arm_l");
    assert_string_equal(name_stem("Flügel — Łódź", &arena), "flugel_lodz");
    assert_string_equal(name_stem("轮 1", &arena), "u8f6e_1");
    assert_string_equal(name_stem("*/", &arena), "");
    arena_free(&arena);
}

static void identifiers_avoid_keywords_the_runtime_and_each_other(void **state) {
    (void)state;
    Arena arena = {0};
    NameScope scope = {.arena = &arena};
    assert_true(scope_reserve(&scope, "deform"));
    assert_false(scope_reserve(&scope, "deform"));
    const char *cases[][2] = {{"Deform", "deform_2"}, {"deform 2", "deform_2_2"},
                              {"deform", "deform_3"}, {"for", "v_for"},
                              {"class", "v_class"},   {"linux", "v_linux"},
                              {"form", "form"},       {"rig_real", "v_rig_real"},
                              {"4wd", "v_4wd"},       {"", "v"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(scope_identifier(&scope, cases[i][0]), cases[i][1]);
    arena_free(&arena);
}

static void a_name_that_is_spelled_as_its_stem_keeps_it(void **state) {
    (void)state;
    Arena arena = {0};
    Control controls[] = {
        {.name = "Arm.L"}, {.name = "arm_l"}, {.name = "Arm L 2"}, {.name = "count"}, {.name = "?"}};
    const char *expected[] = {"ARM_L_3", "ARM_L", "ARM_L_2", "COUNT_2", "UNNAMED"};
    Rig rig = {.asset = "My crane", .controls = controls, .control_count = COUNT_OF(controls)};
    const AssetNames *names = asset_names(&rig, &arena);
    for (size_t i = 0; i < COUNT_OF(controls); i++)
        assert_string_equal(names->controls[i].constant,
                            arena_format(&arena, "MY_CRANE_CONTROL_%s", expected[i]));
    arena_free(&arena);
}

static void a_file_has_its_asset_s_name_where_that_is_safe(void **state) {
    (void)state;
    Arena arena = {0};
    const char *cases[][3] = {{"maxxum_150", "maxxum_150", "maxxum_150"},
                              {"Robot-Arm", "Robot-Arm", "robot_arm"},
                              {"rig", "rig", "rig"},
                              {"4x4", "4x4", "asset_4x4"},
                              {"math", "math_rig", "math"},
                              {"Time", "Time_rig", "time"},
                              {"stdc-predef", "stdc-predef_rig", "stdc_predef"},
                              {"rigc", "asset_rigc", "asset_rigc"},
                              {"RIGC_math", "asset_rigc_math", "asset_rigc_math"},
                              {"../../etc/x", "etc_x", "etc_x"},
                              {"x.poses", "x_poses", "x_poses"},
                              {"-o", "o", "o"},
                              {"..", "asset", "asset"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_string_equal(asset_file_stem(cases[i][0], &arena), cases[i][1]);
        assert_string_equal(asset_prefix(cases[i][0], &arena), cases[i][2]);
    }
    arena_free(&arena);
}

static void the_list_of_rigs_is_sorted_and_refuses_a_clash(void **state) {
    (void)state;
    Arena arena = {0};
    char message[256] = "";
    Diag diag = {.file = "rigs", .stream = fmemopen(message, sizeof message, "w")};
    Emitted list = emit_rig_list((const char *[]){"polaris", "Baler"}, 2, 0, &arena, &diag);
    assert_non_null(strstr(list.files[1].text.bytes, "&baler_rig,\n    &polaris_rig,\n    NULL"));
    emitted_free(&list);

    assert_int_equal(emit_rig_list((const char *[]){"a b", "x", "A-B"}, 3, 0, &arena, &diag).count, 0);
    assert_int_equal(emit_rig_list((const char *[]){"math", "math_rig"}, 2, 0, &arena, &diag).count, 0);
    (void)fclose(diag.stream);
    assert_non_null(strstr(message, "would both be a_b_rig"));
    assert_non_null(strstr(message, "would share math_rig.h"));
    arena_free(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stem_is_lower_case_ascii_with_single_underscores),
        cmocka_unit_test(identifiers_avoid_keywords_the_runtime_and_each_other),
        cmocka_unit_test(a_name_that_is_spelled_as_its_stem_keeps_it),
        cmocka_unit_test(a_file_has_its_asset_s_name_where_that_is_safe),
        cmocka_unit_test(the_list_of_rigs_is_sorted_and_refuses_a_clash),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
