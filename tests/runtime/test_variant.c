// Slot keys and finishes.
#include <string.h>

#include "toy_crane.h"

static void assert_key(const char *name, const char *expected) {
    char key[64];
    assert_int_equal(rig_slot_key(name, key, sizeof key), strlen(expected));
    assert_string_equal(key, expected);
}

static void a_key_keeps_letters_and_digits_in_lower_case(void **state) {
    (void)state;
    assert_key("Steel grey — worn", "steelgreyworn");
    assert_key("Steel_grey_worn", "steelgreyworn");
    assert_key("Paint.001 (2×) 🚜", "paint0012");
    assert_key("Öl-Łuk СТАЛЬ 钢", "ölłukсталь钢");
    assert_key("", "");
}

static void a_key_is_cut_and_counted_as_snprintf_does(void **state) {
    (void)state;
    char key[] = "#####";
    assert_int_equal(rig_slot_key("A b C d", NULL, 0), 4);
    assert_int_equal(rig_slot_key("A b C d", key, 3), 4);
    assert_memory_equal(key, "ab\0##", 6);
}

static void an_instance_starts_with_the_default_or_the_variant_asked_for(void **state) {
    (void)state;
    Toy toy;
    assert_int_equal(toy_posed(&toy, &toy_crane, 0, 0, 0)->variant, rig_find_variant(&toy_crane, "blue"));
    assert_true(rig_instance_init(&toy.instance, &toy_crane, "red", toy.storage, TOY_STORAGE));
    assert_false(rig_instance_init(&toy.instance, &toy_crane, "pink", toy.storage, TOY_STORAGE));
    assert_false(rig_instance_init(&toy.instance, &toy_crane, "bare", toy.storage, TOY_STORAGE));
    assert_string_equal(rig_variant_material(&toy_crane, toy.instance.variant, "paint"), "Red");
    assert_null(rig_variant_material(&toy_crane, 3, "paint"));
}

static void a_failed_change_leaves_the_old_finish(void **state) {
    (void)state;
    Toy toy;
    rig_instance *crane = toy_posed(&toy, &toy_crane, 0, 0, 0);
    const char *slots[] = {"PAINT", "Steel_grey_worn", "Glass"}, *materials[3] = {NULL};
    assert_true(rig_instance_dress(crane, "red", slots, materials, 2));

    assert_false(rig_instance_dress(crane, "pink", slots, materials, 2));
    assert_false(rig_instance_dress(crane, "bare", slots, materials, 2));
    assert_false(rig_instance_dress(crane, "blue", slots, materials, 3));
    assert_false(rig_instance_dress(crane, "blue", slots, NULL, 2));
    assert_int_equal(crane->variant, 0);
    assert_string_equal(materials[0], "Red");
    assert_string_equal(materials[1], "Steel");

    assert_true(rig_instance_dress(crane, "", slots, materials, 2));
    assert_string_equal(materials[0], "Blue");
}

static void a_rig_without_variants_has_only_the_default(void **state) {
    (void)state;
    Toy toy;
    rig_def plain = toy_crane;
    plain.variant_count = plain.slot_count = 0;
    plain.default_variant = -1;
    rig_instance *crane = toy_posed(&toy, &plain, 0, 0, 0);
    assert_true(rig_instance_dress(crane, NULL, NULL, NULL, 0));
    assert_false(rig_instance_set_variant(crane, "red"));
    assert_int_equal(crane->variant, -1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_key_keeps_letters_and_digits_in_lower_case),
        cmocka_unit_test(a_key_is_cut_and_counted_as_snprintf_does),
        cmocka_unit_test(an_instance_starts_with_the_default_or_the_variant_asked_for),
        cmocka_unit_test(a_failed_change_leaves_the_old_finish),
        cmocka_unit_test(a_rig_without_variants_has_only_the_default),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
