/* Internal. Selectively damped least squares: Buss and Kim, "Selectively Damped Least Squares for Inverse
 * Kinematics", Journal of Graphics Tools 10(3), 2005. It knows nothing of bones. */
#ifndef RIGC_IK_SDLS_H
#define RIGC_IK_SDLS_H

#include "rigc_types.h"

/* Rows come in threes, one three for each vector to be brought to its goal. */
typedef struct {
    int rows, columns;
    rig_real *cells;    /* each row: the Jacobian's row, the error, then `rows` reals of working space */
    rig_real *mobility; /* by column, 0..1; the Jacobian's columns come scaled by its square root */
    rig_real *leverage; /* by column; working space */
    rig_real *step;     /* by column; the result */
} rig_sdls;

#ifdef __cplusplus
extern "C" {
#endif

#define rig_sdls_solve RIG_LINK_NAME(rig_sdls_solve)

static inline rig_real *rig_sdls_row(const rig_sdls *system, int row) {
    return system->cells + row * (system->columns + 1 + system->rows);
}

/* Finds a step that lessens the error, and overwrites the cells. */
void rig_sdls_solve(const rig_sdls *system);

#ifdef __cplusplus
}
#endif

#endif
