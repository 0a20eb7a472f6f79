// What expressions give, against Python's rules and those measured in Blender. Each case runs with its
// variable as an input and as a constant, optimised and not.
#include <math.h>

#include "lower/drivers/expression.h"
#include "support/messages.h"

typedef struct {
    const char *text;
    double v, value;
    bool fails;
} Case;

static void assert_case_in(Messages *messages, const Expression *expression, Case expected, bool optimise,
                           bool fold) {
    Ir *ir = ir_new(optimise);
    IrValue v = fold ? ir_const(ir, expected.v) : ir_input(ir, 0);
    LoweredExpression lowered = lower_expression(ir, expression, &v);
    double *values = ARENA_NEW(&messages->arena, double, ir_size(ir));
    ir_evaluate(ir, &expected.v, values);
    ir_free(ir);
    double value = values[lowered.value];
    bool fails = values[lowered.fails] != 0;
    if (!(fabs(value - expected.value) <= 1e-9 * fmax(1, fabs(expected.value))) || fails != expected.fails)
        fail_msg("%s at v=%g (optimise %d, fold %d) gives %.17g and fails=%d, not %.17g and fails=%d",
                 expected.text, expected.v, optimise, fold, value, fails, expected.value, expected.fails);
}

static void assert_cases(Messages *messages, const Case *cases, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const Expression *expression =
            expr_parse(cases[i].text, (ExprVariables){(const char *[]){"v"}, 1, NULL}, EVALUATOR_INFERRED,
                       &messages->arena, &messages->diag, NULL);
        assert_string_equal(messages_take(messages), "");
        for (int mode = 0; mode < 4; mode++)
            assert_case_in(messages, expression, cases[i], mode & 1, mode & 2);
    }
}

#define GIVES(text, v, value)                                                                                \
    { text, v, value, false }
#define FAILS(text, v)                                                                                       \
    { text, v, 0, true }

static void operators_follow_python(void **state) {
    const Case cases[] = {
        GIVES("8*v*4**43", -1e300, 0), GIVES("", 1, 0),
        GIVES("1+v*3", 2, 7),          GIVES("10-v-3", 2, 5),
        GIVES("12/v/3", 2, 2),         GIVES("v/2", 7, 3.5),
        GIVES("-v**2", 3, -9),         GIVES("v**3**2", 2, 512),
        GIVES("v**-1", 4, .25),        GIVES("v**3", -2, -8),
        GIVES("2**v", .5, M_SQRT2),    GIVES("v**0", 0, 1),
        GIVES("--+v", 3, 3),           GIVES("v%2", -2.5, 1.5),
        GIVES("v%-2", 2.5, -1.5),      GIVES("v%360", 720, 0),
        GIVES("-v%3", 1, 2),           GIVES("v//2", -5, -3),
        GIVES("v//.25", 1.1, 4),       GIVES("7%v", -4, -1),
        GIVES("tau/pi*e", 0, 2 * M_E),
    };
    assert_cases(*state, cases, COUNT_OF(cases));
}

static void logic_returns_operands(void **state) {
    const Case cases[] = {
        GIVES("v and 7", 2.5, 7),
        GIVES("v and 7", 0, 0),
        GIVES("v or 7", 2.5, 2.5),
        GIVES("v or 7", 0, 7),
        GIVES("not v", 0, 1),
        GIVES("not v == 2", 1, 1),
        GIVES("1 or v and 0", 1, 1),
        GIVES("1 < v < 9", 5, 1),
        GIVES("1 < v < 9", 9, 0),
        GIVES("3 > v > 1", 2, 1),
        GIVES("(3 > v) > 1", 2, 0),
        GIVES("v <= 2 >= v", 2, 1),
        GIVES("(v != 2) + True", 3, 2),
        GIVES("1 if v else 2 if False else 3", 0, 3),
        GIVES("(4, 5, 6)[int(v)]", 1, 5),
        GIVES("[4, 5, 6][int(v)]", -1, 6),
        GIVES("(4, 5)[v > 0]", 1, 5),
    };
    assert_cases(*state, cases, COUNT_OF(cases));
}

static void functions_match_libm(void **state) {
    const Case cases[] = {
        GIVES("sin(v)", 100, sin(100)),
        GIVES("cos(v)", -2, cos(-2)),
        GIVES("tan(v)", 1.2, tan(1.2)),
        GIVES("asin(v)", -.9, asin(-.9)),
        GIVES("acos(v)", -1, M_PI),
        GIVES("atan(v)", 30, atan(30)),
        GIVES("atan2(v, -2)", -1, atan2(-1, -2)),
        GIVES("atan2(v, v)", 0, 0),
        GIVES("sinh(v)", .3, sinh(.3)),
        GIVES("cosh(v)", -3, cosh(3)),
        GIVES("tanh(v)", -.7, tanh(-.7)),
        GIVES("tanh(v)", 1000, 1),
        GIVES("exp(v)", 5, exp(5)),
        GIVES("log(v)", .2, log(.2)),
        GIVES("log(v, 3)", 81, 4),
        GIVES("log10(v)", 1000, 3),
        GIVES("log2(v)", 32, 5),
        GIVES("sqrt(v)", 2, M_SQRT2),
        GIVES("pow(v, 1.5)", 4, 8),
        GIVES("hypot(v, 4, 12)", -3, 13),
        GIVES("copysign(3, v)", -2, -3),
        GIVES("radians(v)", 90, M_PI_2),
        GIVES("degrees(v)", M_PI, 180),
        GIVES("fmod(v, 2)", -2.5, -.5),
        GIVES("abs(v) + fabs(v)", -2, 4),
        GIVES("floor(v)", -2.5, -3),
        GIVES("ceil(v)", -2.5, -2),
        GIVES("int(v)", -2.7, -2),
        GIVES("trunc(v)", 2.7, 2),
        GIVES("float(v) + bool(v)", -3, -2),
        GIVES("min(3, v, 4, 5)", 2, 2),
        GIVES("max([1, v, 0])", 2, 2),
        GIVES("min(v)", 2, 2),
        GIVES("sum([v, 1], 4)", 2, 7),
        GIVES("sum(())", 2, 0),
    };
    assert_cases(*state, cases, COUNT_OF(cases));
}

static void rarer_functions_match_libm(void **state) {
    for (int step = -40; step <= 40; step++) {
        double v = step * 0.237 + 0.01, small = v * 1e-13;
        const Case cases[] = {
            GIVES("asinh(v)", v, asinh(v)),
            GIVES("asinh(v)*1e13", small, asinh(small) * 1e13),
            GIVES("acosh(v)", 1 + fabs(v), acosh(1 + fabs(v))),
            GIVES("atanh(v/10)", v, atanh(v / 10)),
            GIVES("cbrt(v)", v, cbrt(v)),
            GIVES("floor(cbrt(v))", step * step * step, step),
            GIVES("exp2(v)", v, exp2(v)),
            GIVES("expm1(v)", v, expm1(v)),
            GIVES("expm1(v)*1e13", small, expm1(small) * 1e13),
            GIVES("log1p(v/10)", v, log1p(v / 10)),
            GIVES("log1p(v)*1e13", small, log1p(small) * 1e13),
            GIVES("erf(v)", v, erf(v)),
            GIVES("log(erfc(v))", v, log(erfc(v))),
            GIVES("gamma(v)", v, tgamma(v)),
            GIVES("lgamma(v)", 3 * v, lgamma(3 * v)),
            GIVES("remainder(v, -.7)", v, remainder(v, -.7)),
            GIVES("remainder(v, 2)", step, remainder(step, 2)),
            GIVES("frexp(v)[0]", v, ldexp(v, -ilogb(v) - 1)),
            GIVES("frexp(v)[1]", v, ilogb(v) + 1),
            GIVES("modf(v)[0] + 3*modf(v)[1]", v, v + 2 * trunc(v)),
            GIVES("ulp(v)*1e16", v, (nextafter(fabs(v), INFINITY) - fabs(v)) * 1e16),
            GIVES("nextafter(v, 1) > v", v, v < 1),
        };
        assert_cases(*state, cases, COUNT_OF(cases));
    }
}

static void lists_and_ints_follow_python(void **state) {
    const Case cases[] = {
        GIVES("all([v, 1]) + 2*any([v, 1]) + 4*all([]) + 8*any(())", 0, 6),
        GIVES("len([v, v, 1])", 5, 3),
        GIVES("prod([v, 3], start=2) + fsum([v, 1])", 2, 15),
        GIVES("dist((v, 1), (0, 5)) + sumprod([v, 2], [3, 4])", 3, 22),
        GIVES("(v in (1, 2)) + 2*(v not in [1, 2])", 2, 1),
        GIVES("isclose(v, 1) + 2*isclose(v, 1, abs_tol=.2) + 4*isclose(v, 1, rel_tol=.01)", 1.1, 2),
        GIVES("round(v, ndigits=1) + fma(v, 2, 1) + ldexp(v, 3)", 1.26, 14.9),
        GIVES("factorial(int(v)) + gamma(v)", 5, 144),
        GIVES("comb(int(v), 2) + perm(int(v), 2) + comb(2, int(v))", 6, 45),
        GIVES("gcd(int(v), 18) + lcm(int(v), 18, 5) + lcm(0, 0) + isqrt(17)", -12, 190),
        GIVES("int(v) & 6", -3, 4),
        GIVES("int(v) & -6", -3, -8),
        GIVES("int(v) | 3 ^ 1 << 2 & 7", 8, 15),
        GIVES("~int(v) >> 1", 4, -3),
        FAILS("factorial(int(v))", -1),
        FAILS("1 << int(v)", -1),
        FAILS("gcd(max(v, 1), 2)", 2.5),
        FAILS("gamma(v)", -2),
        FAILS("atanh(v)", 1),
        FAILS("acosh(v)", .9),
        FAILS("log1p(v)", -1),
        FAILS("remainder(1, v)", 0),
    };
    assert_cases(*state, cases, COUNT_OF(cases));
}

static void infinities_and_negative_zeros_count(void **state) {
    const Case cases[] = {
        GIVES("min(v, inf) + max(v, -inf) + clamp(v, 0, inf)", 2, 6),
        GIVES("min(v, nan)", 2, 2),
        GIVES("min(nan, v)", 2, 0),
        GIVES("v + inf", 2, 0),
        GIVES("v*nan", 2, 0),
        GIVES("inf if v > 1 else 3", 2, 0),
        GIVES("(v < inf) + (v < nan) + 1/inf + erf(inf)", 2, 2),
        GIVES("isfinite(v) + 2*isinf(v) + 4*isnan(v)", 2, 1),
        GIVES("isfinite(v*1e300) + 2*isinf(v*1e300) + 4*isnan(v*1e300)", -1e300, 2),
        GIVES("isfinite(v*inf) + 2*isinf(v*inf) + 4*isnan(v*inf)", 0, 4),
        GIVES("copysign(1, v)", 0, 1),
        GIVES("copysign(1, -v)", 0, -1),
        GIVES("copysign(1, 0 - v)", 0, 1),
        GIVES("copysign(1, v*-2)", 0, -1),
        GIVES("copysign(1, -v/-2)", 0, 1),
        GIVES("copysign(1, -int(v))", 0, 1),
        GIVES("copysign(1, -(v - 3))", 3, -1),
        GIVES("copysign(1, -v + 3)", 3, 1),
        GIVES("copysign(1, sin(radians(clamp(-v, -1, 1))))", 0, -1),
        GIVES("atan2(-v, -1)", 0, -M_PI),
        GIVES("atan2(v, -v)", 0, M_PI),
        GIVES("atan2(-v, v)", 0, 0),
        GIVES("atan2(-v, -v)", 1, atan2(-1, -1)),
    };
    assert_cases(*state, cases, COUNT_OF(cases));
}

static void blenders_own_functions_and_evaluators(void **state) {
    const Case cases[] = {
        GIVES("clamp(v)", 1.5, 1),
        GIVES("clamp(v, -1, 2)", -3, -1),
        GIVES("clamp(v, 3, 1)", 2, 3),
        GIVES("clamp(v, 3, 1)", 4, 1),
        GIVES("lerp(1, 3, v)", 2, 5),
        GIVES("smoothstep(1, 3, v)", 1.5, .15625),
        GIVES("smoothstep(1, 3, v)", 9, 1),
        GIVES("round(v)", 2.5, 3),
        GIVES("round(v)", -2.5, -3),
        GIVES("round(v) # Python", 2.5, 2),
        GIVES("round(v) # Python", 3.5, 4),
        GIVES("round(v, 1)", 1.26, 1.3),
        FAILS("smoothstep(1, 1, v)", 2.5),
        GIVES("smoothstep(1, 1, v) # Python", 2.5, 1),
        FAILS("smoothstep(1, 1, v) + 1 # Python", 1),
        GIVES("smoothstep(1, 0, v) # Python", .2, .896),
    };
    assert_cases(*state, cases, COUNT_OF(cases));
}

static void a_domain_error_anywhere_gives_zero(void **state) {
    const Case cases[] = {
        FAILS("1/v + 1", 0),        FAILS("sqrt(v) + 1", -1),   FAILS("acos(v) + 1", 2),
        FAILS("asin(v) + 1", -2),   FAILS("log(v) + 1", 0),     FAILS("v**.5 + 1", -1),
        FAILS("v**-1 + 1", 0),      FAILS("min(1/v, 5)", 0),    FAILS("1 % v + 1", 0),
        FAILS("1 // v + 1", 0),     FAILS("fmod(1, v) + 1", 0), FAILS("log(2, v) + 1", 1),
        FAILS("0*sqrt(v) + 1", -1), FAILS("(1, 2)[int(v)]", 2), FAILS("2 if 1/v else 3", 0),
        FAILS("(1, 1/v)[0]", 0),
    };
    assert_cases(*state, cases, COUNT_OF(cases));
}

static void an_untaken_branch_raises_no_error(void **state) {
    const Case cases[] = {
        GIVES("1/v if v else 7", 0, 7),   GIVES("7 if v < 0 else sqrt(v)", -1, 7),
        GIVES("(v and 1/v) + 1", 0, 1),   GIVES("v or 1/(v - 2)", 2, 2),
        GIVES("(0 < v < 1/v) + 1", 0, 1),
    };
    assert_cases(*state, cases, COUNT_OF(cases));
}

static void a_variable_hides_a_builtin(void **state) {
    Messages *messages = *state;
    static const char *const names[] = {"pi", "e", "sin"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const Expression *expression =
            expr_parse(names[i], (ExprVariables){&names[i], 1, NULL}, EVALUATOR_INFERRED, &messages->arena,
                       &messages->diag, NULL);
        assert_case_in(messages, expression, (Case)GIVES(names[i], 7, 7), true, false);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        MESSAGES_TEST(operators_follow_python),
        MESSAGES_TEST(logic_returns_operands),
        MESSAGES_TEST(functions_match_libm),
        MESSAGES_TEST(rarer_functions_match_libm),
        MESSAGES_TEST(lists_and_ints_follow_python),
        MESSAGES_TEST(infinities_and_negative_zeros_count),
        MESSAGES_TEST(blenders_own_functions_and_evaluators),
        MESSAGES_TEST(a_domain_error_anywhere_gives_zero),
        MESSAGES_TEST(an_untaken_branch_raises_no_error),
        MESSAGES_TEST(a_variable_hides_a_builtin),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
