// Exact solutions against plain geometry, on random chains, and the choice between them and the iteration.
#include <math.h>
#include <string.h>

#include "rigc_geometry.h"
#include "support/dice.h"
#include "support/posing.h"
#include "support/text.h"

static const double CLOSED = 1e-9; // metres

// A chain is spelled with a letter a bone. Each bone is bent from the last about X, unless it is a capital.
// Its goal rides on a twin, whose joints the controls drive, so that the chain can always reach it.
static const struct Joint {
    char letter;
    const char *ik, *twin; // in the twin, # stands for a control
} JOINTS[] = {
    {'x', "'lock': [false, true, true]", "'rotation_euler': [#, 0, 0]"},
    {'y', "'lock': [true, false, true]", "'rotation_euler': [0, #, 0]"},
    {'z', "'lock': [true, true, false]", "'rotation_euler': [0, 0, #]"},
    {'m', "'lock': [false, true, true], 'limits': [[-0.5, 0.6], null, null]", "'rotation_euler': [#, 0, 0]"},
    {'s', "'lock': [false, true, false]", "'rotation_euler': [#, 0, #]"},
    {'b', "", "'rotation_euler': [#, #, #]"},
    {'f', "", "'rotation_euler': [#, 0, 0]"}, // a ball in a flat chain
    {'l', "'lock': [true, true, true]", "'scale': [1, 1, 1]"},
    {'p', "'lock': [true, true, true], 'stretch': 1", "'location': [0, #, 0]"},
    {'v', "'lock': [true, true, true]", "'location': [0, #, 0]"}, // the chain's bone slides too
};

typedef struct {
    Text bones;
    Dice dice;
    int control_count;
} Sketch;

static const struct Joint *joint_of(char letter) {
    const struct Joint *joint = JOINTS;
    while (joint->letter != (letter | 0x20))
        joint++;
    return joint;
}

static void add_vector(Text *text, const char *key, rig_vec3 v) {
    text_format(text, "'%s': [%.17g, %.17g, %.17g]", key, v.x, v.y, v.z);
}

// Leaves the bone's object open.
static void start_bone(Text *text, char family, size_t index, rig_rigid rest, double length) {
    text_format(text, ", {'name': '%c%zu', 'length': %.17g, 'rest': {", family, index, length);
    for (int axis = 0; axis < 3; axis++) {
        add_vector(text, (const char *[]){"x", "y", "z"}[axis],
                   rig_quat_rotate(rest.q, rig_vec3_make(axis == 0, axis == 1, axis == 2)));
        text_add(text, ", ");
    }
    add_vector(text, "origin", rest.t);
    if (index) text_format(text, "}, 'parent': '%c%zu'", family, index - 1);
    if (!index) text_add(text, "}, 'parent': 'base'");
}

// Returns the number of controls that it took.
static int add_channels(Text *text, const char *pattern, int first_control) {
    int count = 0;
    text_add(text, ", ");
    for (; *pattern; pattern++) {
        if (*pattern == '#') text_format(text, "'c%d'", first_control + count++);
        if (*pattern != '#') text_add_bytes(text, pattern, 1);
    }
    return count;
}

static rig_quat random_turn(Dice *dice) {
    double q[4], squared = 0;
    for (int i = 0; i < 4; i++) {
        q[i] = dice_between(dice, -1, 1);
        squared += q[i] * q[i];
    }
    double size = sqrt(squared);
    return rig_quat_make(q[0] / size, q[1] / size, q[2] / size, q[3] / size);
}

// The last two bones are the twin's end, and the chain's.
static const char *random_chain(Arena *arena, const char *letters, const char *settings, uint64_t seed) {
    Sketch sketch = {.dice = {seed}};
    size_t count = strlen(letters);
    rig_rigid at = {random_turn(&sketch.dice), {0.3, -0.2, 0.5}};
    for (size_t i = 0; i < count; i++) {
        const struct Joint *joint = joint_of(letters[i]);
        double length = dice_between(&sketch.dice, 0.7, 1);
        double half = letters[i] < 'a' ? 0 : dice_between(&sketch.dice, 0.5, 0.65) * (i % 3 ? 1 : -1);
        at.q = rig_quat_mul(at.q, rig_quat_make(sin(half), 0, 0, cos(half)));

        start_bone(&sketch.bones, 'a', i, at, length);
        text_format(&sketch.bones, ", 'ik': {%s}", joint->ik);
        if (joint->letter == 'v') add_channels(&sketch.bones, joint->twin, sketch.control_count);
        if (i + 1 == count)
            text_format(&sketch.bones,
                        ", 'constraints': [{'type': 'IK', 'target': {'bone': 't%zu'}, 'chain_count': %zu%s}]",
                        count, count, settings);
        text_add(&sketch.bones, "}");
        start_bone(&sketch.bones, 't', i, at, length);
        sketch.control_count += add_channels(&sketch.bones, joint->twin, sketch.control_count);
        text_add(&sketch.bones, "}");
        at.t = rig_vec3_add(at.t, rig_quat_rotate(at.q, rig_vec3_make(0, length, 0)));
    }
    for (const char *family = "ta"; *family; family++) {
        start_bone(&sketch.bones, *family, count, at, 0.1);
        text_add(&sketch.bones, "}");
    }
    const char *controls = "";
    for (int i = 0; i < sketch.control_count; i++)
        controls =
            arena_format(arena, "%s%s{'name': 'c%d', 'min': -0.2, 'max': 0.2}", controls, i ? ", " : "", i);
    return arena_format(
        arena,
        "'controls': [%s], 'bones': [{'name': 'base'}, {'name': 'pole', 'rest': {'origin': [9, 7, 8]}}%s]",
        controls, text_finish(&sketch.bones, arena));
}

static size_t bone_named(const Program *program, const char *name) {
    size_t bone = 0;
    while (strcmp(program->rig->bones[bone].name, name) != 0)
        bone++;
    return bone;
}

// Between the places to which two bones take one point: the first one's head, or a point off its axes.
static double gap_between(const Program *program, const double *controls, size_t a, size_t b, bool is_head) {
    double point[3], first[3], second[3];
    for (int i = 0; i < 3; i++)
        point[i] = program->bones[a].rest.origin[i] + (is_head ? 0 : 0.3 + 0.1 * i);
    pose_point(program, controls, a, point, first);
    pose_point(program, controls, b, point, second);
    return hypot(hypot(first[0] - second[0], first[1] - second[1]), first[2] - second[2]);
}

static void assert_closes(Messages *messages, const char *letters, const char *settings, const char *form) {
    for (uint64_t seed = 0; seed < 2; seed++) {
        const Program *program =
            lower_quoted(messages, random_chain(&messages->arena, letters, settings, seed), true);
        const IkChain *chain = program->chains;
        if (chain->choice.method != IK_EXACT) fail_msg("%s iterates: %s", letters, chain->choice.reason);
        assert_string_equal(chain->form, form);

        size_t own = bone_named(program, arena_format(&messages->arena, "a%zu", strlen(letters)));
        size_t twin = bone_named(program, arena_format(&messages->arena, "t%zu", strlen(letters)));
        Dice dice = {seed};
        for (int pose = 0; pose < 20; pose++) {
            double controls[12];
            for (size_t i = 0; i < COUNT_OF(controls); i++)
                controls[i] = dice_between(&dice, -0.2, 0.2);
            double gap = gap_between(program, controls, own, twin, true);
            if (strstr(settings, "use_rotation")) gap += gap_between(program, controls, own, twin, false);
            if (!(gap < CLOSED)) fail_msg("%s, seed %d: open by %g m", letters, (int)seed, gap);
        }
        ir_free(program->ir);
    }
}

static void loops_close_on_a_position(void **state) {
    const char *const cases[][2] = {
        {"x", "hinge"},
        {"b", "ball"},
        {"sl", "swing"},
        {"p", "slide"},
        {"xx", "hinge, hinge"},
        {"xlxl", "hinge, hinge"},
        {"xxV", "hinge, hinge"},
        {"xvx", "hinge, hinge"},
        {"mm", "hinge, hinge"},
        {"ff", "hinge, hinge"},
        {"ffV", "hinge, hinge"},
        {"yx", "hinge, hinge"},
        {"xP", "hinge, slide"},
        {"xlP", "hinge, slide"},
        {"pLxL", "slide, hinge"},
        {"sP", "swing, slide"},
        {"pp", "slide, slide"},
        {"xs", "hinge, swing"},
        {"sx", "swing, hinge"},
        {"yxx", "hinge, hinge, hinge"},
        {"ylxm", "hinge, hinge, hinge"},
        {"yxP", "hinge, hinge, slide"},
        {"xxY", "hinge, hinge"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_closes(*state, cases[i][0], "", cases[i][1]);
}

static void loops_close_with_a_pole(void **state) {
    const char *pole = ", 'pole_target': {'bone': 'pole'}, 'pole_angle': 0.4";
    assert_closes(*state, "bb", pole, "pole, hinge, hinge");
    assert_closes(*state, "bx", pole, "pole, hinge, hinge");
}

static void wrists_close_on_a_rotation(void **state) {
    const char *rotation = ", 'use_rotation': true";
    assert_closes(*state, "xxx", rotation, "hinge, hinge, hinge");
    assert_closes(*state, "yxxb", rotation, "hinge, hinge, hinge, ball");
    assert_closes(*state, "yxxYxY", rotation, "hinge, hinge, hinge, hinge, hinge, hinge");
}

// Two hinges of length 1 with a right angle between them, and a goal that a script moves in their plane.
enum { UPPER, LOWER };
#define ARM(controls, joint, settings, goal)                                                                 \
    "'controls': [" controls "], 'bones': [{'name': 'upper', 'ik': {'lock': [false, true, true]}},"          \
    "{'name': 'lower', 'parent': 'upper', 'rest': {'origin': [0, 1, 0], 'y': [0, 0, 1], 'z': [0, -1, 0]},"   \
    "'ik': {'lock': [false, true, true]" joint "}, 'constraints': [{'type': 'IK', 'target': {'bone': "       \
    "'goal'}" settings "}]}, {'name': 'goal', 'location': " goal "}]"
#define RANGE(name, low, high) "{'name': '" name "', 'min': " #low ", 'max': " #high ", 'default': " #low "}"
#define NEAR RANGE("v", 0.9, 1.2)

static bool cannot_close(const Program *program, const double *controls, Arena *arena) {
    double *values = ARENA_NEW(arena, double, ir_size(program->ir));
    ir_evaluate(program->ir, controls, values);
    return values[program->chains->cannot_close] != 0;
}

static void assert_tip_at(const Program *program, const double *controls, double y, double z) {
    double tip[3];
    pose_point(program, controls, LOWER, (double[]){0, 1, 1}, tip);
    if (!(hypot(tip[1] - y, tip[2] - z) < CLOSED)) fail_msg("at %g, %g and not %g, %g", tip[1], tip[2], y, z);
}

static void out_of_reach_a_chain_goes_as_near_as_it_can_and_says_so(void **state) {
    Messages *messages = *state;
    const Program *program = lower_quoted(messages, ARM(NEAR, "", "", "[0, 'v', 'v']"), true);
    assert_int_equal(program->chains->choice.method, IK_EXACT);
    assert_false(cannot_close(program, (double[]){1.41}, &messages->arena));
    for (int power = 0; power <= 300; power += 10) {
        double far = -1.42 * pow(10, power);
        assert_tip_at(program, &far, -sqrt(2), -sqrt(2));
        assert_true(cannot_close(program, &far, &messages->arena));
    }
    assert_tip_at(program, (double[]){0}, 0, 0);
    ir_free(program->ir);
}

static void a_limit_holds_the_elbow_and_the_shoulder_aims(void **state) {
    Messages *messages = *state;
    const Program *program =
        lower_quoted(messages, ARM(NEAR, ", 'limits': [[0, 1], null, null]", "", "[0, 'v', 'v']"), true);
    assert_int_equal(program->chains->choice.method, IK_EXACT);
    assert_tip_at(program, (double[]){1.2}, 1, 1);
    assert_true(cannot_close(program, (double[]){1.2}, &messages->arena));
    assert_tip_at(program, (double[]){0.9}, 0.9, 0.9);
    ir_free(program->ir);
}

static IkChoice choice_of(Messages *messages, const char *members) {
    const Program *program = lower_quoted(messages, members, true);
    ir_free(program->ir);
    return program->chains->choice;
}

static void few_iterations_keep_the_exact_solution_if_they_reach_it(void **state) {
    assert_int_equal(choice_of(*state, ARM(NEAR, "", ", 'iterations': 20", "[0, 'v', 1]")).method, IK_EXACT);
    IkChoice short_of_it = choice_of(*state, ARM(NEAR, "", ", 'iterations': 1", "[0, 'v', 1]"));
    assert_int_not_equal(short_of_it.method, IK_EXACT);
    assert_contains(short_of_it.reason, "stops short of the exact solution at v=1.2");
}

static void a_goal_that_roams_behind_the_chain_needs_a_guard(void **state) {
    IkChoice choice =
        choice_of(*state, ARM(RANGE("u", -1.3, 1.3) "," RANGE("v", -1.3, 1.3), "", "", "[0, 'u', 'v']"));
    assert_int_equal(choice.method, IK_GUARDED);
    assert_contains(choice.reason, "Blender ends on another solution at u=");
}

static bool iterates_at(const Program *program, const double *controls, Arena *arena) {
    double *values = ARENA_NEW(arena, double, ir_size(program->ir));
    ir_evaluate(program->ir, controls, values);
    return values[program->chains->iterates] != 0;
}

static void a_guard_that_only_wild_controls_need_never_acts_within_their_ranges(void **state) {
    Messages *messages = *state;
    const Program *program =
        lower_quoted(messages,
                     ARM(RANGE("u", 0, 1), "", ", 'iterations': 6",
                         "[0, {'expression': '1 - 16 * max(u - 1, 0)', 'variables': {'u': 'u'}}, 1]"),
                     true);
    assert_int_equal(program->chains->choice.method, IK_GUARDED);
    assert_contains(program->chains->choice.reason, "just beyond the controls' ranges");
    assert_true(program->chains->choice.is_exact_in_range);
    assert_false(iterates_at(program, (double[]){1}, &messages->arena));
    assert_true(iterates_at(program, (double[]){1.13}, &messages->arena));
    ir_free(program->ir);
}

// Blender takes the other branch from 127.5 to 190 degrees, and then stalls for 3.3.
static void a_crank_iterates_only_where_blender_changes_branch(void **state) {
    Messages *messages = *state;
    const Program *program = lower_quoted(
        messages,
        "'controls': [" RANGE(
            "v", -180,
            180) "], 'bones': [{'name': 'pin', 'rest': {'origin': [0, 0, 0.5]}},"
                 "{'name': 'crank', 'rotation_euler': [{'expression': 'radians(v)', 'variables': {'v': "
                 "'v'}}, 0, 0]},"
                 "{'name': 'coupler', 'parent': 'crank', 'length': 0.4036087, 'ik': {'lock': [false, true, "
                 "true]}, 'rest':"
                 "{'origin': [0, 0.08, 0], 'y': [0, 0.6689647, 0.7432941], 'z': [0, -0.7432941, 0.6689647]}},"
                 "{'name': 'rocker', 'parent': 'coupler', 'length': 0.4031129, 'ik': {'lock': [false, true, "
                 "true]}, 'rest':"
                 "{'origin': [0, 0.35, 0.3], 'y': [0, -0.8682431, 0.4961389], 'z': [0, -0.4961389, "
                 "-0.8682431]},"
                 "'constraints': [{'type': 'IK', 'chain_count': 2, 'target': {'bone': 'pin'}}]}]",
        true);
    int count = 0;
    for (int degrees = 720; degrees < 1080; degrees++)
        count += iterates_at(program, (double[]){degrees}, &messages->arena);
    assert_in_range(count, 4, 12);
    assert_true(iterates_at(program, (double[]){191.5}, &messages->arena));
    ir_free(program->ir);
}

// A turntable and two hinges, modelled straight up, with a goal to one side.
#define UPRIGHT(side)                                                                                        \
    "'controls': [" RANGE("u", -0.3,                                                                         \
                          0.3) "], 'bones': [{'name': 'table', 'ik': {'lock': [true, false, true]}},"        \
                               "{'name': 'upper', 'parent': 'table', 'rest': {'origin': [0, 1, 0]}, 'ik': "  \
                               "{'lock': [false, true, true]}},"                                             \
                               "{'name': 'lower', 'parent': 'upper', 'rest': {'origin': [0, 2, 0]}, 'ik': "  \
                               "{'lock': [false, true, true]},"                                              \
                               "'constraints': [{'type': 'IK', 'target': {'bone': 'goal'}}]}, {'name': "     \
                               "'goal', 'location': ['u', 2, " side "]}]"

static void an_arm_modelled_straight_is_exact_on_either_side(void **state) {
    const char *const arms[] = {UPRIGHT("1"), UPRIGHT("-1")};
    for (size_t i = 0; i < COUNT_OF(arms); i++) {
        const Program *program = lower_quoted(*state, arms[i], true);
        assert_int_equal(program->chains->choice.method, IK_EXACT);
        double elbow[3];
        pose_point(program, (double[]){0}, 2, (double[]){0, 2, 0}, elbow);
        assert_true(hypot(elbow[1] - 2, elbow[2]) < CLOSED);
        ir_free(program->ir);
    }
}

static void spare_joints_iterate(void **state) {
    Messages *messages = *state;
    IkChoice choice = choice_of(messages, random_chain(&messages->arena, "xxx", "", 0));
    assert_int_equal(choice.method, IK_ITERATED);
    assert_contains(choice.reason, "no formula");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        MESSAGES_TEST(loops_close_on_a_position),
        MESSAGES_TEST(loops_close_with_a_pole),
        MESSAGES_TEST(wrists_close_on_a_rotation),
        MESSAGES_TEST(out_of_reach_a_chain_goes_as_near_as_it_can_and_says_so),
        MESSAGES_TEST(a_limit_holds_the_elbow_and_the_shoulder_aims),
        MESSAGES_TEST(few_iterations_keep_the_exact_solution_if_they_reach_it),
        MESSAGES_TEST(a_goal_that_roams_behind_the_chain_needs_a_guard),
        MESSAGES_TEST(a_guard_that_only_wild_controls_need_never_acts_within_their_ranges),
        MESSAGES_TEST(a_crank_iterates_only_where_blender_changes_branch),
        MESSAGES_TEST(an_arm_modelled_straight_is_exact_on_either_side),
        MESSAGES_TEST(spare_joints_iterate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
