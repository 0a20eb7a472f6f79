/* Internal. The polar decomposition, with which a constraint's influence blends scaled frames. */
#ifndef RIGC_POLAR_H
#define RIGC_POLAR_H

#include "rigc_types.h"

#ifdef __cplusplus
extern "C" {
#endif

#define rig_solve_polar RIG_LINK_NAME(rig_solve_polar)

/* in: a 3x3 matrix by columns. out: the rotation R, likewise, for which R^T * in is symmetric and definite:
 * negative if the matrix mirrors, else positive. A singular matrix gives some rotation. Takes no table. */
void rig_solve_polar(const rig_real *table, const rig_real *in, rig_real *out);

#ifdef __cplusplus
}
#endif

#endif
