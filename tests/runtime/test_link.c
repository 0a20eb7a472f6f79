// Skeleton links, and the pin error that is measured through them.
#include <string.h>

#include "toy_crane.h"

enum { J_HOOK, J_LAMP, J_ARM, J_ROOT, J_RAM, J_BASE, J_SLEEVE, JOINTS };

typedef struct {
    rig_joint joints[JOINTS];
    rig_skeleton skeleton;
    rig_link_entry entries[JOINTS];
    rig_link link;
    rig_transform locals[JOINTS];
} Mesh;

// Shuffled, under an extra root, with a lamp on the arm and a sleeve between the arm and the ram. The arm's
// local Y lies along it, as in Blender; the ram has other axes. `longer` scales every distance.
static void make_mesh(Mesh *mesh, rig_engine engine, rig_real longer) {
    const rig_quat none = {0, 0, 0, 1}, right = {0, 0, -HALF_ROOT_2, HALF_ROOT_2};
    const bool unreal = engine == RIG_ENGINE_UNREAL;
    const struct {
        const char *name;
        int parent;
        rig_rigid local;
    } plan[JOINTS] = {
        [J_HOOK] = {unreal ? "HOOK" : "hook", J_RAM, {{1, 0, 0, 0}, {1, 0, 0}}},
        [J_LAMP] = {"lamp", J_ARM, {none, {0, 1, 1}}},
        [J_ARM] = {unreal ? "arm_L" : "arm.L", J_BASE, {right, {0, 0, 1}}},
        [J_ROOT] = {"crane_rig", -1, {none, {0, 0, 0}}},
        [J_RAM] = {unreal ? "Ram-tip" : "Ram tip", J_SLEEVE, {rig_quat_inverse(right), {0, RIG_R(0.5), 0}}},
        [J_BASE] = {"base", J_ROOT, {none, {0, 0, 0}}},
        [J_SLEEVE] = {"sleeve", J_ARM, {none, {0, RIG_R(1.5), 0}}},
    };
    for (int i = 0; i < JOINTS; i++) {
        rig_rigid local = rig_to_engine(engine, plan[i].local);
        mesh->joints[i] =
            (rig_joint){plan[i].name, plan[i].parent, {local.q, rig_vec3_scale(local.t, longer), {1, 1, 1}}};
    }
    mesh->skeleton = (rig_skeleton){engine, mesh->joints, JOINTS};
}

static rig_link_status build(Mesh *mesh, const rig_def *rig, rig_link_options options) {
    return rig_link_build(&mesh->link, rig, &mesh->skeleton, &options, mesh->entries, JOINTS);
}

static void apply(Mesh *mesh, const rig_instance *instance, rig_link_options options) {
    assert_int_equal(build(mesh, instance->rig, options), RIG_LINK_OK);
    assert_true(rig_link_apply(&mesh->link, instance, mesh->locals, JOINTS));
}

static rig_vec3 times(rig_vec3 a, rig_vec3 b) {
    return rig_vec3_make(a.x * b.x, a.y * b.y, a.z * b.z);
}

// Where the engine puts a point of a joint, in metres and Blender's axes. This is a product of matrices.
static rig_vec3 point_on(const Mesh *mesh, int joint, rig_real x, rig_real y, rig_real z) {
    rig_vec3 point = rig_point_to_engine(mesh->skeleton.engine, rig_vec3_make(x, y, z));
    for (; joint >= 0; joint = mesh->joints[joint].parent) {
        const rig_transform *local = &mesh->locals[joint];
        point = rig_vec3_add(rig_quat_rotate(local->q, times(local->scale, point)), local->t);
    }
    return rig_point_from_engine(mesh->skeleton.engine, point);
}

static const rig_link_options defaults = {0};

static void a_shuffled_skeleton_with_extra_joints_takes_the_pose_in_every_engine(void **state) {
    (void)state;
    Toy toy;
    Mesh mesh;
    for (rig_engine engine = RIG_ENGINE_BLENDER; engine <= RIG_ENGINE_UNITY; engine++) {
        make_mesh(&mesh, engine, 1);
        apply(&mesh, toy_posed(&toy, &toy_crane, 5, 90, RIG_R(0.25)), (rig_link_options){.strict = true});
        assert_int_equal(mesh.entries[J_RAM].track, RAM);
        assert_int_equal(mesh.entries[J_LAMP].track, -1);
        assert_memory_equal(&mesh.locals[J_LAMP], &mesh.joints[J_LAMP].reference, sizeof(rig_transform));
        assert_point(point_on(&mesh, J_LAMP, 0, 0, 0), 4, 0, 2);
        assert_point(point_on(&mesh, J_HOOK, 1, 1, 0), 5, -1, 5.25);
        assert_near(rig_pin_error(&mesh.link, mesh.locals, JOINTS), 0);
    }
}

// The skeleton is twice the rig's size, so each translation tells where it came from.
static rig_vec3 translation(int joint, rig_link_options options) {
    Toy toy;
    Mesh mesh;
    make_mesh(&mesh, RIG_ENGINE_UNREAL, 2);
    apply(&mesh, toy_posed(&toy, &toy_crane, 5, 90, RIG_R(0.25)), options);
    assert_point(rig_vec3_sub(point_on(&mesh, J_HOOK, 1, 0, 0), point_on(&mesh, J_HOOK, 0, 0, 0)), 0, 0, 1);
    return mesh.locals[joint].t;
}

static void by_default_only_the_root_and_bones_that_slide_take_the_rig_s_translation(void **state) {
    (void)state;
    assert_point(translation(J_BASE, defaults), 500, 0, 0);
    assert_point(translation(J_ARM, defaults), 0, 0, 200);
    assert_point(translation(J_HOOK, defaults), 200, 0, 0);
    assert_point(translation(J_RAM, defaults), 0, 75, 0); // 2.25 m along the arm, and the sleeve is at 3
}

static void with_rotation_only_off_every_bone_takes_it(void **state) {
    (void)state;
    rig_link_options options = {.translate_all = true};
    assert_point(translation(J_ARM, options), 0, 0, 100);
    assert_point(translation(J_HOOK, options), 100, 0, 0);
}

static void a_use_translation_list_replaces_the_default_but_not_the_root(void **state) {
    (void)state;
    rig_link_options options = {.use_translation = (const char *[]){"hook", NULL}};
    assert_point(translation(J_HOOK, options), 100, 0, 0);
    assert_point(translation(J_RAM, options), 0, -100, 0);
    assert_point(translation(J_BASE, options), 500, 0, 0);
}

static void the_from_mesh_list_beats_every_other_rule(void **state) {
    (void)state;
    const char *names[] = {"base", "arm.L", "ram-tip", NULL};
    rig_link_options options = {.translate_all = true, .use_translation = names, .from_mesh = names};
    assert_point(translation(J_BASE, options), 0, 0, 0);
    assert_point(translation(J_ARM, options), 0, 0, 200);
    assert_point(translation(J_RAM, options), 0, -100, 0);
    assert_point(translation(J_HOOK, options), 100, 0, 0);
}

static void a_joint_below_a_missing_bone_still_follows_the_rig(void **state) {
    (void)state;
    Toy toy;
    Mesh mesh;
    make_mesh(&mesh, RIG_ENGINE_GLTF, 1);
    mesh.joints[J_RAM].name = "other";
    apply(&mesh, toy_posed(&toy, &toy_crane, 0, 90, RIG_R(0.5)), (rig_link_options){.allow_missing = true});
    assert_point(point_on(&mesh, J_HOOK, 0, 0, 0), 0, 0, 4.5);
    assert_near(rig_pin_error(&mesh.link, mesh.locals, JOINTS), 0);
}

static void a_scaled_or_mirrored_root_is_allowed_for(void **state) {
    (void)state;
    const rig_vec3 scales[] = {{100, 100, 100}, {1, -1, 1}};
    for (int i = 0; i < 2; i++) {
        Toy toy;
        Mesh mesh;
        rig_vec3 back = {1 / scales[i].x, 1 / scales[i].y, 1 / scales[i].z};
        make_mesh(&mesh, RIG_ENGINE_GLTF, 1);
        mesh.joints[J_ROOT].reference.scale = scales[i];
        mesh.joints[J_BASE].reference.scale = back;
        apply(&mesh, toy_posed(&toy, &toy_crane, 5, 90, RIG_R(0.25)), defaults);
        assert_point(point_on(&mesh, J_HOOK, 1, 1, 0), 5, -1, 5.25);
    }
}

static void scale_passes_through(void **state) {
    (void)state;
    const rig_def rig = stretching_crane();
    const rig_real stretches[] = {2, -1, 0};
    for (int i = 0; i < 3; i++) {
        Toy toy;
        Mesh mesh;
        rig_instance *crane = toy_posed(&toy, &rig, 5, 90, RIG_R(0.25));
        rig_instance_set(crane, STRETCH, stretches[i]);
        rig_instance_update(crane);
        make_mesh(&mesh, RIG_ENGINE_GLTF, 1);
        apply(&mesh, crane, defaults);
        assert_point(point_on(&mesh, J_HOOK, 1, 1, 0), 5, -1, 1 + 4.25 * stretches[i]);
    }
}

// The ram's axes are turned 45 degrees from the direction of the stretch, so it would have to shear. With it
// as the topmost joint, no parent can supply that.
static void shear_that_a_joint_cannot_take_does_not_move_the_joints_below(void **state) {
    (void)state;
    const rig_def rig = stretching_crane();
    const rig_quat eighth = {0, 0, RIG_R(0.38268343), RIG_R(0.92387953)};
    Toy toy;
    Mesh mesh;
    rig_instance *crane = toy_posed(&toy, &rig, 5, 90, RIG_R(0.25));
    rig_instance_set(crane, STRETCH, 2);
    rig_instance_update(crane);
    make_mesh(&mesh, RIG_ENGINE_BLENDER, 1);
    mesh.joints[J_RAM] = (rig_joint){"Ram tip", -1, {eighth, {2, 0, 1}, {1, 1, 1}}};
    mesh.joints[J_HOOK].reference.t = rig_vec3_make(HALF_ROOT_2, -HALF_ROOT_2, 0);
    apply(&mesh, crane, defaults);
    assert_point(point_on(&mesh, J_HOOK, 0, 0, 0), 5, 0, 7.5);
}

// Unreal hands a parent's scale down axis by axis, however the child is turned.
static void unreal_gets_scales_that_multiply_to_the_rig_s(void **state) {
    (void)state;
    const rig_def rig = stretching_crane();
    Toy toy;
    Mesh mesh;
    rig_instance *crane = toy_posed(&toy, &rig, 5, 90, RIG_R(0.25));
    rig_instance_set(crane, STRETCH, 2);
    rig_instance_update(crane);
    make_mesh(&mesh, RIG_ENGINE_UNREAL, 1);
    apply(&mesh, crane, defaults);
    assert_point(mesh.locals[J_ARM].scale, 1, 2, 1);
    assert_point(times(mesh.locals[J_ARM].scale, mesh.locals[J_RAM].scale), 2, 1, 1);
    assert_point(mesh.locals[J_RAM].t, 0, -75, 0);
    assert_near(rig_pin_error(&mesh.link, mesh.locals, JOINTS), 0);
}

static void the_pin_error_sees_what_the_engine_was_given(void **state) {
    (void)state;
    Toy toy;
    Mesh mesh;
    make_mesh(&mesh, RIG_ENGINE_UNREAL, 1);
    apply(&mesh, toy_posed(&toy, &toy_crane, 1, 20, 0), defaults);
    mesh.locals[J_HOOK].t.x += 3;
    assert_near(rig_pin_error(&mesh.link, mesh.locals, JOINTS), 0.03);
    mesh.locals[J_HOOK].q = rig_quat_make(0, 0, HALF_ROOT_2, HALF_ROOT_2);
    assert_near(rig_pin_error(&mesh.link, mesh.locals, JOINTS), 1);
    mesh.locals[J_ARM].t.x = NAN;
    assert_near(rig_pin_error(&mesh.link, mesh.locals, JOINTS), -1);
}

static void assert_failed(const Mesh *mesh, const char *first, const char *second) {
    assert_null(mesh->link.rig);
    assert_string_equal(mesh->link.names[0], first);
    assert_string_equal(mesh->link.names[1] ? mesh->link.names[1] : "", second);
}

static void a_moving_bone_without_a_joint_is_named(void **state) {
    (void)state;
    Mesh mesh;
    make_mesh(&mesh, RIG_ENGINE_GLTF, 1);
    mesh.joints[J_ARM].name = "arm_L";
    assert_int_equal(build(&mesh, &toy_crane, defaults), RIG_LINK_MISSING_JOINT);
    assert_failed(&mesh, "arm.L", "");
}

static void names_that_collide_are_both_named(void **state) {
    (void)state;
    Mesh mesh;
    rig_bone bones[TOY_BONES];
    rig_def rig = toy_crane;
    rig.bones = memcpy(bones, rig.bones, sizeof bones);
    bones[HOOK].name = "Arm_l";
    make_mesh(&mesh, RIG_ENGINE_GLTF, 1);
    mesh.joints[J_HOOK].name = "Arm_l";
    assert_int_equal(build(&mesh, &rig, defaults), RIG_LINK_OK);
    make_mesh(&mesh, RIG_ENGINE_UNREAL, 1);
    assert_int_equal(build(&mesh, &rig, defaults), RIG_LINK_COLLISION);
    assert_failed(&mesh, "arm.L", "Arm_l");

    mesh.joints[J_LAMP].name = "Hook";
    assert_int_equal(build(&mesh, &toy_crane, defaults), RIG_LINK_COLLISION);
    assert_failed(&mesh, "HOOK", "Hook");
}

static void a_skeleton_in_another_unit_is_refused_with_its_size(void **state) {
    (void)state;
    const rig_real sizes[] = {100, RIG_R(0.01), RIG_R(3.28)};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        Mesh mesh;
        make_mesh(&mesh, RIG_ENGINE_GODOT, sizes[i]);
        assert_int_equal(build(&mesh, &toy_crane, defaults), RIG_LINK_WRONG_SIZE);
        assert_failed(&mesh, "toy crane", "");
        assert_near(mesh.link.size / sizes[i], 1);
        assert_int_equal(build(&mesh, &toy_crane, (rig_link_options){.any_size = true}), RIG_LINK_OK);

        Toy toy;
        mesh.joints[J_ROOT].reference.scale = rig_vec3_scale(rig_vec3_make(1, 1, 1), 1 / mesh.link.size);
        apply(&mesh, toy_posed(&toy, &toy_crane, 5, 90, RIG_R(0.25)), defaults);
        assert_point(point_on(&mesh, J_HOOK, 0, 0, 0), 5, 0, 4.25);
    }
}

static void a_misspelt_name_on_a_list_is_named(void **state) {
    (void)state;
    Mesh mesh;
    make_mesh(&mesh, RIG_ENGINE_GLTF, 1);
    rig_link_options options = {.from_mesh = (const char *[]){"hook", "hock", NULL}};
    assert_int_equal(build(&mesh, &toy_crane, options), RIG_LINK_UNKNOWN_NAME);
    assert_failed(&mesh, "hock", "");
}

static void a_bad_joint_is_named(void **state) {
    (void)state;
    const rig_transform none = {{0, 0, 0, 1}, {0, 0, 0}, {1, 1, 1}};
    const rig_joint faults[] = {
        {"lamp", JOINTS, none},
        {"lamp", -2, none},
        {"lamp", J_LAMP, none},
        {"lamp", J_ARM, {none.q, none.t, {0, 0, 0}}},
        {"lamp", J_ARM, {{0, 0, 0, 0}, none.t, none.scale}},
        {"lamp", J_ARM, {none.q, {NAN, 0, 0}, none.scale}},
    };
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++) {
        Mesh mesh;
        make_mesh(&mesh, RIG_ENGINE_GLTF, 1);
        mesh.joints[J_LAMP] = faults[i];
        assert_int_equal(build(&mesh, &toy_crane, defaults), RIG_LINK_BAD_JOINT);
        assert_failed(&mesh, "lamp", "");
    }
}

static void short_buffers_and_other_rigs_are_refused(void **state) {
    (void)state;
    Toy toy, other;
    Mesh mesh = {0};
    rig_def other_rig = toy_crane;
    rig_instance *crane = toy_posed(&toy, &toy_crane, 0, 0, 0);
    make_mesh(&mesh, RIG_ENGINE_GLTF, 1);
    assert_int_equal(rig_link_build(&mesh.link, &toy_crane, &mesh.skeleton, NULL, mesh.entries, JOINTS - 1),
                     RIG_LINK_BAD_ARGUMENT);
    assert_false(rig_link_apply(&mesh.link, crane, mesh.locals, JOINTS));
    assert_near(rig_pin_error(&mesh.link, mesh.locals, JOINTS), -1);

    assert_int_equal(rig_link_build(&mesh.link, &toy_crane, &mesh.skeleton, NULL, mesh.entries, JOINTS),
                     RIG_LINK_OK);
    assert_false(rig_link_apply(&mesh.link, crane, mesh.locals, JOINTS - 1));
    assert_false(rig_link_apply(&mesh.link, toy_posed(&other, &other_rig, 0, 0, 0), mesh.locals, JOINTS));
    assert_near(rig_pin_error(&mesh.link, mesh.locals, JOINTS - 1), -1);
    assert_point(mesh.locals[0].scale, 0, 0, 0);
}

// The lamp rides on the arm, 1 m along it and 1 m above.
static rig_def with_riders(rig_def rig) {
    static const rig_socket riders[] = {{"lamp", ARM, {{0, 0, 0, 1}, {1, 0, 2}}, true, NULL},
                                        {"no joint", BASE, {{0, 0, 0, 1}, {0, 0, 0}}, true, NULL},
                                        {"LAMP", RAM, {{0, 0, 0, 1}, {0, 0, 0}}, true, NULL}};
    rig.sockets = riders;
    rig.socket_count = 3;
    return rig;
}

static void a_rider_s_joint_follows_its_bone_wherever_it_hangs(void **state) {
    (void)state;
    const rig_def rigs[] = {with_riders(toy_crane), with_riders(stretching_crane())};
    for (size_t i = 0; i < 4; i++) {
        Toy toy;
        Mesh mesh;
        make_mesh(&mesh, RIG_ENGINE_BLENDER, 1);
        if (i >= 2) mesh.joints[J_LAMP] = (rig_joint){"lamp", -1, {{0, 0, 0, 1}, {1, 0, 2}, {1, 1, 1}}};
        apply(&mesh, toy_posed(&toy, &rigs[i % 2], 2, 90, 0), (rig_link_options){.strict = true});
        assert_int_equal(mesh.entries[J_LAMP].track, ARM);
        assert_int_equal(mesh.entries[J_LAMP].translates, i >= 2);
        assert_point(point_on(&mesh, J_LAMP, 0, 0, 0), 1, 0, 2);
        assert_point(point_on(&mesh, J_LAMP, 0, 0, 1), 0, 0, 2);
        assert_near(rig_pin_error(&mesh.link, mesh.locals, JOINTS), 0);
    }
}

static void riders_may_be_listed_and_are_told_apart_by_place(void **state) {
    (void)state;
    const rig_def rig = with_riders(toy_crane);
    const char *const lamp[] = {"lamp", NULL};
    Mesh mesh;
    make_mesh(&mesh, RIG_ENGINE_BLENDER, 1);
    assert_int_equal(build(&mesh, &rig, (rig_link_options){.use_translation = lamp}), RIG_LINK_OK);
    assert_true(mesh.entries[J_LAMP].translates && !mesh.entries[J_ARM].translates);
    make_mesh(&mesh, RIG_ENGINE_UNREAL, 1);
    assert_int_equal(build(&mesh, &rig, defaults), RIG_LINK_OK);
    assert_int_equal(mesh.entries[J_LAMP].rider, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rider_s_joint_follows_its_bone_wherever_it_hangs),
        cmocka_unit_test(riders_may_be_listed_and_are_told_apart_by_place),
        cmocka_unit_test(a_shuffled_skeleton_with_extra_joints_takes_the_pose_in_every_engine),
        cmocka_unit_test(by_default_only_the_root_and_bones_that_slide_take_the_rig_s_translation),
        cmocka_unit_test(with_rotation_only_off_every_bone_takes_it),
        cmocka_unit_test(a_use_translation_list_replaces_the_default_but_not_the_root),
        cmocka_unit_test(the_from_mesh_list_beats_every_other_rule),
        cmocka_unit_test(a_joint_below_a_missing_bone_still_follows_the_rig),
        cmocka_unit_test(a_scaled_or_mirrored_root_is_allowed_for),
        cmocka_unit_test(scale_passes_through),
        cmocka_unit_test(shear_that_a_joint_cannot_take_does_not_move_the_joints_below),
        cmocka_unit_test(unreal_gets_scales_that_multiply_to_the_rig_s),
        cmocka_unit_test(the_pin_error_sees_what_the_engine_was_given),
        cmocka_unit_test(a_moving_bone_without_a_joint_is_named),
        cmocka_unit_test(names_that_collide_are_both_named),
        cmocka_unit_test(a_skeleton_in_another_unit_is_refused_with_its_size),
        cmocka_unit_test(a_misspelt_name_on_a_list_is_named),
        cmocka_unit_test(a_bad_joint_is_named),
        cmocka_unit_test(short_buffers_and_other_rigs_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
