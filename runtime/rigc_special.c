#include "rigc_special.h"

#include "rigc_math.h"

#define ROOT_OF_PI RIG_R(1.7724538509055160273)

/* Below this the error function takes its series, and from it on its complement's continued fraction. */
#define ERF_BORDER 2

/* Dividing by what 1 + x really added cancels the rounding of that sum. */
static rig_real log_one_plus(rig_real x) {
    const rig_real sum = rig_opaque(1 + x);
    return sum == 1 ? x : rig_log(sum) * (x / rig_opaque(sum - 1));
}

static rig_real exp_less_one(rig_real x) {
    if (rig_abs(x) > RIG_R(0.5)) return rig_exp(x) - 1;
    rig_real series = 1;
    for (int term = 16; term > 1; term--)
        series = 1 + series * (x / (rig_real)term);
    return x * series;
}

/* Newton's step makes the roots of cubes exact. */
static rig_real real_cube_root(rig_real x) {
    if (x == 0) return 0;
    const rig_real size = rig_exp(rig_log(rig_abs(x)) / 3), root = x < 0 ? -size : size;
    return root + rig_opaque(x / (root * root) - root) / 3;
}

static rig_real erf_by_series(rig_real x) {
    rig_real series = 1;
    for (int odd = 65; odd > 1; odd -= 2)
        series = 1 + series * (2 * x * x / (rig_real)odd);
    return 2 / ROOT_OF_PI * x * rig_exp(-x * x) * series;
}

static rig_real erfc_by_fraction(rig_real x) {
    rig_real fraction = x;
    for (int level = 60; level > 0; level--)
        fraction = x + (rig_real)level / 2 / fraction;
    return rig_exp(-x * x) / ROOT_OF_PI / fraction;
}

static rig_real error_function(rig_real x) {
    if (rig_abs(x) < ERF_BORDER) return erf_by_series(x);
    return x < 0 ? erfc_by_fraction(-x) - 1 : 1 - erfc_by_fraction(x);
}

static rig_real error_complement(rig_real x) {
    return x < ERF_BORDER ? 1 - error_function(x) : erfc_by_fraction(x);
}

/* Stirling's series, for an x of 10 or more. */
static rig_real stirling(rig_real x) {
    static const rig_real terms[] = {RIG_R(-691.0) / 360360, RIG_R(1.0) / 1188, RIG_R(-1.0) / 1680,
                                     RIG_R(1.0) / 1260,      RIG_R(-1.0) / 360, RIG_R(1.0) / 12};
    rig_real series = 0;
    for (size_t i = 0; i < sizeof terms / sizeof *terms; i++)
        series = series / x / x + terms[i];
    return (x - RIG_R(0.5)) * rig_log(x) - x + RIG_R(0.91893853320467274178) + series / x;
}

/* The gamma function of x times that of 1 - x. */
static rig_real gamma_reflection(rig_real x) {
    const rig_real nearest = rig_floor(x + RIG_R(0.5)), sine = rig_sin(RIG_PI * (x - nearest));
    return RIG_PI / (rig_fmod(nearest, 2) == 0 ? sine : -sine);
}

static rig_real log_gamma_of_positive(rig_real x) {
    rig_real product = 1;
    for (int step = 0; step < 10 && x < 10; step++)
        product *= x++;
    return stirling(x) - rig_log(product);
}

static rig_real log_gamma(rig_real x) {
    if (x == 1 || x == 2) return 0;
    if (x > 0) return log_gamma_of_positive(x);
    return rig_log(rig_abs(gamma_reflection(x))) - log_gamma_of_positive(1 - x);
}

/* The derivative of each step of log_gamma_of_positive. */
static rig_real log_gamma_slope_of_positive(rig_real x) {
    static const rig_real terms[] = {RIG_R(-691.0) / 32760, RIG_R(1.0) / 132,  RIG_R(-1.0) / 240,
                                     RIG_R(1.0) / 252,      RIG_R(-1.0) / 120, RIG_R(1.0) / 12};
    rig_real sum = 0, series = 0;
    for (int step = 0; step < 10 && x < 10; step++)
        sum += 1 / x++;
    for (size_t i = 0; i < sizeof terms / sizeof *terms; i++)
        series = (series + terms[i]) / x / x;
    return rig_log(x) - RIG_R(0.5) / x - series - sum;
}

static rig_real log_gamma_slope(rig_real x) {
    if (x > 0) return log_gamma_slope_of_positive(x);
    const rig_real angle = RIG_PI * (x - rig_floor(x + RIG_R(0.5)));
    return log_gamma_slope_of_positive(1 - x) - RIG_PI * rig_cos(angle) / rig_sin(angle);
}

/* Products of whole numbers pass the largest real long before this many factors. */
enum { MOST_FACTORS = 1100 };

/* n (n - 1) ... with `count` factors, and with `choosing` over count!. */
static rig_real falling_product(rig_real n, rig_real count, bool choosing) {
    if (count > n) return 0;
    if (choosing) count = rig_min(count, n - count);
    rig_real product = 1;
    for (int i = 1; i <= MOST_FACTORS && (rig_real)i <= count; i++)
        product = rig_opaque(product * (n - count + (rig_real)i)) / (choosing ? (rig_real)i : 1);
    return product;
}

static rig_real gamma_function(rig_real x) {
    if (x <= 0) return gamma_reflection(x) / rig_exp(log_gamma_of_positive(1 - x));
    return x == rig_floor(x) ? falling_product(x - 1, x - 1, false) : rig_exp(log_gamma_of_positive(x));
}

static rig_real binary_exponent(rig_real x) {
    int exponent = 0;
    x = rig_abs(x);
    for (; x >= 1; exponent++)
        x /= 2;
    for (; x > 0 && x < RIG_R(0.5); exponent--)
        x *= 2;
    return (rig_real)exponent;
}

static rig_real common_divisor(rig_real a, rig_real b) {
    while (b != 0) {
        const rig_real rest = rig_fmod(a, b);
        a = b;
        b = rest;
    }
    return rig_abs(a);
}

/* Halving ends at 0, whose further bits are all clear, or at -1, whose further bits are all set. */
static rig_real common_bits(rig_real a, rig_real b) {
    rig_real sum = 0, bit = 1;
    a = rig_floor(a);
    b = rig_floor(b);
    while (a != 0 && b != 0 && (a != -1 || b != -1)) {
        const rig_real half_a = rig_floor(a / 2), half_b = rig_floor(b / 2);
        if (a != 2 * half_a && b != 2 * half_b) sum += bit;
        a = half_a;
        b = half_b;
        bit *= 2;
    }
    return a != 0 && b != 0 ? sum - bit : sum;
}

#define SPECIAL_SOLVER(name, result)                                                                         \
    void name(const rig_real *table, const rig_real *in, rig_real *out) {                                    \
        const rig_real x = rig_finite(in[0]);                                                                \
        (void)table;                                                                                         \
        out[0] = rig_finite(result);                                                                         \
    }

SPECIAL_SOLVER(rig_log1p_solve, log_one_plus(x))
SPECIAL_SOLVER(rig_expm1_solve, exp_less_one(x))
SPECIAL_SOLVER(rig_cbrt_solve, real_cube_root(x))
SPECIAL_SOLVER(rig_erf_solve, error_function(x))
SPECIAL_SOLVER(rig_erfc_solve, error_complement(x))
SPECIAL_SOLVER(rig_gamma_solve, gamma_function(x))
SPECIAL_SOLVER(rig_lgamma_solve, log_gamma(x))
SPECIAL_SOLVER(rig_digamma_solve, log_gamma_slope(x))
SPECIAL_SOLVER(rig_exponent_solve, binary_exponent(x))
SPECIAL_SOLVER(rig_gcd_solve, common_divisor(x, rig_finite(in[1])))
SPECIAL_SOLVER(rig_comb_solve, falling_product(x, rig_finite(in[1]), true))
SPECIAL_SOLVER(rig_perm_solve, falling_product(x, rig_finite(in[1]), false))
SPECIAL_SOLVER(rig_bit_and_solve, common_bits(x, rig_finite(in[1])))
