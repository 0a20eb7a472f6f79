#include <math.h>

#include "support/quoted_map.h"

static void assert_near(double value, double expected) {
    if (!(fabs(value - expected) < 1e-12)) fail_msg("%.17g is not %.17g", value, expected);
}

static void defaults_are_filled_in(void **state) {
    const Rig *rig =
        read_clean_map(*state, "'controls': [{'name': 'a_deg'}, {'name': 'b_m'}, {'name': 'c'}],"
                               "'bones': [{'name': 'b', 'parent': null}, {'name': 'o', 'kind': 'object'}]");
    assert_string_equal(rig->asset, "test");
    assert_memory_equal(rig->blender_version, ((int[]){3, 4, 1}), sizeof rig->blender_version);
    assert_string_equal(rig->controls[0].unit, "deg");
    assert_string_equal(rig->controls[1].unit, "m");
    assert_string_equal(rig->controls[2].unit, "1");
    assert_near(rig->controls[2].max, 1);
    assert_near(rig->bones[0].length, 1);
    assert_near(rig->bones[1].length, 0);
    assert_near(rig->bones[0].channels[CHANNEL_ROTATION_AXIS_ANGLE][2]->number, 1);
    assert_near(rig->bones[0].channels[CHANNEL_DELTA_SCALE][1]->number, 1);
    assert_null(rig->bones[0].channels[CHANNEL_LOCATION][3]);
    assert_true(rig->bones[0].inherits_rotation && rig->bones[0].local_location);
    assert_int_equal(rig->variants.default_finish, NO_INDEX);
    assert_near(rig->part_groups.fade_time, 0.5);
}

static void bones_are_numbered_parents_first(void **state) {
    const Rig *rig =
        read_clean_map(*state, "'bones': [{'name': 'tip', 'parent': 'root'}, {'name': 'loose'},"
                               "{'name': 'root', 'armature': 'arm'}, {'name': 'arm', 'kind': 'object'}],"
                               "'sockets': [{'name': 's', 'bone': 'tip'}]");
    static const char *const order[] = {"arm", "root", "tip", "loose"};
    static const int parents[] = {NO_INDEX, 0, 1, NO_INDEX}, armatures[] = {NO_INDEX, 0, 0, NO_INDEX};
    for (size_t i = 0; i < COUNT_OF(order); i++) {
        assert_string_equal(rig->bones[i].name, order[i]);
        assert_int_equal(rig->bones[i].parent, parents[i]);
        assert_int_equal(rig->bones[i].armature, armatures[i]);
    }
    assert_int_equal(rig->sockets[0].bone, 2);
}

static void variables_are_sorted_and_resolved(void **state) {
    const Rig *rig = read_clean_map(
        *state, "'controls': [{'name': 'c'}], 'bones': [{'name': 'a'}, {'name': 'b', 'location': [0, {"
                "'expression': 'z', 'range': [-1e308, 2], 'variables': {'z': 'c', 'm': {'bone': 'a', "
                "'channel': 'scale', 'index': 2},"
                "'k': {'transform': {'bone': 'a', 'space': 'LOCAL_SPACE'}, 'component': 'ROT_W', "
                "'rotation_mode': 'SWING_TWIST_Y'},"
                "'l': {'transform': {'bone': 'a'}, 'component': 'ROT_X'}}}, 0]}]");
    const Value *driver = rig->bones[1].channels[CHANNEL_LOCATION][1];
    assert_string_equal(driver->place, "bone \"b\", location[1]");
    assert_int_equal(driver->expression->root->variable, 3);
    assert_true(driver->has_range && driver->range[0] < -3e38 && driver->range[0] > -4e38);
    assert_int_equal(driver->operands[0]->rotation_mode, ROTATION_SWING_TWIST_Y);
    assert_int_equal(driver->operands[0]->targets[0].space, VARIABLE_LOCAL_SPACE);
    assert_int_equal(driver->operands[1]->rotation_mode, ROTATION_AUTO);
    assert_int_equal(driver->operands[2]->channel, CHANNEL_SCALE);
    assert_int_equal(driver->operands[2]->channel_index, 2);
    assert_int_equal(driver->operands[3]->kind, VALUE_CONTROL);
}

static void a_socket_target_rides_on_its_bone(void **state) {
    const Rig *rig =
        read_clean_map(*state, "'sockets': [{'name': 'pin', 'bone': 'b', 'rest': {'origin': [1, 2, 3]}}],"
                               "'bones': [{'name': 'a', 'constraints': [{'type': 'DAMPED_TRACK',"
                               "'target': {'socket': 'pin'}}]}, {'name': 'b'}]");
    const Constraint *constraint = &rig->bones[0].constraints[0];
    assert_string_equal(constraint->place, "bone \"a\", constraint \"DAMPED_TRACK\"");
    assert_int_equal(constraint->target->bone, 1);
    assert_near(constraint->target->rest->origin[2], 3);
    assert_near(constraint->influence->number, 1);
    assert_string_equal(constraint->spec->settings[0].choices[constraint->settings[0].choice], "TRACK_Y");
}

static void rounded_frames_are_squared_up_and_blenders_are_kept(void **state) {
    const Rig *rig = read_clean_map(
        *state, "'bones': [{'name': 'typed', 'rest': {'x': [0.707, -0.707, 0], 'y': [0.707, 0.707, 0]}},"
                "{'name': 'exported', 'rest': {'x': [1.0000712, 0.00006, 0]}}]");
    assert_near(rig->bones[0].rest.axis[1][0], M_SQRT1_2);
    assert_near(rig->bones[0].rest.axis[0][1], -M_SQRT1_2);
    assert_near(rig->bones[1].rest.axis[0][0], 1.0000712);
}

static void poses_become_matrices_in_the_rigs_order(void **state) {
    static const char *const keys[] = {"test_poses", "test\\u005fposes"};
    Messages *messages = *state;
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        const Rig *rig = read_clean_map(
            messages, arena_format(&messages->arena,
                                   "'%s' : [ {'bones': {'a]': [0, 0, 2, 2, 1, 2, 3], 'b': [1, 2, 3, 4, 5, 6, "
                                   "7, 8, 9, 10, 11, 12]}, 'controls': {'y': 5}} ],"
                                   "'controls': [{'name': 'x', 'default': 4}, {'name': 'y'}], 'bones': "
                                   "[{'name': 'a]', 'parent': 'b'}, {'name': 'b'}]",
                                   keys[i]));
        static const double expected[] = {1, 2,  3, 4, 5, 6, 7, 8, 9, 10, 11, 12,
                                          0, -1, 0, 1, 1, 0, 0, 2, 0, 0,  1,  3};
        assert_int_equal(rig->pose_count, 1);
        assert_near(rig->poses[0].controls[0], 4);
        assert_near(rig->poses[0].controls[1], 5);
        for (size_t k = 0; k < COUNT_OF(expected); k++)
            assert_near(rig->poses[0].deforms[k], expected[k]);
    }
}

static void engine_data_is_resolved(void **state) {
    const Rig *rig =
        read_clean_map(*state, "'bones': [{'name': 'a'}], 'controls': [{'name': 'dual'}],"
                               "'variants': {'default': 'blue', 'slots': ['Paint', 'Trim'], 'finishes': ["
                               "  {'name': 'red', 'materials': {'Trim': 'Black', 'Paint': 'Red'}}, {'name': "
                               "'blue', 'materials': {'Paint': 'Blue'}}]},"
                               "'part_groups': {'fade_time': -1, 'groups': [[], [{'part': 'single'}, "
                               "{'part': 'dual', 'links': ['hub']}]]},"
                               "'sequences': [{'name': 's', 'end': 25, 'tracks': [{'control': 'single', "
                               "'curve': {'keys': [{'at': [1, 2]}]}}]}]");
    assert_int_equal(rig->variants.default_finish, 1);
    assert_string_equal(rig->variants.finishes[0].materials[1], "Black");
    assert_null(rig->variants.finishes[1].materials[1]);

    assert_int_equal(rig->part_groups.group_count, 1);
    assert_near(rig->part_groups.fade_time, 0.5);
    const Part *parts = rig->part_groups.groups[0].parts;
    assert_string_equal(rig->controls[parts[0].control].name, "single");
    assert_int_equal(parts[1].control, 0);
    assert_string_equal(parts[1].links[0], "hub");

    assert_near(rig->sequences[0].fps, 24);
    assert_int_equal(rig->sequences[0].tracks[0].control, 1);
    assert_near(rig->sequences[0].tracks[0].curve->keys[0].right[1], 2);
}

static void comments_may_stand_in_any_object(void **state) {
    read_clean_map(
        *state, "'comment': 'a', 'bones': [{'name': 'a', '//': 1, '// why': [], 'rest': {'comment': 'b'}}]");
}

static void what_only_looks_like_a_slip_is_read(void **state) {
    read_clean_map(*state, "'controls': [{'name': 'x_deg'}], 'bones': ["
                           "{'name': 'a', 'rotation_quaternion': [1, 'x_deg', 0, 0], 'rotation_euler': ["
                           " {'expression': 'v * 0.01 if v else 0', 'variables': {'v': 'x_deg'}},"
                           " {'sum': ['x_deg'], 'curve': {'polynomial': [0, 0.01]}},"
                           " {'bone': 'a', 'channel': 'rotation_quaternion', 'index': 1}]}]");
}

static void an_exported_map_may_do_whatever_blender_does(void **state) {
    static const char *const marks[] = {"'export': {}", "'blender_version': '3.4.1'"};
    for (size_t i = 0; i < COUNT_OF(marks); i++)
        read_clean_map(
            *state, arena_format(&((Messages *)*state)->arena,
                                 "%s, 'controls': [{'name': 'x_deg', 'source': 's'}], 'bones': [{'name': 'a',"
                                 "'rotation_euler': ['x_deg', 0, 0], 'rotation_quaternion': [0, 1, 0, 0]}]",
                                 marks[i]));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        MESSAGES_TEST(defaults_are_filled_in),
        MESSAGES_TEST(bones_are_numbered_parents_first),
        MESSAGES_TEST(variables_are_sorted_and_resolved),
        MESSAGES_TEST(a_socket_target_rides_on_its_bone),
        MESSAGES_TEST(rounded_frames_are_squared_up_and_blenders_are_kept),
        MESSAGES_TEST(poses_become_matrices_in_the_rigs_order),
        MESSAGES_TEST(engine_data_is_resolved),
        MESSAGES_TEST(comments_may_stand_in_any_object),
        MESSAGES_TEST(what_only_looks_like_a_slip_is_read),
        MESSAGES_TEST(an_exported_map_may_do_whatever_blender_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
