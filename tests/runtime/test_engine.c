// Engines' conventions, against values worked out on paper.
#include "toy_crane.h"

// Its components all differ, so that a swap shows.
static const rig_rigid sample = {{RIG_R(0.1), RIG_R(0.5), RIG_R(0.7), RIG_R(0.5)}, {1, 2, 3}};

static void unreal_mirrors_y_and_counts_centimetres(void **state) {
    (void)state;
    rig_rigid converted = rig_to_unreal(sample);
    assert_point(converted.t, 100, -200, 300);
    assert_turn(converted.q, -0.1, 0.5, -0.7, 0.5);
}

static void gltf_has_y_up(void **state) {
    (void)state;
    for (rig_engine engine = RIG_ENGINE_GLTF; engine <= RIG_ENGINE_GODOT; engine++) {
        rig_rigid converted = rig_to_engine(engine, sample);
        assert_point(converted.t, 1, 3, -2);
        assert_turn(converted.q, 0.1, 0.7, -0.5, 0.5);
    }
}

static void unity_mirrors_gltf_s_x(void **state) {
    (void)state;
    rig_rigid converted = rig_to_engine(RIG_ENGINE_UNITY, sample);
    assert_point(converted.t, -1, 3, -2);
    assert_turn(converted.q, 0.1, -0.7, 0.5, 0.5);
}

static void a_converted_transform_moves_converted_points_and_converts_back(void **state) {
    (void)state;
    rig_vec3 point = {RIG_R(0.3), -4, 7};
    for (rig_engine engine = RIG_ENGINE_BLENDER; engine <= RIG_ENGINE_UNITY; engine++) {
        rig_rigid converted = rig_to_engine(engine, sample);
        rig_vec3 expected = rig_point_to_engine(engine, rig_rigid_apply(sample, point));
        assert_point(rig_rigid_apply(converted, rig_point_to_engine(engine, point)), expected.x, expected.y,
                     expected.z);
        assert_point(rig_from_engine(engine, converted).t, 1, 2, 3);
        assert_turn(rig_from_engine(engine, converted).q, 0.1, 0.5, 0.7, 0.5);
    }
}

static void gltf_joints_keep_blender_s_local_axes(void **state) {
    (void)state;
    rig_rigid upright = {{HALF_ROOT_2, 0, 0, HALF_ROOT_2}, {1, 2, 3}}, level = {{0, 0, 0, 1}, {0, 0, 0}};
    assert_turn(rig_frame_to_engine(RIG_ENGINE_GLTF, upright).q, 0, 0, 0, 1);
    assert_point(rig_frame_to_engine(RIG_ENGINE_GLTF, upright).t, 1, 3, -2);
    assert_turn(rig_frame_to_engine(RIG_ENGINE_GLTF, level).q, -HALF_ROOT_2, 0, 0, HALF_ROOT_2);
    assert_turn(rig_frame_to_engine(RIG_ENGINE_UNREAL, upright).q, -HALF_ROOT_2, 0, 0, HALF_ROOT_2);

    // a bone along +X points along Unity's -X
    rig_rigid forward = {{0, 0, -HALF_ROOT_2, HALF_ROOT_2}, {0, 0, 0}};
    assert_point(rig_quat_rotate(rig_frame_to_engine(RIG_ENGINE_UNITY, forward).q, rig_vec3_make(0, 1, 0)),
                 -1, 0, 0);
}

static void assert_imported(rig_engine engine, const char *name, const char *expected) {
    char imported[64];
    rig_engine_bone_name(engine, name, imported, sizeof imported);
    assert_string_equal(imported, expected);
    assert_true(rig_engine_same_bone(engine, name, expected));
}

static void each_engine_rewrites_names_its_own_way(void **state) {
    (void)state;
    assert_imported(RIG_ENGINE_UNREAL, "Lift arm.L", "Lift-arm_L");
    assert_imported(RIG_ENGINE_UNREAL, "\t\r\n\"',/:|&!~@#(){}[]=;^%$`+", "___________________________");
    assert_imported(RIG_ENGINE_UNREAL, "a-b*<c>?\\é轮🚜", "a-b*<c>?\\é轮🚜");
    assert_imported(RIG_ENGINE_THREE, "Lift arm.L[0]:a/b\xC2\xA0.", "Lift_armL0ab_");
    assert_imported(RIG_ENGINE_GODOT, "Lift arm.L:a/b", "Lift arm.L_a_b");
    assert_imported(RIG_ENGINE_GLTF, "Lift arm.L:a/b", "Lift arm.L:a/b");
}

static void only_unreal_ignores_case(void **state) {
    (void)state;
    assert_true(rig_engine_same_bone(RIG_ENGINE_UNREAL, "Arm.L", "arm_l"));
    assert_false(rig_engine_same_bone(RIG_ENGINE_UNREAL, "arm", "arm_l"));
    assert_false(rig_engine_same_bone(RIG_ENGINE_GLTF, "Arm", "arm"));
    assert_false(rig_engine_same_bone(RIG_ENGINE_GLTF, NULL, "arm"));
}

static void names_are_cut_and_counted_as_snprintf_does(void **state) {
    (void)state;
    char out[] = "#######";
    assert_int_equal(rig_unreal_bone_name("top link", NULL, 0), 8);
    assert_int_equal(rig_unreal_bone_name("top link", out, 0), 8);
    assert_string_equal(out, "#######");
    assert_int_equal(rig_unreal_bone_name("top link", out, 5), 8);
    assert_memory_equal(out, "top-\0##", 8);
    assert_int_equal(rig_unreal_bone_name("top link", out, 1), 8);
    assert_string_equal(out, "");
}

static void a_broken_character_does_not_hide_the_end_of_a_name(void **state) {
    (void)state;
    char out[16];
    assert_int_equal(rig_unreal_bone_name("a\xE2\x80", out, sizeof out), 7);
    assert_string_equal(out, "a\xEF\xBF\xBD\xEF\xBF\xBD");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(unreal_mirrors_y_and_counts_centimetres),
        cmocka_unit_test(gltf_has_y_up),
        cmocka_unit_test(unity_mirrors_gltf_s_x),
        cmocka_unit_test(a_converted_transform_moves_converted_points_and_converts_back),
        cmocka_unit_test(gltf_joints_keep_blender_s_local_axes),
        cmocka_unit_test(each_engine_rewrites_names_its_own_way),
        cmocka_unit_test(only_unreal_ignores_case),
        cmocka_unit_test(names_are_cut_and_counted_as_snprintf_does),
        cmocka_unit_test(a_broken_character_does_not_hide_the_end_of_a_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
