// Which pins a bone's constraints give. A pin that does not hold in every pose would be a false alarm.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#include "analysis/tables.h"
#include "lower/lower.h"
#include "map/map.h"

#define TARGET "'target': {'bone': 'lever', 'head_tail': 0.5}"
#define COPY "{'type': 'COPY_LOCATION', " TARGET "}"
#define TRACK "{'type': 'DAMPED_TRACK', 'track_axis': 'TRACK_NEGATIVE_Z', " TARGET "}"

// `rod` is the rest of the last bone's JSON, in single quotes. Each pin reads as carrier, point and axis.
static void assert_pins(const char *rod, const char *expected) {
    Arena arena = {0};
    Diag diag = {.file = "pins.json", .stream = stderr};
    char *json = arena_format(
        &arena,
        "{'format_version': 1, 'controls': [{'name': 'v'}], 'bones': [{'name': 'base'},"
        "{'name': 'lever', 'rest': {'origin': [3, 0, 0]}, 'length': 4, 'rotation_euler': ['v', 0, 0]},"
        "{'name': 'rod', 'parent': 'base', 'rest': {'origin': [0, 0, 1]}, %s}]}",
        rod);
    for (char *quote = json; (quote = strchr(quote, '\'')) != NULL;)
        *quote = '"';
    const Rig *rig = map_read_bytes(json, strlen(json), lower_constraint_catalog, &arena, &diag);
    assert_non_null(rig);
    Ir *ir = ir_new(true);
    const rig_def *def = build_def(lower_rig(rig, ir, &arena, &diag), &arena);

    const char *found = "";
    for (const rig_pin *pin = def->pins; pin < def->pins + def->pin_count; pin++)
        found = arena_format(&arena, "%s%s %g,%g,%g %g,%g,%g; ", found, def->bones[pin->carrier].name,
                             pin->point.x, pin->point.y, pin->point.z, pin->axis.x, pin->axis.y, pin->axis.z);
    assert_string_equal(found, expected);
    ir_free(ir);
    arena_free(&arena);
}

static void copy_location_pins_the_head_and_a_track_the_aim(void **state) {
    (void)state;
    assert_pins("'constraints': [" COPY "]", "lever 3,2,0 0,0,0; ");
    assert_pins("'constraints': [" TRACK "]", "base 0,0,1 0,0,0; lever 3,2,0 0,0,1; ");
}

static void a_bone_that_slides_is_not_hinged(void **state) {
    (void)state;
    assert_pins("'location': ['v', 0, 0], 'constraints': [" TRACK "]", "lever 3,2,0 0,0,1; ");
}

static void a_constraint_that_holds_only_partly_gives_no_pin(void **state) {
    (void)state;
    assert_pins("'constraints': [{'type': 'COPY_LOCATION', 'influence': 0.5, " TARGET "}]", "");
    assert_pins("'constraints': [{'type': 'COPY_LOCATION', 'use_z': false, " TARGET "}]", "");
    assert_pins("'constraints': [{'type': 'COPY_LOCATION', 'owner_space': 'LOCAL', " TARGET "}]", "");
    assert_pins("'use_connect': true, 'constraints': [" COPY "]", "");
}

static void a_later_constraint_undoes_a_pin(void **state) {
    (void)state;
    assert_pins("'constraints': [" TRACK ", " COPY "]", "lever 3,2,0 0,0,0; ");
    assert_pins("'constraints': [" COPY ", {'type': 'COPY_LOCATION', 'use_offset': true, " TARGET "}]", "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(copy_location_pins_the_head_and_a_track_the_aim),
        cmocka_unit_test(a_bone_that_slides_is_not_hinged),
        cmocka_unit_test(a_constraint_that_holds_only_partly_gives_no_pin),
        cmocka_unit_test(a_later_constraint_undoes_a_pin),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
