// Which joint a link gives to each bone, where importers rename and names repeat.
#include <string.h>

#include "toy_crane.h"

enum { MOST = 8 };

// Each stands on the X axis, `x` from the origin. Lists end in an empty row.
typedef struct {
    const char *name;
    int parent;
    rig_real x;
    const char *blender_name;
    bool is_object;
} Row;

typedef struct {
    rig_bone bones[MOST];
    rig_joint joints[MOST];
    rig_link_entry entries[MOST];
    rig_link link;
    rig_def rig;
    rig_link_options options;
} Match;

#define ROWS(...) ((const Row[]){__VA_ARGS__, {0}})
#define AT(text, above, along) .name = (text), .parent = (above), .x = (along)

static rig_link_status match(Match *m, rig_engine engine, const Row *bones, const Row *joints) {
    const rig_quat none = {0, 0, 0, 1};
    m->rig = (rig_def){.name = "rows", .bones = m->bones};
    for (const Row *row = bones; row->name; row++)
        m->bones[m->rig.bone_count++] = (rig_bone){.name = row->name,
                                                   .parent = row->parent,
                                                   .rest = {none, {row->x, 0, 0}},
                                                   .blender_name = row->blender_name,
                                                   .is_object = row->is_object,
                                                   .needs_joint = !row->is_object};
    rig_skeleton skeleton = {engine, m->joints, 0};
    for (const Row *row = joints; row->name; row++) {
        const rig_vec3 offset = {row->x - (row->parent < 0 ? 0 : joints[row->parent].x), 0, 0};
        m->joints[skeleton.joint_count++] =
            (rig_joint){row->name, row->parent, {none, rig_point_to_engine(engine, offset), {1, 1, 1}}};
    }
    return rig_link_build(&m->link, &m->rig, &skeleton, &m->options, m->entries, MOST);
}

// `tracks` has a character for each joint: its bone's index, or - for none.
static void assert_tracks(rig_engine engine, const Row *bones, const Row *joints, const char *tracks) {
    Match m = {0};
    char found[MOST + 1] = {0};
    assert_int_equal(match(&m, engine, bones, joints), RIG_LINK_OK);
    for (size_t i = 0; i < strlen(tracks); i++)
        found[i] = "-01234567"[m.entries[i].track + 1];
    assert_string_equal(found, tracks);
}

static void assert_refused(rig_engine engine, const Row *bones, const Row *joints, rig_link_status status,
                           const char *name) {
    Match m = {0};
    assert_int_equal(match(&m, engine, bones, joints), status);
    assert_string_equal(m.link.names[0], name);
}

static void a_bone_keeps_its_joint_against_a_mesh_of_its_name(void **state) {
    (void)state;
    const Row *bones = ROWS({AT("Bucket", -1, 1)},
                            {AT("Bucket (object)", 0, 1), .blender_name = "Bucket", .is_object = true});
    assert_tracks(RIG_ENGINE_GODOT, bones, ROWS({AT("Bucket_2", -1, 1)}), "0");
    assert_tracks(RIG_ENGINE_THREE, bones, ROWS({AT("Bucket", 1, 1)}, {AT("Bucket_1", -1, 1)}), "10");
    assert_tracks(RIG_ENGINE_THREE, bones, ROWS({AT("Bucket", -1, 1)}, {AT("Bucket_1", 0, 1)}), "01");
    assert_tracks(RIG_ENGINE_GLTF, bones, ROWS({AT("Bucket", 1, 1)}, {AT("Bucket", -1, 1)}), "10");
}

static void a_node_that_the_rig_does_not_know_loses_by_place_or_by_children(void **state) {
    (void)state;
    assert_tracks(RIG_ENGINE_THREE, ROWS({AT("Arm", -1, 1)}), ROWS({AT("Arm", -1, 0)}, {AT("Arm_1", 0, 1)}),
                  "-0");
    assert_tracks(RIG_ENGINE_THREE, ROWS({AT("Arm", -1, 0)}, {AT("Tip", 0, 1)}),
                  ROWS({AT("Arm", -1, 0)}, {AT("Arm_1", 0, 0)}, {AT("Tip", 1, 1)}), "-01");
    assert_refused(RIG_ENGINE_THREE, ROWS({AT("Arm", -1, 1)}), ROWS({AT("Arm", -1, 1)}, {AT("Arm_1", -1, 1)}),
                   RIG_LINK_COLLISION, "Arm");
}

static void a_numbered_name_may_be_another_bone_s_own(void **state) {
    (void)state;
    const Row *bones = ROWS({AT("Leg", -1, 1)}, {AT("Leg_2", -1, 2)});
    assert_tracks(RIG_ENGINE_GODOT, bones, ROWS({AT("Leg_2_2", -1, 2)}, {AT("Leg_2", -1, 1)}), "10");
    assert_tracks(RIG_ENGINE_GODOT, bones, ROWS({AT("Leg_2", -1, 3)}, {AT("Leg", -1, 1.5)}), "10");
    assert_refused(RIG_ENGINE_GODOT, bones, ROWS({AT("Leg_2", -1, 2)}), RIG_LINK_MISSING_JOINT, "Leg");
    assert_refused(RIG_ENGINE_GODOT, ROWS({AT("Leg", -1, 1)}), ROWS({AT("Leg_2", -1, 2)}),
                   RIG_LINK_MISSING_JOINT, "Leg");
}

static const Row *two_doors(Row *rows, rig_real right) {
    rows[0] = (Row){AT("Left", -1, 0), .is_object = true};
    rows[1] = (Row){AT("Left.Bone", 0, 1), .blender_name = "Bone"};
    rows[2] = (Row){AT("Right", -1, 0), .is_object = true};
    rows[3] = (Row){AT("Right.Bone", 2, right), .blender_name = "Bone"};
    rows[4] = (Row){0};
    return rows;
}

static void bones_of_one_name_are_told_apart_by_head_or_by_armature(void **state) {
    (void)state;
    Row rows[MOST];
    const Row *tree =
        ROWS({AT("Right", -1, 0)}, {AT("Bone", 0, 1)}, {AT("Left", -1, 0)}, {AT("Bone_1", 2, 1)});
    assert_tracks(RIG_ENGINE_THREE, two_doors(rows, 1), tree, "2301");
    assert_tracks(RIG_ENGINE_GODOT, two_doors(rows, 2), ROWS({AT("Bone", -1, 2)}, {AT("Bone_2", -1, 1)}),
                  "31");
    assert_refused(RIG_ENGINE_GODOT, two_doors(rows, 1), ROWS({AT("Bone", -1, 1)}, {AT("Bone", -1, 1)}),
                   RIG_LINK_COLLISION, "Bone");
}

static void one_armature_s_skeleton_links_alone_when_asked(void **state) {
    (void)state;
    Row rows[MOST];
    const Row *right = ROWS({AT("Bone", -1, 2)});
    assert_refused(RIG_ENGINE_GODOT, two_doors(rows, 2), right, RIG_LINK_MISSING_JOINT, "Left.Bone");
    Match m = {.options = {.allow_missing = true}};
    assert_int_equal(match(&m, RIG_ENGINE_GODOT, rows, right), RIG_LINK_OK);
    assert_int_equal(m.entries[0].track, 3);
    assert_int_equal(match(&m, RIG_ENGINE_GODOT, two_doors(rows, 1), ROWS({AT("Bone", -1, 1)})),
                     RIG_LINK_COLLISION);
}

static void each_importer_s_renaming_is_allowed_for(void **state) {
    (void)state;
    static const struct {
        rig_engine engine;
        bool fits;
        const char *bone, *joint;
    } names[] = {
        {RIG_ENGINE_UNREAL, true, "rig:Arm", "arm"},
        {RIG_ENGINE_UNREAL, true, "rig:Arm", "rig_Arm"},
        {RIG_ENGINE_UNREAL, true, " Lift arm ", "Lift-arm"},
        {RIG_ENGINE_UNREAL, true, "a:b:Lift arm.L", "Lift_arm_L"},
        {RIG_ENGINE_UNREAL, false, "Lift-arm", "Lift_arm"},
        {RIG_ENGINE_GODOT, true, "Door.001", "Door_001"},
        {RIG_ENGINE_GODOT, true, "Door", "Door2"},
        {RIG_ENGINE_GODOT, true, "front_wheel", "front"},
        {RIG_ENGINE_GODOT, true, "rear-Wheel.001", "rear_001"},
        {RIG_ENGINE_GODOT, false, "flywheel", "fly"},
        {RIG_ENGINE_GODOT, false, "Door", "Door_001"},
        {RIG_ENGINE_THREE, true, "Door.001", "Door001_1"},
        {RIG_ENGINE_THREE, false, "rig:Arm", "Arm"},
        {RIG_ENGINE_BLENDER, false, "Door", "Door_2"},
    };
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        Match m = {0};
        rig_link_status status =
            match(&m, names[i].engine, ROWS({AT(names[i].bone, -1, 1)}), ROWS({AT(names[i].joint, -1, 1)}));
        if (status != (names[i].fits ? RIG_LINK_OK : RIG_LINK_MISSING_JOINT))
            fail_msg("\"%s\" and \"%s\" gave status %d", names[i].bone, names[i].joint, status);
    }
}

static void godot_s_wrapper_takes_the_pose_of_a_hinted_node(void **state) {
    (void)state;
    const Row *wheel = ROWS({AT("front_wheel", -1, 1), .is_object = true});
    assert_tracks(RIG_ENGINE_GODOT, wheel, ROWS({AT("front", -1, 1)}, {AT("front", 0, 1)}), "0-");
    assert_tracks(RIG_ENGINE_GODOT, wheel, ROWS({AT("front", 1, 1)}, {AT("front", -1, 1)}), "-0");
}

static void a_single_joint_shows_its_unit_by_its_distance_from_the_origin(void **state) {
    (void)state;
    assert_refused(RIG_ENGINE_GLTF, ROWS({AT("Lid", -1, 1)}), ROWS({AT("Lid", -1, 100)}), RIG_LINK_WRONG_SIZE,
                   "rows");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bone_keeps_its_joint_against_a_mesh_of_its_name),
        cmocka_unit_test(a_node_that_the_rig_does_not_know_loses_by_place_or_by_children),
        cmocka_unit_test(a_numbered_name_may_be_another_bone_s_own),
        cmocka_unit_test(bones_of_one_name_are_told_apart_by_head_or_by_armature),
        cmocka_unit_test(one_armature_s_skeleton_links_alone_when_asked),
        cmocka_unit_test(each_importer_s_renaming_is_allowed_for),
        cmocka_unit_test(godot_s_wrapper_takes_the_pose_of_a_hinted_node),
        cmocka_unit_test(a_single_joint_shows_its_unit_by_its_distance_from_the_origin),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
