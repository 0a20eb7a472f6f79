// Evaluation order, which is found per value read, and cycles.
#include <math.h>

#include "support/posing.h"
#include "support/text.h"

static const char *cycle_message(Messages *messages, const char *members) {
    Ir *ir = ir_new(true);
    assert_null(lower_rig(read_clean_map(messages, members), ir, &messages->arena, &messages->diag));
    ir_free(ir);
    return messages_take(messages);
}

static void assert_moves(const Program *program, double control, size_t bone, const double from[3],
                         const double to[3]) {
    double posed[3];
    pose_point(program, &control, bone, from, posed);
    for (int i = 0; i < 3; i++)
        if (!(fabs(posed[i] - to[i]) < 1e-9)) fail_msg("coordinate %d is %g, not %g", i, posed[i], to[i]);
}

#define CYLINDER(target_options)                                                                             \
    "'controls': [{'name': 'v'}], 'bones': ["                                                                \
    "{'name': 'barrel', 'constraints': [{'type': 'DAMPED_TRACK', 'target': {'bone': 'rod'" target_options    \
    "}}]},"                                                                                                  \
    "{'name': 'rod', 'rest': {'origin': [0, 4, 0], 'x': [-1, 0, 0], 'y': [0, -1, 0]}, 'location': [0, 0, "   \
    "'v'],"                                                                                                  \
    " 'constraints': [{'type': 'DAMPED_TRACK', 'target': {'bone': 'barrel'" target_options "}}]}]"

static void halves_may_aim_at_each_others_heads(void **state) {
    const Program *program = lower_quoted(*state, CYLINDER(""), true);
    assert_moves(program, 3, 0, (double[]){0, 5, 0}, (double[]){0, 4, 3});
    assert_moves(program, 3, 1, (double[]){0, -1, 0}, (double[]){0, 0, 0});
    assert_int_equal(program->aim_count, 2);
    ir_free(program->ir);
}

static void halves_that_aim_at_each_others_tails_are_a_cycle(void **state) {
    const char *message = cycle_message(*state, CYLINDER(", 'head_tail': 1"));
    assert_contains(message, "dependency cycle");
    assert_contains(message, "bone \"barrel\", constraint");
    assert_contains(message, "bone \"rod\", constraint");
    assert_contains(message, "aim each at a pin");
}

static void a_channel_may_read_another_of_its_own_bone(void **state) {
    const Program *program = lower_quoted(*state,
                                          "'controls': [{'name': 'v'}], 'bones': [{'name': 'a', 'location': "
                                          "[{'bone': 'a', 'channel': 'location', 'index': 2}, 0, 'v']}]",
                                          true);
    assert_moves(program, 2, 0, (double[]){0, 0, 0}, (double[]){2, 0, 2});
    ir_free(program->ir);
}

static void every_cycle_is_reported_in_one_run(void **state) {
    const char *message = cycle_message(
        *state, "'properties': [{'name': 'p', 'value': {'property': 'q'}}, {'name': 'q', 'value': "
                "{'property': 'p'}}],"
                "'bones': [{'name': 'a', 'location': [{'property': 'p'}, 0, 0]},"
                "{'name': 'b', 'constraints': [{'type': 'COPY_LOCATION', 'target': {'bone': 'c'}}]},"
                "{'name': 'c', 'parent': 'b'}]");
    assert_contains(message, "property \"p\", which reads");
    assert_contains(message, "property \"q\", which reads");
    assert_contains(message, "bone \"c\", which reads");
}

static void ten_thousand_bones_may_each_read_the_next(void **state) {
    enum { COUNT = 10000 };
    Text map = {0};
    text_add(&map, "'controls': [{'name': 'v'}], 'bones': [");
    for (int i = 0; i < COUNT - 1; i++)
        text_format(&map,
                    "{'name': 'b%d', 'constraints': [{'type': 'COPY_LOCATION', 'target': {'bone': 'b%d'}}]},",
                    i, i + 1);
    text_format(&map, "{'name': 'b%d', 'location': ['v', 0, 0]}]", COUNT - 1);
    const Program *program = lower_quoted(*state, map.bytes, true);
    assert_moves(program, 7, 0, (double[]){0, 0, 0}, (double[]){7, 0, 0});
    ir_free(program->ir);
    text_free(&map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        MESSAGES_TEST(halves_may_aim_at_each_others_heads),
        MESSAGES_TEST(halves_that_aim_at_each_others_tails_are_a_cycle),
        MESSAGES_TEST(a_channel_may_read_another_of_its_own_bone),
        MESSAGES_TEST(every_cycle_is_reported_in_one_run),
        MESSAGES_TEST(ten_thousand_bones_may_each_read_the_next),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
