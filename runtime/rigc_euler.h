/* Internal. Euler angles of order XYZ, chosen as Blender chooses them. The compiler reduces the other orders
 * to this one. A matrix is nine reals by columns, each column of unit length. Angles are radians. */
#ifndef RIGC_EULER_H
#define RIGC_EULER_H

#include "rigc_types.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Every solver here takes this table, whose values depend on Blender's version. */
enum {
    RIG_EULER_GIMBAL_COSINE, /* at or below this cosine of y, z is taken to be 0 */
    RIG_EULER_ALWAYS_UNWRAP, /* an angle further than this from its reference moves by whole turns */
    RIG_EULER_TABLE_SIZE
};

#define rig_solve_euler RIG_LINK_NAME(rig_solve_euler)
#define rig_solve_euler_near RIG_LINK_NAME(rig_solve_euler_near)
#define rig_solve_euler_of_angles RIG_LINK_NAME(rig_solve_euler_of_angles)
#define rig_solve_euler_unwrap RIG_LINK_NAME(rig_solve_euler_unwrap)

/* in: a matrix. out: the solution with the smaller angles. */
void rig_solve_euler(const rig_real *table, const rig_real *in, rig_real *out);

/* in: a matrix and three reference angles. out: the solution nearer to those. */
void rig_solve_euler_near(const rig_real *table, const rig_real *in, rig_real *out);

/* in: three angles in -pi..pi and three reference angles. out: the same as from the matrix of the first. */
void rig_solve_euler_of_angles(const rig_real *table, const rig_real *in, rig_real *out);

/* in: three angles and three reference angles. out: the first three, moved by whole turns. */
void rig_solve_euler_unwrap(const rig_real *table, const rig_real *in, rig_real *out);

#ifdef __cplusplus
}
#endif

#endif
