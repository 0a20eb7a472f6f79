// The rarer functions in this precision. tests/expr checks their values in double, through expressions.
#include "rigc_math.h"
#include "rigc_special.h"
#include "toy_crane.h"

typedef void Solver(const rig_real *table, const rig_real *in, rig_real *out);

static rig_real solved(Solver *solver, rig_real a, rig_real b) {
    rig_real result = 0;
    solver(NULL, (const rig_real[]){a, b}, &result);
    return result;
}

static void they_match_libm(void **state) {
    (void)state;
    for (int step = -30; step <= 30; step++) {
        const rig_real x = (rig_real)(step * 0.13 + 0.045);
        assert_near(solved(rig_erf_solve, x, 0), erf(x));
        assert_near(solved(rig_cbrt_solve, x, 0), cbrt(x));
        assert_near(solved(rig_lgamma_solve, x, 0), lgamma(x));
        assert_near(solved(rig_gamma_solve, x, 0) / tgamma(x), 1);
        assert_near(solved(rig_expm1_solve, x, 0) / expm1(x), 1);
        assert_near(solved(rig_log1p_solve, x / 4, 0), log1p(x / 4));
    }
}

static void any_input_gives_a_finite_result(void **state) {
    (void)state;
    Solver *const solvers[] = {rig_log1p_solve, rig_expm1_solve, rig_cbrt_solve,   rig_erf_solve,
                               rig_erfc_solve,  rig_gamma_solve, rig_lgamma_solve, rig_exponent_solve,
                               rig_gcd_solve,   rig_comb_solve,  rig_perm_solve,   rig_bit_and_solve};
    const rig_real inputs[] = {
        0, -1, RIG_R(0.3), RIG_R(-1e-37), RIG_R(1e30), RIG_REAL_MAX, -RIG_REAL_MAX, INFINITY, NAN};
    const size_t count = sizeof inputs / sizeof *inputs;
    for (size_t i = 0; i < sizeof solvers / sizeof *solvers; i++)
        for (size_t pair = 0; pair < count * count; pair++)
            assert_true(isfinite(solved(solvers[i], inputs[pair / count], inputs[pair % count])));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(they_match_libm),
        cmocka_unit_test(any_input_gives_a_finite_result),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
