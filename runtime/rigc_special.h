/* Internal. The rarer functions of Python's math module, in the form that generated code calls. None has a
 * table. Each gives one finite result, which means nothing outside the function's domain. */
#ifndef RIGC_SPECIAL_H
#define RIGC_SPECIAL_H

#include "rigc_types.h"

#ifdef __cplusplus
extern "C" {
#endif

#define rig_log1p_solve RIG_LINK_NAME(rig_log1p_solve)
#define rig_expm1_solve RIG_LINK_NAME(rig_expm1_solve)
#define rig_cbrt_solve RIG_LINK_NAME(rig_cbrt_solve)
#define rig_erf_solve RIG_LINK_NAME(rig_erf_solve)
#define rig_erfc_solve RIG_LINK_NAME(rig_erfc_solve)
#define rig_gamma_solve RIG_LINK_NAME(rig_gamma_solve)
#define rig_lgamma_solve RIG_LINK_NAME(rig_lgamma_solve)
#define rig_digamma_solve RIG_LINK_NAME(rig_digamma_solve)
#define rig_exponent_solve RIG_LINK_NAME(rig_exponent_solve)
#define rig_gcd_solve RIG_LINK_NAME(rig_gcd_solve)
#define rig_comb_solve RIG_LINK_NAME(rig_comb_solve)
#define rig_perm_solve RIG_LINK_NAME(rig_perm_solve)
#define rig_bit_and_solve RIG_LINK_NAME(rig_bit_and_solve)

/* Of one real. */
void rig_log1p_solve(const rig_real *table, const rig_real *in, rig_real *out);
void rig_expm1_solve(const rig_real *table, const rig_real *in, rig_real *out);
void rig_cbrt_solve(const rig_real *table, const rig_real *in, rig_real *out);
void rig_erf_solve(const rig_real *table, const rig_real *in, rig_real *out);
void rig_erfc_solve(const rig_real *table, const rig_real *in, rig_real *out);
void rig_gamma_solve(const rig_real *table, const rig_real *in, rig_real *out);
void rig_lgamma_solve(const rig_real *table, const rig_real *in, rig_real *out);
void rig_digamma_solve(const rig_real *table, const rig_real *in, rig_real *out); /* lgamma's slope */
void rig_exponent_solve(const rig_real *table, const rig_real *in,
                        rig_real *out); /* the e for which |x| / 2^e is in 0.5..1 */

/* Of two whole numbers. */
void rig_gcd_solve(const rig_real *table, const rig_real *in, rig_real *out);
void rig_comb_solve(const rig_real *table, const rig_real *in, rig_real *out);
void rig_perm_solve(const rig_real *table, const rig_real *in, rig_real *out); /* in[0]! / (in[0] - in[1])! */
void rig_bit_and_solve(const rig_real *table, const rig_real *in, rig_real *out); /* in two's complement */

#ifdef __cplusplus
}
#endif

#endif
