// The runtime's maths against libm. Each bound is what the function achieves; docs/accuracy.md gives the
// largest of each kind.
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "rigc_math.h"
#include "support/dice.h"

#define IS_FLOAT (sizeof(rig_real) == sizeof(float))

enum { SAMPLES = 100000 };

typedef struct {
    const char *name;
    rig_real (*ours)(rig_real);
    double (*reference)(double);
    double low, high;
    double in_float, in_double; // the error allowed: absolute, and relative where the result is above 1
} Sweep;

static void check_error(const char *name, double worst, double in_float, double in_double) {
    print_message("%-12s worst error %.1e\n", name, worst);
    if (!(worst <= (IS_FLOAT ? in_float : in_double))) fail_msg("%s is off by %g", name, worst);
}

static double worse(double worst, rig_real ours, double reference) {
    double error = fabs((double)ours - reference) / fmax(fabs(reference), 1);
    return error <= worst ? worst : isnan(error) ? (double)INFINITY : error;
}

static void functions_of_one_argument(void **state) {
    (void)state;
    static const Sweep sweeps[] = {
        {"sin_wide", rig_sin_wide, sin, -RIG_WIDE_LIMIT, RIG_WIDE_LIMIT, 1.4e-7, 4.5e-16},
        {"cos_wide", rig_cos_wide, cos, -RIG_WIDE_LIMIT, RIG_WIDE_LIMIT, 2e-7, 4.5e-16},
        {"sin_narrow", rig_sin_narrow, sin, -RIG_NARROW_LIMIT, RIG_NARROW_LIMIT, 5e-8, 3e-15},
        {"cos_narrow", rig_cos_narrow, cos, -RIG_NARROW_LIMIT, RIG_NARROW_LIMIT, 1e-7, 2.3e-16},
        {"sin_slight", rig_sin_slight, sin, -RIG_SLIGHT_LIMIT, RIG_SLIGHT_LIMIT, 2e-8, 3.4e-16},
        {"cos_slight", rig_cos_slight, cos, -RIG_SLIGHT_LIMIT, RIG_SLIGHT_LIMIT, 1.4e-7, 1.8e-14},
        {"sin", rig_sin, sin, -2e4, 2e4, 4.3e-7, 9e-16},
        {"cos", rig_cos, cos, -2e4, 2e4, 4.3e-7, 9e-16},
        {"asin", rig_asin, asin, -1, 1, 1.4e-7, 2.3e-16},
        {"acos", rig_acos, acos, -1, 1, 1.4e-7, 2.3e-16},
        {"exp", rig_exp, exp, -88, 88, 1e-7, 2.3e-16},
        {"log", rig_log, log, 0, 4, 1.2e-7, 2.3e-16},
        {"floor", rig_floor, floor, -100, 100, 0, 0},
    };
    Dice dice = {1};
    for (const Sweep *sweep = sweeps; sweep < sweeps + sizeof sweeps / sizeof *sweeps; sweep++) {
        double worst = 0;
        for (int i = 0; i < SAMPLES; i++) {
            rig_real x = (rig_real)dice_between(&dice, sweep->low, sweep->high);
            worst = worse(worst, sweep->ours(x), sweep->reference((double)x));
        }
        check_error(sweep->name, worst, sweep->in_float, sweep->in_double);
    }
}

// Of any size that rig_real holds, subnormals included.
static rig_real any_positive(Dice *dice) {
    int lowest = 2 - RIG_EXPONENT_BIAS - RIG_MANTISSA_BITS;
    int exponent = lowest + dice_below(dice, RIG_EXPONENT_BIAS - lowest);
    return (rig_real)ldexp(dice_between(dice, 1, 2), exponent);
}

static void exact_functions_are_exact_at_any_size(void **state) {
    (void)state;
    Dice dice = {2};
    double worst_log = 0;
    for (int i = 0; i < SAMPLES / 10; i++) {
        rig_real x = any_positive(&dice), y = any_positive(&dice), root = (rig_real)sqrt((double)x);
        assert_true(rig_sqrt(x) == root && rig_sqrt_by_digits(x) == root);
        assert_true(rig_floor(x) == (rig_real)floor((double)x) &&
                    rig_floor(-x) == (rig_real)floor(-(double)x));
        assert_true(rig_fmod(-x, y) == (rig_real)fmod(-(double)x, (double)y));
        worst_log = worse(worst_log, rig_log(x), log((double)x));
    }
    check_error("log", worst_log, 1.2e-7, 2.3e-16);
}

static void functions_of_two_arguments(void **state) {
    (void)state;
    Dice dice = {3};
    double worst_angle = 0, worst_power = 0;
    for (int i = 0; i < SAMPLES; i++) {
        double size = pow(10, dice_between(&dice, -20, 20));
        rig_real y = (rig_real)dice_between(&dice, -size, size),
                 x = (rig_real)dice_between(&dice, -size, size);
        worst_angle = worse(worst_angle, rig_atan2(y, x), atan2((double)y, (double)x));
        rig_real base = (rig_real)dice_between(&dice, 0.01, 100),
                 exponent = (rig_real)dice_between(&dice, -8, 8);
        worst_power = worse(worst_power, rig_pow(base, exponent), pow((double)base, (double)exponent));
    }
    check_error("atan2", worst_angle, 1.4e-7, 2.3e-16);
    check_error("pow", worst_power, 3.8e-6, 7.4e-15);
}

static void edges_of_the_domains(void **state) {
    (void)state;
    assert_true(rig_atan2(0, 0) == 0 && rig_atan2(0, -1) == RIG_PI && rig_atan2(-1, 0) == -RIG_PI / 2);
    assert_true(rig_asin(2) == RIG_PI / 2 && rig_acos(-2) == RIG_PI && rig_acos(1) == 0);
    assert_true(rig_pow(2, 9) == 512 && rig_pow(-2, -3) == RIG_R(-0.125) && rig_pow(0, 0) == 1);
    assert_true(rig_pow(-1, 101) == -1 && rig_pow(-1, 100) == 1 && rig_pow(9, RIG_R(0.5)) == 3);
    assert_true(rig_pow(-8, RIG_R(0.25)) == 0 && rig_log(0) == 0 && rig_log(-1) == 0 && rig_fmod(1, 0) == 0);
    assert_true(rig_exp(0) == 1 && rig_exp(-5000) == 0 && !rig_is_finite(rig_exp(5000)));
    assert_true(rig_sqrt_by_digits(0) == 0 && !rig_is_finite(rig_sqrt_by_digits(-1)));
}

static void absurd_arguments_give_bounded_results(void **state) {
    (void)state;
    const rig_real absurd[] = {(rig_real)NAN, (rig_real)INFINITY, -(rig_real)INFINITY, RIG_REAL_MAX,
                               -RIG_REAL_MAX};
    for (size_t i = 0; i < sizeof absurd / sizeof *absurd; i++) {
        rig_real x = absurd[i];
        assert_true(rig_abs(rig_sin(x)) < RIG_R(1.001) && rig_abs(rig_cos(x)) < RIG_R(1.001));
        assert_true(rig_is_finite(rig_log(x)) && rig_is_finite(rig_fmod(x, 3)) &&
                    rig_is_finite(rig_finite(x)));
        assert_true(rig_exp(x) >= 0 && rig_pow(2, x) >= 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(functions_of_one_argument),
        cmocka_unit_test(exact_functions_are_exact_at_any_size),
        cmocka_unit_test(functions_of_two_arguments),
        cmocka_unit_test(edges_of_the_domains),
        cmocka_unit_test(absurd_arguments_give_bounded_results),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
