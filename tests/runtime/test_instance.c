// Look-up, instances, frames and hitching.
#include <string.h>

#include "toy_crane.h"

static void names_are_found_exactly(void **state) {
    (void)state;
    const rig_def *const rigs[] = {&toy_crane, NULL};
    assert_ptr_equal(rig_find_asset(rigs, "toy crane"), &toy_crane);
    assert_null(rig_find_asset(rigs, "toy"));
    assert_null(rig_find_asset(rigs, NULL));
    assert_int_equal(rig_find_control(&toy_crane, "reach_m"), REACH);
    assert_int_equal(rig_find_control(&toy_crane, "reach_mm"), -1);
    assert_int_equal(rig_find_bone(&toy_crane, "Ram tip"), RAM);
    assert_int_equal(rig_find_bone(&toy_crane, "ram tip"), -1);
    assert_int_equal(rig_find_bone(&toy_crane, NULL), -1);
    assert_int_equal(rig_find_bone(NULL, "hook"), -1);
    assert_int_equal(rig_find_socket(&toy_crane, "tip"), 0);
}

static void matrices_of_a_rigid_rig_are_made_in_place(void **state) {
    (void)state;
    rig_real controls[TOY_CONTROLS], made[TOY_BONES * RIG_MATRIX_SIZE], direct[TOY_BONES * RIG_MATRIX_SIZE];
    rig_default_controls(&toy_crane, controls);
    memcpy(controls, (rig_real[]){3, 37, RIG_R(0.4)}, 3 * sizeof *controls);
    rig_def scaled = stretching_crane();
    rig_evaluate_matrices(&toy_crane, controls, made);
    rig_evaluate_matrices(&scaled, controls, direct);
    for (int i = 0; i < TOY_BONES * RIG_MATRIX_SIZE; i++)
        assert_near(made[i], direct[i]);
}

static void an_instance_stays_within_the_storage_that_it_asks_for(void **state) {
    (void)state;
    rig_def rigs[] = {toy_crane, stretching_crane()};
    for (int i = 0; i < 2; i++) {
        rig_real storage[TOY_STORAGE + 1];
        rig_instance instance;
        size_t size = rig_instance_size(&rigs[i]);
        storage[0] = storage[size] = 77;
        assert_false(rig_instance_init(&instance, &rigs[i], NULL, storage, size - 1));
        assert_false(rig_instance_init(&instance, &rigs[i], NULL, NULL, size));
        assert_false(rig_instance_init(&instance, NULL, NULL, storage, size));
        assert_true(storage[0] == 77);
        assert_true(rig_instance_init(&instance, &rigs[i], NULL, storage, size));
        assert_true(storage[size] == 77);
        assert_true(instance.controls[STRETCH] == 1);
    }
}

static void an_update_evaluates_only_after_a_change(void **state) {
    (void)state;
    Toy toy;
    rig_instance *crane = toy_posed(&toy, &toy_crane, 0, 0, 0);
    toy_evaluations = 0;
    assert_false(rig_instance_update(crane));
    assert_true(rig_instance_set(crane, TRAVEL, 0));
    assert_false(rig_instance_update(crane));
    assert_true(rig_instance_set_named(crane, "travel_m", 2));
    assert_true(rig_instance_set(crane, LIFT, 5));
    assert_int_equal(toy_evaluations, 0);
    assert_true(rig_instance_update(crane));
    assert_point(crane->deform[BASE].t, 2, 0, 0);
    assert_false(rig_instance_update(crane));
    assert_int_equal(toy_evaluations, 1);
}

static void bad_controls_are_refused(void **state) {
    (void)state;
    Toy toy;
    rig_instance *crane = toy_posed(&toy, &toy_crane, 1, 2, 3);
    assert_false(rig_instance_set(crane, -1, 5));
    assert_false(rig_instance_set(crane, TOY_CONTROLS, 5));
    assert_false(rig_instance_set_named(crane, "slew_deg", 5));
    assert_false(rig_instance_set(crane, LIFT, NAN));
    assert_false(rig_instance_set_named(crane, "lift_deg", -INFINITY));
    assert_false(rig_instance_update(crane));
}

// A quarter turn to the left, 10 m along X.
static const rig_rigid parked = {{0, 0, HALF_ROOT_2, HALF_ROOT_2}, {10, 0, 0}};

static void frames_come_at_rest_posed_and_in_the_world(void **state) {
    (void)state;
    Toy toy;
    rig_rigid frame;
    rig_instance *crane = toy_posed(&toy, &toy_crane, 1, 90, RIG_R(0.5));
    assert_true(rig_instance_place(crane, parked));

    assert_true(rig_instance_bone(crane, RAM, RIG_SPACE_REST, &frame));
    assert_point(frame.t, 2, 0, 1);
    assert_true(rig_instance_bone(crane, RAM, RIG_SPACE_POSED, &frame));
    assert_point(frame.t, 1, 0, 3.5);
    assert_point(rig_rigid_apply(frame, rig_vec3_make(0, 1, 0)), 1, 0, 4.5);
    assert_true(rig_instance_socket(crane, 0, RIG_SPACE_WORLD, &frame));
    assert_point(frame.t, 10, 1, 5.5);
    assert_point(rig_quat_rotate(frame.q, rig_vec3_make(0, 1, 0)), -1, 0, 0);
    assert_point(rig_rigid_mul(rig_rigid_inverse(parked), frame).t, 1, 0, 5.5);

    assert_false(rig_instance_bone(crane, TOY_BONES, RIG_SPACE_POSED, &frame));
    assert_false(rig_instance_bone(crane, -1, RIG_SPACE_POSED, &frame));
    assert_false(rig_instance_socket(crane, 1, RIG_SPACE_POSED, &frame));
    assert_point(frame.t, 10, 1, 5.5);
}

static void a_socket_follows_its_bone_s_scale(void **state) {
    (void)state;
    Toy toy;
    rig_rigid frame;
    rig_def rig = stretching_crane();
    rig_instance *crane = toy_posed(&toy, &rig, 0, 90, 0);
    rig_instance_set(crane, STRETCH, 2);
    rig_instance_update(crane);
    assert_true(rig_instance_socket(crane, 0, RIG_SPACE_POSED, &frame));
    assert_point(frame.t, 0, 0, 9);
    assert_turn(frame.q, 0, -HALF_ROOT_2, 0, HALF_ROOT_2);
}

static void a_placement_is_normalised_or_refused(void **state) {
    (void)state;
    Toy toy;
    rig_instance *crane = toy_posed(&toy, &toy_crane, 0, 0, 0);
    assert_true(rig_instance_place(crane, (rig_rigid){{0, 0, 3, 4}, {1, 2, 3}}));
    assert_false(rig_instance_place(crane, (rig_rigid){{0, 0, 0, 0}, {0, 0, 0}}));
    assert_false(rig_instance_place(crane, (rig_rigid){{NAN, 0, 0, 1}, {0, 0, 0}}));
    assert_false(rig_instance_place(crane, (rig_rigid){{0, 0, 0, 1}, {0, 0, INFINITY}}));
    assert_turn(crane->placement.q, 0, 0, 0.6, 0.8);
    assert_point(crane->placement.t, 1, 2, 3);
}

static void an_implement_s_origin_goes_on_the_mount_whatever_that_bone_s_axes(void **state) {
    (void)state;
    Toy first, second;
    rig_instance *carrier = toy_posed(&first, &toy_crane, 1, 0, 0);
    rig_instance *implement = toy_posed(&second, &toy_crane, 0, 0, 0);
    rig_instance_place(carrier, parked);
    assert_true(rig_instance_hitch(implement, NULL, carrier, "hook"));
    assert_point(implement->placement.t, 10, 4, 1);
    assert_turn(implement->placement.q, 0, 0, HALF_ROOT_2, HALF_ROOT_2);

    assert_false(rig_instance_hitch(implement, NULL, carrier, "drawbar"));
    assert_false(rig_instance_hitch(implement, "eye", carrier, "tip"));
    assert_point(implement->placement.t, 10, 4, 1);
}

static void a_coupling_lies_on_its_mount(void **state) {
    (void)state;
    Toy first, second;
    rig_rigid mount, coupling;
    rig_instance *carrier = toy_posed(&first, &toy_crane, 1, 30, 0);
    rig_instance *implement = toy_posed(&second, &toy_crane, 2, 50, 1);
    rig_instance_place(carrier, parked);
    assert_true(rig_instance_hitch(implement, "hook", carrier, "tip"));
    rig_instance_socket(carrier, 0, RIG_SPACE_WORLD, &mount);
    rig_instance_bone(implement, HOOK, RIG_SPACE_WORLD, &coupling);
    assert_point(coupling.t, mount.t.x, mount.t.y, mount.t.z);
    assert_turn(coupling.q, mount.q.x, mount.q.y, mount.q.z, mount.q.w);
}

// The hook's own axes are not the rig's, and the parked carrier faces along Y.
static void a_trailer_swings_about_the_upright_through_its_coupling(void **state) {
    (void)state;
    Toy first, second;
    rig_instance *carrier = toy_posed(&first, &toy_crane, 1, 0, 0);
    rig_instance *trailer = toy_posed(&second, &toy_crane, 0, 0, 0);
    const rig_mount hook = {RIG_AT_BONE, HOOK};
    rig_instance_place(carrier, parked);
    assert_true(rig_instance_tow(trailer, hook, carrier, hook, rig_quat_make(0, 0, 3, 3)));
    assert_turn(trailer->placement.q, 0, 0, 1, 0);
    assert_point(trailer->placement.t, 13, 4, 0);
}

static void a_swing_goes_with_the_mount_as_it_tilts(void **state) {
    (void)state;
    Toy first, second;
    rig_instance *carrier = toy_posed(&first, &toy_crane, 0, 90, 0);
    rig_instance *trailer = toy_posed(&second, &toy_crane, 0, 0, 0);
    const rig_mount origin = rig_find_mount(&toy_crane, NULL), tip = rig_find_mount(&toy_crane, "tip");
    assert_true(rig_instance_tow(trailer, origin, carrier, tip, rig_quat_make(0, 0, 1, 1)));
    assert_point(rig_quat_rotate(trailer->placement.q, rig_vec3_make(1, 0, 0)), 0, 1, 0);
    assert_point(rig_quat_rotate(trailer->placement.q, rig_vec3_make(0, 0, 1)), -1, 0, 0);
}

static void a_bad_mount_or_swing_moves_no_trailer(void **state) {
    (void)state;
    Toy first, second;
    rig_instance *carrier = toy_posed(&first, &toy_crane, 1, 0, 0);
    rig_instance *trailer = toy_posed(&second, &toy_crane, 0, 0, 0);
    const rig_mount tip = {RIG_AT_SOCKET, 0}, beyond = {RIG_AT_BONE, TOY_BONES};
    const rig_quat straight = {0, 0, 0, 1};
    assert_false(rig_instance_tow(trailer, tip, carrier, beyond, straight));
    assert_false(rig_instance_tow(trailer, rig_find_mount(&toy_crane, "eye"), carrier, tip, straight));
    assert_false(rig_instance_tow(trailer, tip, carrier, tip, rig_quat_make(0, 0, 0, 0)));
    assert_false(rig_instance_tow(trailer, tip, carrier, tip, rig_quat_make(0, NAN, 0, 1)));
    assert_false(rig_instance_hitch(trailer, NULL, carrier, NULL));
    assert_point(trailer->placement.t, 0, 0, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_are_found_exactly),
        cmocka_unit_test(matrices_of_a_rigid_rig_are_made_in_place),
        cmocka_unit_test(an_instance_stays_within_the_storage_that_it_asks_for),
        cmocka_unit_test(an_update_evaluates_only_after_a_change),
        cmocka_unit_test(bad_controls_are_refused),
        cmocka_unit_test(frames_come_at_rest_posed_and_in_the_world),
        cmocka_unit_test(a_socket_follows_its_bone_s_scale),
        cmocka_unit_test(a_placement_is_normalised_or_refused),
        cmocka_unit_test(an_implement_s_origin_goes_on_the_mount_whatever_that_bone_s_axes),
        cmocka_unit_test(a_coupling_lies_on_its_mount),
        cmocka_unit_test(a_trailer_swings_about_the_upright_through_its_coupling),
        cmocka_unit_test(a_swing_goes_with_the_mount_as_it_tilts),
        cmocka_unit_test(a_bad_mount_or_swing_moves_no_trailer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
