// What the optimiser promises to find, and that finding it changes no pose.
#include <math.h>

#include "support/dice.h"
#include "support/posing.h"
#include "support/text.h"

static IrCounts driver_cost(Messages *messages, const char *channel, const char *expression) {
    const char *map = arena_format(&messages->arena,
                                   "'controls': [{'name': 'v'}], 'bones': [{'name': 'a', '%s': "
                                   "[{'expression': '%s', 'variables': {'v': 'v'}}, 0, 0]}]",
                                   channel, expression);
    const Program *program = lower_quoted(messages, map, true);
    IrCounts counts = ir_count(program->ir, program->rigids, RIGID_SIZE);
    ir_free(program->ir);
    return counts;
}

static void a_linear_driver_costs_four_operations_however_it_is_spelled(void **state) {
    static const char *const spellings[] = {
        "3*min(max(v,-2),5)+1",
        "1+max(min(v,5),-2)*6/2",
        "clamp(v*3+1,-5,16)",
        "(clamp(v,-2,5)*2+1)*1.5-0.5",
        "degrees(radians(clamp(v,-2,5)))+2*clamp(v,-2,5)+1",
        "lerp(1,4,clamp(v,-2,5))",
        "3*(5 if v>5 else -2 if v<-2 else v)+1",
        "1-3*max(-5,min(2,-v))",
        "min(max(3*min(v,9),-6),15,20)+2**0",
    };
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        IrCounts counts = driver_cost(*state, "location", spellings[i]);
        if (counts.total != 4 || counts.comparisons != 2)
            fail_msg("%s costs %zu", spellings[i], counts.total);
    }
}

static void an_arctangent_that_turns_a_bone_needs_no_trigonometry(void **state) {
    assert_int_equal(driver_cost(*state, "rotation_euler", "atan(clamp(v,-2,2))").trigonometry, 0);
    assert_int_equal(driver_cost(*state, "rotation_euler", "-asin(clamp(v,-1,1)/2)").trigonometry, 0);
}

static void only_a_clamp_can_remove_a_guard(void **state) {
    assert_int_equal(driver_cost(*state, "location", "sqrt(2-clamp(v,-1,1))").comparisons, 2);
    assert_true(driver_cost(*state, "location", "sqrt(2-v)").comparisons > 2);
    assert_int_equal(driver_cost(*state, "rotation_euler", "radians(clamp(v,0,90))").others, 0);
}

static void a_rod_shares_the_roots_of_its_barrel(void **state) {
    const Program *program = lower_quoted(
        *state,
        "'controls': [{'name': 'v'}], 'bones': ["
        "{'name': 'arm', 'rotation_euler': [{'expression': 'clamp(v,0,1)', 'variables': {'v': 'v'}}, 0, 0]},"
        "{'name': 'barrel', 'rest': {'origin': [0, 1, -1], 'y': [0, 0, 1], 'z': [0, -1, 0]},"
        " 'constraints': [{'type': 'DAMPED_TRACK', 'target': {'bone': 'arm', 'head_tail': 1}}]},"
        "{'name': 'rod', 'rest': {'origin': [0, 1, 0], 'y': [0, 0, -1], 'z': [0, 1, 0]},"
        " 'constraints': [{'type': 'COPY_LOCATION', 'target': {'bone': 'arm', 'head_tail': 1}},"
        "                 {'type': 'DAMPED_TRACK', 'target': {'bone': 'barrel'}}]}]",
        true);
    IrCounts counts = ir_count(program->ir, program->rigids, 3 * (size_t)RIGID_SIZE);
    assert_int_equal(counts.roots, 2);
    assert_int_equal(counts.comparisons, 2); // the clamp; the aim needs no guard
    assert_false(program->bones[1].slides);
    assert_true(program->bones[2].slides);
    ir_free(program->ir);
}

enum { RANDOM_BONES = 9 };

static void add_random_rest(Text *map, Dice *dice) {
    double origin[3], turn = dice_below(dice, 2) ? dice_between(dice, -3, 3) : 0;
    double tilt = dice_below(dice, 2) ? dice_between(dice, -3, 3) : 0;
    for (int i = 0; i < 3; i++)
        origin[i] = dice_between(dice, -2, 2);
    double c = cos(turn), s = sin(turn), ct = cos(tilt), st = sin(tilt);
    text_format(
        map,
        "'rest': {'origin': [%.17g, %.17g, %.17g], 'x': [%.17g, %.17g, 0], 'y': [%.17g, %.17g, %.17g], "
        "'z': [%.17g, %.17g, %.17g]}",
        origin[0], origin[1], origin[2], c, s, -s * ct, c * ct, st, s * st, -c * st, ct);
}

static void add_random_channel(Text *map, Dice *dice, const char *channel) {
    static const char *const drivers[] = {"clamp(v,-0.3,0.4)", "v*0.7", "atan(clamp(v,-2,2))", "sin(v)*0.5",
                                          "radians(v*50)%2"};
    text_format(map, ", '%s': [", channel);
    for (int i = 0; i < 3; i++) {
        int choice = dice_below(dice, 3 * (int)COUNT_OF(drivers));
        if (choice < (int)COUNT_OF(drivers))
            text_format(map, "{'expression': '%s', 'variables': {'v': '%c'}}", drivers[choice],
                        'a' + dice_below(dice, 3));
        else
            text_add(map, choice == (int)COUNT_OF(drivers) ? "0.25" : "0");
        text_add(map, i < 2 ? ", " : "]");
    }
}

static void add_random_rig(Text *map, Dice *dice) {
    static const char *const orders[] = {"XYZ", "XZY", "YXZ", "YZX", "ZXY", "ZYX"};
    static const char *const constraints[] = {"COPY_LOCATION", "DAMPED_TRACK", "DAMPED_TRACK",
                                              "LOCKED_TRACK"};
    text_add(map, "'controls': [{'name': 'a'}, {'name': 'b'}, {'name': 'c'}], 'bones': [");
    for (int bone = 0; bone < RANDOM_BONES; bone++) {
        text_format(map, "%s{'name': 'b%d', 'rotation_mode': '%s', ", bone ? ", " : "", bone,
                    orders[dice_below(dice, 6)]);
        add_random_rest(map, dice);
        if (bone && dice_below(dice, 5)) text_format(map, ", 'parent': 'b%d'", dice_below(dice, bone));
        add_random_channel(map, dice, "rotation_euler");
        if (!dice_below(dice, 3)) add_random_channel(map, dice, "location");
        if (bone && dice_below(dice, 2)) {
            const char *type = constraints[dice_below(dice, 4)];
            text_format(map, ", 'constraints': [{'type': '%s', 'target': {'bone': 'b%d', 'head_tail': 0.5}}]",
                        type, dice_below(dice, bone));
        }
        text_add(map, "}");
    }
    text_add(map, "]");
}

static void optimised_and_plain_rigs_agree(void **state) {
    Dice dice = {1};
    for (int seed = 0; seed < 200; seed++) {
        Text map = {0};
        add_random_rig(&map, &dice);
        const Program *fast = lower_quoted(*state, map.bytes, true),
                      *plain = lower_quoted(*state, map.bytes, false);
        assert_true(operation_count(fast) < operation_count(plain));
        for (size_t trial = 0; trial < 2 * (size_t)RANDOM_BONES; trial++) {
            double controls[3], point[3], ours[3], reference[3];
            for (int i = 0; i < 3; i++) {
                controls[i] = dice_between(&dice, -4, 4);
                point[i] = dice_between(&dice, -2, 2);
            }
            pose_point(fast, controls, trial / 2, point, ours);
            pose_point(plain, controls, trial / 2, point, reference);
            for (int i = 0; i < 3; i++)
                if (!(fabs(ours[i] - reference[i]) < 1e-5))
                    fail_msg("bone %zu differs in %s", trial / 2, map.bytes);
        }
        ir_free(fast->ir);
        ir_free(plain->ir);
        text_free(&map);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        MESSAGES_TEST(a_linear_driver_costs_four_operations_however_it_is_spelled),
        MESSAGES_TEST(an_arctangent_that_turns_a_bone_needs_no_trigonometry),
        MESSAGES_TEST(only_a_clamp_can_remove_a_guard),
        MESSAGES_TEST(a_rod_shares_the_roots_of_its_barrel),
        MESSAGES_TEST(optimised_and_plain_rigs_agree),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
