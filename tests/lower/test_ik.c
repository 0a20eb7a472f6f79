// IK against plain geometry, and what it refuses. test_saved_poses.c compares it with Blender.
#include <math.h>

#include "support/posing.h"

// An arm of two unit bones with a right angle between them, a hand, and a goal that slides along Y.
enum { BASE, UPPER, LOWER, HAND, GOAL };
#define ARM(upper, lower, more)                                                                              \
    "'controls': [{'name': 'v'}], 'bones': [{'name': 'base', 'rest': {'origin': [0, -1, 0]}},"               \
    "{'name': 'upper', 'parent': 'base'" upper "},"                                                          \
    "{'name': 'lower', 'parent': 'upper', 'rest': {'origin': [0, 1, 0], 'y': [0, 0, 1], 'z': [0, -1, "       \
    "0]}" lower "}, {'name': 'hand', 'parent': 'lower', 'rest': {'origin': [0, 1, 1]}},"                     \
    "{'name': 'goal', 'location': [0, 'v', 0]}" more "]"
#define IK(settings) ", 'constraints': [{'type': 'IK', 'target': {'bone': 'goal'}" settings "}]"
#define TWO ", 'chain_count': 2"
#define ITASC ", 'ik_solver': 'ITASC'"
#define POLE ", 'pole_target': {'bone': 'base'}"
#define PRONG(settings)                                                                                      \
    ", {'name': 'prong', 'parent': 'upper', 'rest': {'origin': [0, 1, 0]}" IK(settings) "}"

static void assert_lands(const Program *program, double v, size_t bone, const double from[3],
                         const double to[3]) {
    double posed[3];
    pose_point(program, &v, bone, from, posed);
    for (int i = 0; i < 3; i++)
        if (!(fabs(posed[i] - to[i]) < 1e-5)) fail_msg("coordinate %d is %g, not %g", i, posed[i], to[i]);
}

static void an_arm_closes_its_triangle(void **state) {
    const Program *program = lower_quoted(*state, ARM("", IK(TWO), ""), true);
    assert_lands(program, 1.6, LOWER, (double[]){0, 1, 0}, (double[]){0, 0.8, -0.6});
    assert_lands(program, 1.6, HAND, (double[]){0, 1, 1}, (double[]){0, 1.6, 0});
    ir_free(program->ir);
}

static void only_what_the_chain_moves_has_a_reach(void **state) {
    const Program *program = lower_quoted(*state,
                                          ARM("", IK(TWO),
                                              ", {'name': 'sees_elbow', 'constraints': [{'type': "
                                              "'DAMPED_TRACK', 'target': {'bone': 'lower'}}]},"
                                              "{'name': 'sees_shoulder', 'constraints': [{'type': "
                                              "'COPY_LOCATION', 'target': {'bone': 'upper'}}]}"),
                                          true);
    const double reaches[] = {0, 2, 2, 2, 0, 2, 0};
    for (size_t bone = 0; bone < COUNT_OF(reaches); bone++) {
        assert_true(program->bones[bone].ik_reach == reaches[bone]);
        assert_int_equal(program->bones[bone].slides, bone == GOAL);
    }
    assert_lands(program, 1.6, GOAL + 1, (double[]){0, 1, 0}, (double[]){0, 0.8, -0.6});
    assert_null(program->matrices);
    ir_free(program->ir);
}

static void ik_that_cannot_act_costs_nothing(void **state) {
    const char *const maps[] = {
        ARM("", ", 'constraints': [{'type': 'IK'}]", ""),
        ARM("", IK(", 'influence': 0"), ""),
        ARM("", "", ", {'name': 'root'" IK(", 'use_tail': false") "}"),
    };
    for (size_t i = 0; i < COUNT_OF(maps); i++) {
        const Program *program = lower_quoted(*state, maps[i], true);
        assert_int_equal(ir_count(program->ir, program->rigids, GOAL * RIGID_SIZE).total, 0);
        ir_free(program->ir);
    }
}

static const char *lowering_messages(Messages *messages, const char *members, bool accepted) {
    Ir *ir = ir_new(true);
    const Program *program =
        lower_rig(read_clean_map(messages, members), ir, &messages->arena, &messages->diag);
    ir_free(ir);
    assert_int_equal(program != NULL, accepted);
    return messages_take(messages);
}

static void what_blender_does_not_define_is_refused_by_name(void **state) {
    const char *const cases[][2] = {
        {ARM("", IK(", 'chain_count': 'v'"), ""), "must be fixed numbers"},
        {ARM("", IK(", 'iterations': 1e9"), ""), "must be fixed numbers"},
        {ARM("", IK(", 'target_space': 'LOCAL'"), ""), "world space only"},
        {ARM("", "", ", {'name': 'box', 'kind': 'object'" IK("") "}"), "only a bone of an armature"},
        {ARM(", 'scale': [1, 2, 1]", ", 'rotation_euler': ['v', 0, 0]" IK(TWO), ""), "\"lower\" is sheared"},
        {ARM(", 'scale': [-1, 1, 1]", IK(TWO), ""), "\"upper\" is sheared or mirrored"},
        {ARM("", "",
             ", {'name': 'odd', 'scale': [-1, 1, 1]}, {'name': 'own', 'constraints': [{'type': 'IK', "
             "'target': {'bone': 'odd'}, 'use_rotation': true}]}"),
         "the target is sheared or mirrored"},
        {ARM(IK(", 'chain_count': 1"), IK(""), ""), "overlaps that of bone \"lower\""},
        {ARM("", IK(TWO), ", {'name': 'claw', 'parent': 'lower', 'use_inherit_rotation': false" IK(TWO) "}"),
         "\"claw\" must inherit rotation"},
        {ARM("", IK(TWO), PRONG(TWO ", 'influence': 'v'")), "influence must stay above 0"},
        {ARM("", IK(TWO), PRONG(TWO ", 'influence': 0.5, 'pole_target': {'bone': 'base'}")),
         "remove the pole"},
        {ARM(", 'ik': {'stretch': 1}", IK(TWO), PRONG(TWO ", 'use_stretch': false")),
         "must agree on Stretch"},
        {ARM("", ", 'constraints': [{'type': 'IK', 'target': {'bone': 'hand'}}]", ""),
         "target rides on bone \"lower\""},
        {ARM(", 'rotation_euler': [0, 0.5, 0.5]", IK(TWO ITASC), ""),
         "only where a formula solves the chain"},
        {ARM(", 'location': [0.1, 0, 0]", IK(TWO ITASC POLE), ""), "carries off the head of bone \"upper\""},
        {ARM("", IK(TWO ITASC POLE ", 'influence': 0.5"), ""), "other than 1 on a chain that has a pole"},
        {ARM(", 'rotation_euler': [0.5, 0, 0]", IK(TWO ITASC ", 'influence': 0.5"), ""),
         "is turned before IK"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *message = lowering_messages(*state, cases[i][0], false);
        assert_contains(message, cases[i][1]);
        assert_contains(message, "constraint \"IK\"");
    }
}

// `count` bones with IK on the last `goal_count`: in a row, or all children of the first.
static const char *many_bones(Messages *messages, int count, int goal_count, bool in_a_row) {
    const char *members = "'bones': [{'name': 'goal', 'location': [1, 1, 0]}, {'name': 'b0'}";
    for (int i = 1; i < count; i++)
        members = arena_format(&messages->arena, "%s, {'name': 'b%d', 'parent': 'b%d'%s}", members, i,
                               in_a_row ? i - 1 : 0, i >= count - goal_count ? IK("") : "");
    return arena_format(&messages->arena, "%s]", members);
}

static void the_solvers_capacity_is_a_stated_limit(void **state) {
    assert_string_equal(lowering_messages(*state, many_bones(*state, 64, 1, true), true), "");
    assert_contains(lowering_messages(*state, many_bones(*state, 65, 1, true), false), "64 bones at most");
    assert_string_equal(lowering_messages(*state, many_bones(*state, 9, 8, false), true), "");
    assert_contains(lowering_messages(*state, many_bones(*state, 10, 9, false), false),
                    "9 IK chains with 10 bones");
    assert_contains(lowering_messages(*state, many_bones(*state, 300, 299, false), false),
                    "too many IK chains");
}

static void a_limit_of_no_width_is_refused_if_the_chain_can_push_on_it(void **state) {
#define NO_WIDTH(goal)                                                                                       \
    "'controls': [{'name': 'v', 'min': -0.2, 'max': 0.2}], 'bones': [{'name': 'upper', 'ik': {'limits': "    \
    "[null, null, [0, 0]]}}, {'name': 'lower', 'parent': 'upper', 'rest': {'origin': [0, 1, 0], 'y': [0, "   \
    "0, 1], 'z': [0, -1, 0]}" IK(TWO) "}, {'name': 'goal', 'rest': {'origin': [0, 1, 1]}, 'location': " goal \
                                      "}]"
    const char *flat = NO_WIDTH("[0, 'v', 0]"), *pushed = NO_WIDTH("['v', 0, 0]");
    assert_string_equal(lowering_messages(*state, flat, true), "");
    assert_contains(lowering_messages(*state, pushed, false),
                    "\"upper\" has an IK limit of no width about Z");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        MESSAGES_TEST(an_arm_closes_its_triangle),
        MESSAGES_TEST(only_what_the_chain_moves_has_a_reach),
        MESSAGES_TEST(ik_that_cannot_act_costs_nothing),
        MESSAGES_TEST(what_blender_does_not_define_is_refused_by_name),
        MESSAGES_TEST(the_solvers_capacity_is_a_stated_limit),
        MESSAGES_TEST(a_limit_of_no_width_is_refused_if_the_chain_can_push_on_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
