// What a reviewer sees in a generated function, and that any set of outputs can be one.
#include <string.h>

#include "emit/writer.h"
#include "pipeline.h"
#include "support/quoted_map.h"

#define DRIVER(text, control) "{'expression': '" text "', 'variables': {'v': '" control "'}}"
#define CONTROLS "'controls': [{'name': 'lift'}, {'name': 'spin'}, {'name': 'open'}], "
#define BASE "{'name': 'base'}, "
#define DOOR                                                                                                 \
    "{'name': 'door', 'rest': {'origin': [1, 2, 0]}, 'rotation_euler': [0, 0, " DRIVER("min(max(v, 0), 1)",  \
                                                                                       "open") "]}, "
#define BOOM                                                                                                 \
    "{'name': 'boom', 'rest': {'origin': [0, 0, 1]}, 'rotation_euler': [" DRIVER(                            \
        "min(max(v, 0), 60) * pi / 180", "lift") ", 0, 0]}, "
#define RAM                                                                                                  \
    "{'name': 'ram', 'rest': {'origin': [0, 0.1, 0], 'x': [1, 0, 0], 'y': [0, 0.3713907, 0.9284767], 'z': "  \
    "[0, -0.9284767, 0.3713907]}, 'constraints': [{'type': 'DAMPED_TRACK', 'target': {'bone': 'boom', "      \
    "'head_tail': 0.5}}]}, "
#define WHEEL "{'name': 'wheel', 'rotation_euler': [0, " DRIVER("v * pi / 180", "spin") ", 0]}"
#define LOADER(door) CONTROLS "'bones': [" BASE door BOOM RAM WHEEL "]"

static Compilation compiled(Messages *messages, const char *members, Tuning tuning, Stage last) {
    Compilation map = {
        .rig = read_clean_map(messages, members), .options.tuning = tuning, .diag = messages->diag};
    assert_true(compile_through(&map, last));
    return map;
}

static char *functions_of(Messages *messages, Compilation *map) {
    Text text = {0};
    write_functions(&text, &map->plan, IN_POSE_FILE);
    compilation_free(map);
    return text_finish(&text, &messages->arena);
}

static char *source_of(Messages *messages, const char *members, Tuning tuning) {
    Compilation map = compiled(messages, members, tuning, STAGE_SCHEDULE);
    return functions_of(messages, &map);
}

static int occurrences(const char *text, const char *piece) {
    int count = 0;
    for (const char *at = strstr(text, piece); at; at = strstr(at + 1, piece))
        count++;
    return count;
}

static void speed_goes_in_rounds_and_size_bone_by_bone(void **state) {
    const char *fast = source_of(*state, LOADER(""), TUNE_SPEED),
               *small = source_of(*state, LOADER(""), TUNE_SIZE);
    assert_in_range(occurrences(fast, "= Round "), 3, 10);
    assert_true(strstr(fast, "wheel_qy =") < strstr(fast, "ram_qx ="));
    assert_int_equal(occurrences(small, "= Round "), 0);
    assert_int_equal(occurrences(small, "/* == "), 4);
    assert_contains(small, "/* == ram == */\n    /* bone \"ram\", constraint ");
}

static void a_drivers_comment_stands_at_its_result(void **state) {
    const char *source = source_of(*state, LOADER(""), TUNE_SPEED);
    assert_contains(source,
                    "= v * pi / 180, where v = spin */\n"
                    "    const rig_real wheel_half_rot_y = RIG_R(0.008726646259971648) /* pi/360 */ *");
    assert_int_equal(occurrences(source, "where v = lift"), 1);
}

static void a_driver_that_leaves_no_statement_is_still_shown(void **state) {
    const char *source = source_of(
        *state, CONTROLS "'bones': [{'name': 'pin', 'location': [" DRIVER("0 * v + 2", "lift") ", 0, 0]}]",
        TUNE_SPEED);
    assert_contains(
        source, "/* Folded in: bone \"pin\", location[0] = 0 * v + 2, where v = lift */\n    rig_put_rigid(");
}

static void float_noise_stays_out_of_constants(void **state) {
    // the ram's axis is (2, 5) / sqrt(29), but for the rounding of its seven digits
    assert_contains(source_of(*state, LOADER(""), TUNE_SPEED), " /* sqrt(4/29) */");
}

static void adding_a_bone_changes_no_other_statement(void **state) {
    for (Tuning tuning = TUNE_SPEED; tuning <= TUNE_SIZE; tuning++) {
        const char *after = source_of(*state, LOADER(DOOR), tuning);
        char *before = strstr(source_of(*state, LOADER(""), tuning), "{\n"), *rest = NULL;
        for (char *line = strtok_r(before, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest))
            assert_contains(after, line);
    }
}

static void any_outputs_make_a_function_of_only_what_they_need(void **state) {
    Compilation map = compiled(*state, LOADER(DOOR), TUNE_SPEED, STAGE_PLAN);
    CFunction height = {
        .name = "boom_height",
        .parameters = {{"const rig_real *", "controls"}, {"rig_real *", "outputs"}, {"int *", "spare"}},
        .loads = map.plan.pose->loads,
    };
    const size_t boom = 2;
    function_store(&height, &map.arena, boom, (Store){"outputs[0] = ", "", 1},
                   &map.program->rigids[boom * RIGID_SIZE + 6], 1);
    height.schedule = ir_schedule(map.ir, &height.outputs, ORDER_BY_SCOPE, &map.arena);
    map.plan.functions[0] = &height;
    map.plan.function_count = 1;

    const char *source = functions_of(*state, &map);
    assert_contains(source,
                    "static void boom_height(const rig_real *controls, rig_real *outputs, int *spare) {\n");
    assert_contains(source, "    (void)spare;\n");
    assert_contains(source, "    outputs[0] = boom_tz;\n}\n");
    assert_int_equal(occurrences(source, "controls["), 1);
    assert_int_equal(occurrences(source, "rig_cos"), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        MESSAGES_TEST(speed_goes_in_rounds_and_size_bone_by_bone),
        MESSAGES_TEST(a_drivers_comment_stands_at_its_result),
        MESSAGES_TEST(a_driver_that_leaves_no_statement_is_still_shown),
        MESSAGES_TEST(float_noise_stays_out_of_constants),
        MESSAGES_TEST(adding_a_bone_changes_no_other_statement),
        MESSAGES_TEST(any_outputs_make_a_function_of_only_what_they_need),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
