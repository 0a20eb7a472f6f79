// The Euler and polar solvers, against matrices built from known parts.
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "rigc_euler.h"
#include "rigc_polar.h"

#define TOLERANCE (sizeof(rig_real) == sizeof(float) ? 1e-5 : 1e-6)

static const rig_real blender_3[RIG_EULER_TABLE_SIZE] = {RIG_R(1.9e-6), RIG_R(5.1)};

typedef struct {
    double at[9]; // by columns
} Matrix;

static Matrix product(Matrix a, Matrix b) {
    Matrix result = {{0}};
    for (int i = 0; i < 9; i++)
        for (int k = 0; k < 3; k++)
            result.at[i] += a.at[3 * k + i % 3] * b.at[3 * (i / 3) + k];
    return result;
}

static Matrix transposed(Matrix m) {
    Matrix result;
    for (int i = 0; i < 9; i++)
        result.at[i] = m.at[3 * (i % 3) + i / 3];
    return result;
}

static Matrix rotation(double x, double y, double z) {
    const Matrix about_x = {{1, 0, 0, 0, cos(x), sin(x), 0, -sin(x), cos(x)}};
    const Matrix about_y = {{cos(y), 0, -sin(y), 0, 1, 0, sin(y), 0, cos(y)}};
    const Matrix about_z = {{cos(z), sin(z), 0, -sin(z), cos(z), 0, 0, 0, 1}};
    return product(about_z, product(about_y, about_x));
}

static void assert_near(const rig_real *actual, const double *expected, int count) {
    for (int i = 0; i < count; i++)
        if (!(fabs(actual[i] - expected[i]) < TOLERANCE))
            fail_msg("entry %d is %g, not %g", i, (double)actual[i], expected[i]);
}

// `reference` may be NULL.
static void assert_euler(Matrix m, const double *reference, const double *expected) {
    rig_real in[12] = {0}, out[3];
    for (int i = 0; i < (reference ? 12 : 9); i++)
        in[i] = (rig_real)(i < 9 ? m.at[i] : reference[i - 9]);
    (reference ? rig_solve_euler_near : rig_solve_euler)(blender_3, in, out);
    assert_near(out, expected, 3);
}

static void the_smaller_euler_solution_wins(void **state) {
    (void)state;
    assert_euler(rotation(0.3, -0.4, 2), NULL, (double[]){0.3, -0.4, 2});
    assert_euler(rotation(0.1, 2.5, -0.2), NULL, (double[]){0.1, 2.5, -0.2});
    assert_euler(rotation(3, 0.5, -3), NULL, (double[]){3 - M_PI, M_PI - 0.5, M_PI - 3});
}

static void gimbal_lock_puts_the_turn_into_x(void **state) {
    (void)state;
    assert_euler(rotation(0.7, M_PI / 2, 0.2), NULL, (double[]){0.5, M_PI / 2, 0});
}

static void known_angles_give_what_their_matrix_gives(void **state) {
    (void)state;
    const double sizes[] = {-3, -1.7, -M_PI / 2, -0.45, 0, 1.1, M_PI / 2, 2.3};
    for (int i = 0; i < 8 * 8 * 8; i++) {
        const double x = sizes[i % 8] + 0.01, y = sizes[i / 8 % 8], z = sizes[i / 64] + 0.03;
        const double reference[] = {sizes[i % 7] + 0.2, sizes[i % 5] + 0.1, sizes[i % 3] + 0.4};
        const rig_real in[] = {
            (rig_real)x,           (rig_real)y, (rig_real)z, (rig_real)reference[0], (rig_real)reference[1],
            (rig_real)reference[2]};
        rig_real out[3];
        rig_solve_euler_of_angles(blender_3, in, out);
        assert_euler(rotation(x, y, z), reference, (double[]){out[0], out[1], out[2]});
    }
}

static void half_turns_win_only_with_either_sign(void **state) {
    (void)state;
    assert_euler(rotation(0, -1.837, 0), (double[]){-1.274, 1.658, -1.758}, (double[]){0, -1.837, 0});
    assert_euler(rotation(0, -1.837, 0), (double[]){1.274, 1.658, 1.758}, (double[]){0, -1.837, 0});
    assert_euler(rotation(0, -1.837, 0), (double[]){2.5, 0, -2.5}, (double[]){M_PI, 1.837 - M_PI, -M_PI});
}

static void a_reference_picks_the_solution_and_the_turn(void **state) {
    (void)state;
    assert_euler(rotation(3, 0.5, -3), (double[]){2.5, 0, -2.5}, (double[]){3, 0.5, -3});
    assert_euler(rotation(7, 0.1, 0.2), (double[]){7.2, 0, 0}, (double[]){7, 0.1, 0.2});
}

static void an_angle_under_the_threshold_unwraps_only_alone(void **state) {
    (void)state;
    rig_real out[3];
    rig_solve_euler_unwrap(blender_3, (rig_real[]){4, 1, 0, 0, 0, 0}, out);
    assert_near(out, (double[]){4 - 2 * M_PI, 1, 0}, 3);
    rig_solve_euler_unwrap(blender_3, (rig_real[]){4, 2, 0, 0, 0, 0}, out);
    assert_near(out, (double[]){4, 2, 0}, 3);
}

// A rotation times a stretch along tilted axes.
static void solve_polar(Matrix turn, const double scale[3], rig_real out[9]) {
    const Matrix axes = rotation(0.4, 1.1, -2), stretch = {{scale[0], 0, 0, 0, scale[1], 0, 0, 0, scale[2]}};
    const Matrix m = product(turn, product(axes, product(stretch, transposed(axes))));
    rig_real in[9];
    for (int i = 0; i < 9; i++)
        in[i] = (rig_real)m.at[i];
    rig_solve_polar(NULL, in, out);
}

static void polar_recovers_the_rotation(void **state) {
    (void)state;
    const double scales[][3] = {
        {1, 1, 1}, {0.5, 2, 7}, {-1, -2, -3}, {1e-20, 2e-20, 3e-20}, {1e20, 2e20, 1e20}};
    const Matrix turn = rotation(2, -0.7, 1);
    for (size_t i = 0; i < sizeof scales / sizeof *scales; i++) {
        rig_real out[9];
        solve_polar(turn, scales[i], out);
        assert_near(out, turn.at, 9);
    }
}

static void polar_of_a_flat_matrix_is_still_a_rotation(void **state) {
    (void)state;
    const rig_real flat[][9] = {{0}, {0, 0, 2}, {1, 0, 0, 0, 0, 0, 0, 3, 0}, {0, 2, 0, 1, 0, 0}};
    for (size_t i = 0; i < sizeof flat / sizeof *flat; i++) {
        rig_real out[9];
        Matrix m;
        rig_solve_polar(NULL, flat[i], out);
        for (int k = 0; k < 9; k++)
            m.at[k] = out[k];
        assert_near((rig_real[]){1, 0, 0, 0, 1, 0, 0, 0, 1}, product(m, transposed(m)).at, 9);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_smaller_euler_solution_wins),
        cmocka_unit_test(gimbal_lock_puts_the_turn_into_x),
        cmocka_unit_test(known_angles_give_what_their_matrix_gives),
        cmocka_unit_test(half_turns_win_only_with_either_sign),
        cmocka_unit_test(a_reference_picks_the_solution_and_the_turn),
        cmocka_unit_test(an_angle_under_the_threshold_unwraps_only_alone),
        cmocka_unit_test(polar_recovers_the_rotation),
        cmocka_unit_test(polar_of_a_flat_matrix_is_still_a_rotation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
