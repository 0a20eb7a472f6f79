#include "lower/constraints/aiming.h"

Transform transform_swung(Ir *ir, Transform t, int axis, Vec3 from, Vec3 to) {
    // aimed straight back, it flips about Z for X, about X for Y, and about Y for Z
    Vec3 flip_axis = transform_unit_axis(ir, transform_orientation(ir, t), (axis + 2) % 3);
    return transform_turned(ir, quat_swing(ir, from, to, flip_axis), t);
}

Transform transform_swivelled(Ir *ir, Transform rotation, int axis, Vec3 ahead, Vec3 to) {
    Vec3 pivot = MAT3_IDENTITY.axis[axis];
    to = mat_apply(ir, mat_transpose(rotation.basis), quat_rotate(ir, quat_inverse(ir, rotation.turn), to));
    IrValue aside = vec_dot(ir, vec_cross(ir, pivot, ahead), to);
    IrValue angle = ir_atan2(ir, aside, vec_dot(ir, ahead, to));
    return transform_mul(ir, rotation, transform_of_quat(ir, quat_about(ir, pivot, angle)));
}
