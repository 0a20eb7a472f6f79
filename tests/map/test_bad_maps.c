#include "support/quoted_map.h"

typedef struct {
    const char *json, *message;
} Case;

// Each case's JSON goes between `before` and `after`.
static void assert_refusals(Messages *messages, const char *before, const char *after, const Case *cases,
                            size_t count) {
    for (size_t i = 0; i < count; i++) {
        const char *members = arena_format(&messages->arena, "%s%s%s", before, cases[i].json, after);
        assert_contains(map_errors(messages, members), cases[i].message);
    }
}

static void all_errors_come_in_one_run(void **state) {
    assert_string_equal(
        map_errors(
            *state,
            "'controls': [{'name': 'lift', 'min': 'low'}],"
            "'bones': [{'name': 'arm', 'parent': 'bsae', 'location': [0, 'lfit', 0]}, {'name': 'base'}, {}],"
            "'sockets': [{'name': 'hook'}]"),
        "test.json: error: control \"lift\", min: expected a number, found a string\n"
        "test.json: error: bones[2]: missing key \"name\"\n"
        "test.json: error: bone \"arm\", parent: unknown bone \"bsae\"; did you mean \"base\"?\n"
        "test.json: error: socket \"hook\": missing key \"bone\"\n"
        "test.json: error: bone \"arm\", location[1]: unknown control \"lfit\"; did you mean \"lift\"?\n");
}

static void a_newer_format_is_the_only_error(void **state) {
    assert_null(read_quoted(*state, "{'format_version': 3, 'bones': 'whatever format 3 has'}"));
    assert_string_equal(messages_take(*state),
                        "test.json: error: format_version: the map has format 3, newer than "
                        "format 2, which this rigc reads; update rigc\n");
}

static void a_file_that_is_no_map_is_refused(void **state) {
    static const Case cases[] = {
        {"[]", "error: expected an object, found a list"},
        {"{}", "error: missing key \"format_version\""},
        {"{}", "error: missing key \"bones\""},
        {"{'format_version': 0.5}", "format_version: expected a whole number"},
        {"{'Type': 'Live2D Pose', 'Groups': []}", "a file of part groups, not a rig map"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_null(read_quoted(*state, cases[i].json));
        assert_contains(messages_take(*state), cases[i].message);
    }
}

static void bad_families(void **state) {
    static const Case cases[] = {
        {"", "bones: a rig needs at least one bone"},
        {"7", "bones[0]: expected an object, found a number"},
        {"{'name': ''}", "bones[0].name: a name cannot be empty"},
        {"{'name': 'a'}, {'name': 'a'}", "bones[1]: duplicate bone name \"a\", first used by bones[0]"},
        {"{'name': 'a', 'parent': 'a'}", "bone \"a\": its parents form a cycle: \"a\" -> \"a\""},
        {"{'name': 'x', 'parent': 'a'}, {'name': 'a', 'parent': 'b'}, {'name': 'b', 'parent': 'a'}",
         "cycle: \"a\" -> \"b\" -> \"a\""},
        {"{'name': 'a', 'armature': 'b'}, {'name': 'b'}",
         "bone \"a\", armature: \"b\" must be of kind \"object\""},
        {"{'name': 'a'}, {'name': 'o', 'kind': 'object', 'parent': 'a', 'parent_is_rig': true}",
         "already has a parent"},
    };
    assert_refusals(*state, "'bones': [", "]", cases, COUNT_OF(cases));
}

static void bad_bones(void **state) {
    static const Case cases[] = {
        {"'rest': {'x': [2, 0, 0]}",
         "bone \"a\", rest: the frame is not a rotation: its x axis has length 2"},
        {"'rest': {'x': [0.6, 0.8, 0]}", "not a rotation: its x and y axes are not perpendicular"},
        {"'rest': {'z': [0, 0, -1]}", "not a rotation: it is mirrored"},
        {"'kind': 'object', 'rest': {'z': [1, 1, 0]}", "rest: the frame cannot be inverted"},
        {"'kind': 'object', 'parent_offset': {'z': [0, 0, 0]}",
         "parent_offset: the frame cannot be inverted"},
        {"'rest': {'origin': [1e10, 0, 0]}", "rest.origin: too large"},
        {"'rest': {'origin': [0, 0]}", "rest.origin: expected a list of 3, found 2"},
        {"'length': -1", "length: a length cannot be negative"},
        {"'length': 1e39", "too large for single precision"},
        {"'use_connect': 1", "use_connect: expected true or false, found a number"},
        {"'rotation_mode': 'xyz'", "\"xyz\" is not supported; the choices are XYZ, XZY"},
        {"'ik': {'limits': [null, 1, null]}", "ik.limits[1]: expected a list, found a number"},
        {"'constraints': [{'type': 'FOLLOW_TRACK'}]",
         "constraint \"FOLLOW_TRACK\", type: \"FOLLOW_TRACK\" is not supported"},
        {"'constraints': [{}]", "bone \"a\", constraints[0]: missing key \"type\""},
        {"'constraints': [{'type': 'DAMPED_TRACK', 'name': 'Aim'}]",
         "constraint \"Aim\": missing key \"target\""},
        {"'constraints': [{'type': 'DAMPED_TRACK', 'target': {'socket': 'pin'}}]",
         "target.socket: unknown socket \"pin\""},
        {"'constraints': [{'type': 'DAMPED_TRACK', 'target': {'frame': {}}, 'track_axis': 'Y'}]",
         "the choices are TRACK_X"},
        {"'constraints': [{'type': 'COPY_LOCATION', 'target': {'frame': {}}, 'owner_space': "
         "'LOCAL_OWNER_ORIENT'}]",
         "for targets only"},
    };
    assert_refusals(*state, "'bones': [{'name': 'a', ", "}]", cases, COUNT_OF(cases));
}

static void bad_values(void **state) {
    static const Case cases[] = {
        {"null", "location[0]: expected a number, a control's name or a driver, found null"},
        {"{}", "a value needs one of \"property\", \"bone\""},
        {"{'min': [], 'max': []}", "a value cannot have both \"min\" and \"max\""},
        {"{'property': 'p'}", "unknown property \"p\""},
        {"{'bone': 'a', 'channel': 'scale', 'index': 3}",
         "location[0].index: expected a whole number from 0 to 2"},
        {"{'distance': [{'bone': 'a'}]}", "distance: expected a list of 2, found 1"},
        {"{'transform': {'frame': {}, 'space': 'LOCAL_SPACE'}, 'component': 'LOC_X'}", "only in WORLD_SPACE"},
        {"{'expression': 'v +'}", "bone \"a\", location[0]: unknown name \"v\"\n    v +\n    ^\n"},
        {"{'expression': 'v', 'variables': {'v': 'c'}}", "location[0].variables.v: unknown control \"c\""},
        {"{'sum': [], 'range': [2, 1]}", "range: the minimum is above the maximum"},
        {"{'sum': [], 'curve': {'polynomial': []}}", "curve.polynomial: the list cannot be empty"},
        {"{'sum': [], 'curve': {'keys': [{'at': [2, 0]}, {'at': [1, 0]}]}}",
         "keys[1]: keys must be in order of x"},
        {"{'sum': [], 'curve': {'keys': [{'at': [0, 0]}], 'cycles': {'cycles_after': -1}}}",
         "cycles_after: expected a whole number"},
    };
    assert_refusals(*state, "'bones': [{'name': 'a', 'location': [", ", 0, 0]}]", cases, COUNT_OF(cases));
}

static void bad_sections(void **state) {
    static const Case cases[] = {
        {"'asset': 3", "asset: expected a name in quotes, found a number"},
        {"'blender_version': 'new'", "blender_version: expected a version"},
        {"'controls': {}", "controls: expected a list, found an object"},
        {"'controls': [{'name': 'c', 'min': 2}]", "control \"c\": its min, 2, is above its max, 1"},
        {"'controls': [{'name': 'c'}, {'name': 'c'}]", "duplicate control name \"c\""},
        {"'variants': {'slots': ['s', 's'], 'finishes': []}", "variants.slots[1]: duplicate slot name"},
        {"'variants': {'slots': [], 'finishes': [], 'default': 'red'}",
         "variants.default: unknown finish \"red\""},
        {"'variants': {'slots': [], 'finishes': [{'name': 'f', 'materials': {'s': 'm'}}]}",
         "finish \"f\", materials: unknown slot \"s\""},
        {"'sequences': [{'name': 's', 'end': 0}]", "sequence \"s\", end: the sequence ends before its start"},
        {"'sequences': [{'name': 's', 'end': 2, 'fps': 0}]", "fps: expected at least"},
        {"'controls': [{'name': 'c'}], 'sequences': [{'name': 's', 'end': 2, 'tracks': [{'control': 'c'}, "
         "{'control': 'c'}]}]",
         "tracks[1].control: duplicate track for control \"c\""},
        {"'part_groups': {'groups': [[{'part': 'p'}, {'part': 'p'}]]}",
         "groups[0][1].part: duplicate part \"p\""},
        {"'test_poses': 1", "test_poses: expected a list"},
        {"'test_poses': [{'bones': {'a': [0, 0, 0, 1]}}]",
         "test_poses[0].bones.a: expected a list of 7 or 12 numbers, found 4"},
        {"'test_poses': [{'bones': {'a': [0, 0, 0, 0, 0, 0, 0]}}]", "the quaternion is zero"},
        {"'test_poses': [{'bones': {'a': [0, 0, 0, 1, 0, 0, '0']}}]",
         "test_poses[0].bones.a[6]: expected a number"},
    };
    assert_refusals(*state, "'bones': [{'name': 'a'}], ", "", cases, COUNT_OF(cases));
}

static void poses_that_do_not_fit_are_reported_once(void **state) {
    assert_string_equal(
        map_errors(*state, "'bones': [{'name': 'boom'}], 'test_poses': ["
                           "{'controls': {'c': 1}, 'bones': {'Boom': [0, 0, 0, 1, 0, 0, 0]}},"
                           "{'controls': {'c': 2}, 'bones': {'Boom': [0, 0, 0, 1, 0, 0, 0]}}]"),
        "test.json: error: test_poses[0].controls: unknown control \"c\"\n"
        "test.json: error: test_poses[0].bones: the pose lacks bone \"boom\"; a test pose gives every bone\n"
        "test.json: error: test_poses[0].bones: unknown bone \"Boom\"; did you mean \"boom\"?\n");
}

static void slips_in_a_hand_written_map(void **state) {
    static const Case cases[] = {
        {"'rotation_eular': [0, 0, 1]",
         "error: bone \"a\": unknown key \"rotation_eular\"; did you mean \"rotation_euler\"?"},
        {"'head': [0, 0, 1]", "error: bone \"a\", head: unknown key; give the head as"},
        {"'tail': [0, 0, 1]", "error: bone \"a\", tail: unknown key; the tail is"},
        {"'delta_scale': [1, 1, 2]", "delta_scale: this kind of bone has no such setting"},
        {"'rotation_mode': 'QUATERNION', 'rotation_euler': [0, 0, 'x']", "rotation_euler: it moves nothing"},
        {"'rotation_quaternion': [0, 0, 0, 1]", "rotation_quaternion: it moves nothing"},
        {"'rotation_axis_angle': ['x', 0, 0, 1]", "rotation_axis_angle: it moves nothing"},
        {"'use_connect': true, 'location': [0, 'x', 0]", "location: it moves nothing"},
        {"'rotation_euler': [0, 'x_deg', 0]", "rotation_euler[1]: control \"x_deg\" is in degrees"},
        {"'rotation_euler': [{'property': 'p'}, 0, 0]", "is in degrees"},
        {"'rotation_euler': [{'expression': '-clamp(v, 0, 90) + 1', 'variables': {'v': 'x_deg'}}, 0, 0]",
         "is in degrees"},
        {"'constraints': [{'type': 'LIMIT_ROTATION', 'max_x': 'x_deg'}]",
         "bone \"a\", constraint \"LIMIT_ROTATION\", max_x: control \"x_deg\" is in degrees"},
        {"'constraints': [{'type': 'IK', 'pole_angle': 'x_deg'}]", "is in degrees"},
        {"'constraints': [{'type': 'LIMIT_SCALE', 'target': {'frame': {}}}]", "takes no target"},
        {"'constraints': [{'type': 'LIMIT_SCALE', 'pole_target': {'frame': {}}}]", "takes no pole"},
        {"'constraints': [{'type': 'LIMIT_SCALE', 'owner_space': 'CUSTOM'}]", "count only together"},
        {"'constraints': [{'type': 'LIMIT_SCALE', 'space_target': {'frame': {}}}]", "count only together"},
        {"'rotation_mode': 'AXIS_ANGLE', 'rotation_axis_angle': ['x_deg', 0, 0, 1]", "is in degrees"},
    };
    assert_refusals(*state,
                    "'controls': [{'name': 'x'}, {'name': 'x_deg'}],"
                    "'properties': [{'name': 'p', 'value': {'sum': [1, 'x_deg']}}], 'bones': [{'name': 'a', ",
                    "}]", cases, COUNT_OF(cases));
}

static void bad_json_names_its_cause_and_line(void **state) {
    static const Case cases[] = {
        {"[1, // say 'why\n2]", "line 2, column 5: comments are not allowed"},
        {"[1 /* ] */]", "line 2, column 4: comments are not allowed"},
        {"[1, \n]", "line 2, column 3: a trailing comma is not allowed"},
        {"{'é': 1,}", "line 2, column 8: a trailing comma is not allowed"},
        {"NaN", "line 2, column 1: NaN is not allowed"},
        {"[-Infinity]", "line 2, column 2: Infinity is not allowed"},
        {"{'k': 1, 'k': 2}", "line 2, column 10: duplicate key \"k\""},
        {"'caf\xe9'", "not valid UTF-8"},
        {"'\\u0000'", "cannot hold \\u0000"},
        {"1e999", "this number is too large"},
        {"\xe2\x80\x9cx\xe2\x80\x9d", "straight double quotes"},
        {"<<<<<<< HEAD", "merge conflict"},
        {"[1 2]", "line 2, column 4: invalid JSON"},
    };
    assert_refusals(*state, "'mesh':\n", ", 'test_poses': [{}], 'bones': []", cases, COUNT_OF(cases));
}

static void a_map_cut_anywhere_says_so(void **state) {
    Messages *messages = *state;
    static const char map[] = "{'format_version': 1, 'bones': [{'name': 'a'}], 'test_poses': [{'bones': "
                              "{'a': [0, 0, 0, 1, 0, 0, 0]}}, {'bones': {}}]}";
    for (size_t length = 0; length < sizeof map - 1; length++) {
        assert_null(read_quoted(messages, arena_copy(&messages->arena, map, length)));
        assert_contains(messages_take(messages), length ? "the file ends too early" : "the file is empty");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        MESSAGES_TEST(all_errors_come_in_one_run),
        MESSAGES_TEST(a_newer_format_is_the_only_error),
        MESSAGES_TEST(a_file_that_is_no_map_is_refused),
        MESSAGES_TEST(bad_families),
        MESSAGES_TEST(bad_bones),
        MESSAGES_TEST(bad_values),
        MESSAGES_TEST(bad_sections),
        MESSAGES_TEST(slips_in_a_hand_written_map),
        MESSAGES_TEST(poses_that_do_not_fit_are_reported_once),
        MESSAGES_TEST(bad_json_names_its_cause_and_line),
        MESSAGES_TEST(a_map_cut_anywhere_says_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
