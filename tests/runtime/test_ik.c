// The IK iteration against plain geometry. tests/lower/test_ik.c and tests/blender compare it with Blender.
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#include "rigc_affine.h"
#include "rigc_ik.h"

#define EXACT 2e-5
#define SETTLED 2e-3 // for each unit of length: the iteration stops short, as Blender's does

enum { MOST_BONES = 20, MOST_GOALS = 2 };
enum { BALL = 7, HINGE = 1 << RIG_IK_X, SWING = BALL & ~(1 << RIG_IK_Y), SLIDES = 1 << RIG_IK_STRETCH };

typedef void Solver(const rig_real *table, const rig_real *in, rig_real *out);

// Bones of length 1, end to end along Y, which start bent about X.
typedef struct {
    int bones, goals;
    rig_real
        table[RIG_IK_HEADER_SIZE + MOST_BONES * RIG_IK_JOINT_ROW_SIZE + MOST_GOALS * RIG_IK_GOAL_ROW_SIZE];
    rig_real in[RIG_IK_CHAIN_INPUT + MOST_BONES * RIG_IK_JOINT_INPUT_SIZE +
                MOST_GOALS * RIG_IK_GOAL_INPUT_SIZE + RIG_IK_POLE_INPUT_SIZE];
    rig_real out[MOST_BONES * RIG_IK_JOINT_OUTPUT_SIZE];
    rig_quat frames[MOST_BONES];
    rig_vec3 tails[MOST_BONES];
} Chain;

static rig_real *row(Chain *chain, int bone) {
    return chain->table + RIG_IK_HEADER_SIZE + bone * RIG_IK_JOINT_ROW_SIZE;
}

static rig_real *input(Chain *chain, int bone) {
    return chain->in + RIG_IK_CHAIN_INPUT + bone * RIG_IK_JOINT_INPUT_SIZE;
}

static rig_real *goal_input(Chain *chain, int goal) {
    return input(chain, chain->bones) + goal * RIG_IK_GOAL_INPUT_SIZE;
}

static rig_vec3 point(double x, double y, double z) {
    return rig_vec3_make((rig_real)x, (rig_real)y, (rig_real)z);
}

static void set_turn(rig_real *quaternion, int axis, double angle) {
    memset(quaternion, 0, 4 * sizeof *quaternion);
    quaternion[axis] = (rig_real)sin(angle / 2);
    quaternion[3] = (rig_real)cos(angle / 2);
}

static Chain chain_of(int bones, unsigned freedoms, double bend) {
    Chain chain = {.bones = bones,
                   .table = {[RIG_IK_JOINT_COUNT] = (rig_real)bones, [RIG_IK_ITERATIONS] = 500},
                   .in[RIG_IK_IS_WANTED] = 1};
    for (int i = 0; i < bones; i++) {
        row(&chain, i)[RIG_IK_PARENT] = (rig_real)(i - 1);
        set_turn(row(&chain, i) + RIG_IK_REST, RIG_IK_X, 0);
        for (int freedom = 0; freedom < RIG_IK_FREEDOMS; freedom++)
            row(&chain, i)[RIG_IK_MOBILITY + freedom] = (rig_real)(freedoms >> freedom & 1);
        set_turn(input(&chain, i) + RIG_IK_TURN, RIG_IK_X, i ? bend : 0);
        input(&chain, i)[RIG_IK_LENGTH] = 1;
    }
    return chain;
}

static void limit(Chain *chain, int bone, int axis, double min, double max) {
    row(chain, bone)[RIG_IK_LIMITED + axis] = 1;
    row(chain, bone)[RIG_IK_MIN + axis] = (rig_real)min;
    row(chain, bone)[RIG_IK_MAX + axis] = (rig_real)max;
}

static rig_real *add_goal(Chain *chain, int tip, rig_vec3 position) {
    rig_real *goal = row(chain, chain->bones) + chain->goals * RIG_IK_GOAL_ROW_SIZE;
    rig_real *in = goal_input(chain, chain->goals);
    goal[RIG_IK_TIP] = (rig_real)tip;
    goal[RIG_IK_USES_POSITION] = in[RIG_IK_POSITION_WEIGHT] = 1;
    memcpy(in + RIG_IK_POSITION, &position, sizeof position);
    chain->table[RIG_IK_GOAL_COUNT] = (rig_real)++chain->goals;
    return goal;
}

static rig_quat quat_at(const rig_real *q) {
    return rig_quat_make(q[0], q[1], q[2], q[3]);
}

// Solves, and poses the bones by the output.
static void solve(Chain *chain, Solver *solver) {
    solver(chain->table, chain->in, chain->out);
    for (int i = 0; i < chain->bones; i++) {
        const rig_real *out = chain->out + i * RIG_IK_JOINT_OUTPUT_SIZE;
        const int parent = (int)row(chain, i)[RIG_IK_PARENT];
        const rig_quat turn = rig_quat_mul(quat_at(input(chain, i) + RIG_IK_TURN), quat_at(out));
        const rig_vec3 bone = rig_vec3_make(0, input(chain, i)[RIG_IK_LENGTH] * out[RIG_IK_GROWTH], 0);
        chain->frames[i] = i ? rig_quat_mul(chain->frames[parent], turn) : turn;
        chain->tails[i] = rig_quat_rotate(chain->frames[i], bone);
        if (i) chain->tails[i] = rig_vec3_add(chain->tails[i], chain->tails[parent]);
    }
}

static void reach(Chain *chain, Solver *solver, rig_vec3 position) {
    chain->goals = 0;
    add_goal(chain, chain->bones - 1, position);
    solve(chain, solver);
}

static double distance(rig_vec3 a, rig_vec3 b) {
    return (double)rig_vec3_length(rig_vec3_sub(a, b));
}

#define assert_at(actual, expected, tolerance) assert_true(distance(actual, expected) < (tolerance))

static void one_bone_takes_the_shortest_arc(void **state) {
    (void)state;
    Chain chain = chain_of(1, BALL, 0);
    reach(&chain, rig_solve_ik_short, point(0.4, 0.8, 0.8));
    assert_at(chain.tails[0], point(1. / 3, 2. / 3, 2. / 3), EXACT);
    assert_true(fabs((double)chain.frames[0].y) < EXACT);
}

static void a_hinge_stays_in_its_plane_and_stops_at_its_limit(void **state) {
    (void)state;
    Chain chain = chain_of(1, HINGE, 0);
    set_turn(input(&chain, 0) + RIG_IK_TURN, RIG_IK_Z, 0.3); // a locked axis returns to rest
    reach(&chain, rig_solve_ik_short, point(0.3, 0.6, 0.8));
    assert_at(chain.tails[0], point(0, 0.6, 0.8), EXACT);
    limit(&chain, 0, RIG_IK_X, -1, 0.5);
    reach(&chain, rig_solve_ik_short, point(0.3, 0.6, 0.8));
    assert_at(chain.tails[0], point(0, cos(0.5), sin(0.5)), EXACT);
}

static void a_ball_stays_inside_its_ellipse_and_its_twist_limit(void **state) {
    (void)state;
    Chain chain = chain_of(1, BALL, 0);
    limit(&chain, 0, RIG_IK_X, -0.2, 0.6);
    limit(&chain, 0, RIG_IK_Y, -0.1, 0.1);
    limit(&chain, 0, RIG_IK_Z, -0.3, 0.3);
    reach(&chain, rig_solve_ik_short, point(0, 0, -1));
    assert_at(chain.tails[0], point(0, cos(0.2), -sin(0.2)), EXACT);
    reach(&chain, rig_solve_ik_short, point(1, 0, 0));
    assert_at(chain.tails[0], point(sin(0.3), cos(0.3), 0), EXACT);
    set_turn(input(&chain, 0) + RIG_IK_TURN, RIG_IK_Y, 1);
    reach(&chain, rig_solve_ik_short, point(0, 1, 0));
    assert_true(fabs((double)chain.frames[0].y - sin(0.05)) < EXACT);
}

static void a_slider_ends_level_with_its_goal_but_never_turns_inside_out(void **state) {
    (void)state;
    Chain chain = chain_of(1, SLIDES, 0);
    reach(&chain, rig_solve_ik_short, point(0.1, 2.5, 0));
    assert_at(chain.tails[0], point(0, 2.5, 0), EXACT);
    reach(&chain, rig_solve_ik_short, point(0, -1, 0));
    assert_at(chain.tails[0], point(0, 0.001, 0), EXACT);
    chain = chain_of(1, SLIDES | HINGE, 0);
    reach(&chain, rig_solve_ik_short, point(0.1, 2, 1));
    assert_at(chain.tails[0], point(0, 2, 1), EXACT);
}

static void two_bones_keep_their_bend_on_its_side(void **state) {
    (void)state;
    for (int side = -1; side <= 1; side += 2) {
        Chain chain = chain_of(2, HINGE, side * 1.2);
        reach(&chain, rig_solve_ik_short, point(0, 1.6, 0));
        assert_at(chain.tails[0], point(0, 0.8, -side * 0.6), EXACT);
        assert_at(chain.tails[1], point(0, 1.6, 0), EXACT);
    }
}

static void the_elbow_points_at_the_pole(void **state) {
    (void)state;
    const rig_real pole[RIG_IK_POLE_INPUT_SIZE] = {[RIG_IK_POLE + 1] = 5, [RIG_IK_POLE_SIDE + 2] = -1};
    Chain chain = chain_of(2, BALL, 0.7);
    chain.table[RIG_IK_HAS_POLE] = 1;
    memcpy(goal_input(&chain, 1), pole, sizeof pole);
    reach(&chain, rig_solve_ik_short, point(1.2, 0, 0));
    assert_at(chain.tails[0], point(0.6, 0.8, 0), EXACT);
    assert_at(chain.tails[1], point(1.2, 0, 0), EXACT);
}

static void a_call_that_is_not_wanted_moves_nothing(void **state) {
    (void)state;
    Chain chain = chain_of(2, BALL | SLIDES, 1);
    chain.in[RIG_IK_IS_WANTED] = 0;
    reach(&chain, rig_solve_ik_short, point(1, 0, 0));
    assert_at(chain.tails[1], point(0, 1 + cos(1), sin(1)), EXACT);
}

static void a_long_chain_reaches_its_goal_or_points_at_it(void **state) {
    (void)state;
    Chain chain = chain_of(MOST_BONES, BALL, 0.1);
    reach(&chain, rig_solve_ik_long, point(5, 9, 7));
    assert_at(chain.tails[MOST_BONES - 1], point(5, 9, 7), MOST_BONES * SETTLED);
    chain = chain_of(3, BALL, 0.5);
    reach(&chain, rig_solve_ik_short, point(0, 6, 8));
    assert_at(chain.tails[2], point(0, 1.8, 2.4), 3 * SETTLED);
}

static void a_stiff_joint_turns_less(void **state) {
    (void)state;
    Chain loose = chain_of(3, HINGE, 0.8), stiff = loose;
    row(&stiff, 0)[RIG_IK_MOBILITY + RIG_IK_X] = RIG_R(0.05);
    reach(&loose, rig_solve_ik_short, point(0, 0.5, 2));
    reach(&stiff, rig_solve_ik_short, point(0, 0.5, 2));
    assert_at(stiff.tails[2], point(0, 0.5, 2), 5 * SETTLED);
    assert_true(fabs((double)stiff.frames[0].x) < fabs((double)loose.frames[0].x) / 2);
}

static void the_tip_takes_the_rotation_of_its_goal(void **state) {
    (void)state;
    Chain chain = chain_of(3, BALL, 0.8);
    add_goal(&chain, 2, point(-0.5, 1.5, 1))[RIG_IK_USES_ROTATION] = 1;
    goal_input(&chain, 0)[RIG_IK_ROTATION_WEIGHT] = 1;
    set_turn(goal_input(&chain, 0) + RIG_IK_ROTATION, RIG_IK_Z, 0.5);
    solve(&chain, rig_solve_ik_short);
    assert_at(chain.tails[2], point(-0.5, 1.5, 1), SETTLED);
    assert_at(chain.tails[1], point(-0.5 + sin(0.5), 1.5 - cos(0.5), 1), SETTLED);
}

static void both_prongs_of_a_fork_reach_their_goals(void **state) {
    (void)state;
    Chain chain = chain_of(5, BALL, 0.7);
    row(&chain, 3)[RIG_IK_PARENT] = 0;
    add_goal(&chain, 2, point(0.8, 1.8, 1));
    add_goal(&chain, 4, point(-0.8, 1.8, 1));
    solve(&chain, rig_solve_ik_long);
    assert_at(chain.tails[2], point(0.8, 1.8, 1), SETTLED);
    assert_at(chain.tails[4], point(-0.8, 1.8, 1), SETTLED);
}

static void any_input_gives_finite_output(void **state) {
    (void)state;
    const rig_real odd[] = {0, RIG_R(1e-30), RIG_R(-1e30), (rig_real)INFINITY, (rig_real)NAN};
    for (int trial = 0; trial < 2 * 5; trial++) {
        const int bones = 1 + trial % 2;
        for (int at = 0; at < RIG_IK_CHAIN_INPUT + bones * RIG_IK_JOINT_INPUT_SIZE + RIG_IK_GOAL_INPUT_SIZE;
             at++) {
            Chain chain = chain_of(bones, at % 2 ? BALL | SLIDES : HINGE, 1);
            limit(&chain, 0, RIG_IK_X, -1, 1);
            add_goal(&chain, bones - 1, point(0, 1, 0));
            chain.in[at] = odd[trial / 2];
            solve(&chain, rig_solve_ik_short);
            for (int i = 0; i < bones * RIG_IK_JOINT_OUTPUT_SIZE; i++)
                assert_true(isfinite(chain.out[i]));
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_bone_takes_the_shortest_arc),
        cmocka_unit_test(a_hinge_stays_in_its_plane_and_stops_at_its_limit),
        cmocka_unit_test(a_ball_stays_inside_its_ellipse_and_its_twist_limit),
        cmocka_unit_test(a_slider_ends_level_with_its_goal_but_never_turns_inside_out),
        cmocka_unit_test(two_bones_keep_their_bend_on_its_side),
        cmocka_unit_test(the_elbow_points_at_the_pole),
        cmocka_unit_test(a_call_that_is_not_wanted_moves_nothing),
        cmocka_unit_test(a_long_chain_reaches_its_goal_or_points_at_it),
        cmocka_unit_test(a_stiff_joint_turns_less),
        cmocka_unit_test(the_tip_takes_the_rotation_of_its_goal),
        cmocka_unit_test(both_prongs_of_a_fork_reach_their_goals),
        cmocka_unit_test(any_input_gives_finite_output),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
