#include "geometry/decompose.h"

#include <math.h>

IrValue ratio_or_zero(Ir *ir, IrValue a, IrValue b) {
    const double limit = 1e15;
    IrValue size = ir_abs(ir, b);
    IrValue vanishes = ir_less(ir, size, ir_const(ir, 1 / limit));
    return ir_select(ir, vanishes, IR_ZERO, ir_clamp(ir, ir_div(ir, a, b), -limit, limit));
}

IrValue cube_root(Ir *ir, IrValue a) {
    IrValue size = ir_abs(ir, a);
    IrValue root = ir_pow(ir, size, ir_const(ir, 1.0 / 3));
    IrValue is_negative = ir_less(ir, a, IR_ZERO);
    return ir_select(ir, is_negative, ir_neg(ir, root), root);
}

IrValue lerp(Ir *ir, IrValue a, IrValue b, IrValue fraction) {
    return a == b ? a : ir_add(ir, a, ir_mul(ir, fraction, ir_sum(ir, (IrValue[]){b, ir_neg(ir, a)}, 2)));
}

Vec3 vec_product(Ir *ir, Vec3 a, Vec3 b) {
    for (int i = 0; i < 3; i++)
        a.e[i] = ir_mul(ir, a.e[i], b.e[i]);
    return a;
}

Vec3 vec_ratio(Ir *ir, Vec3 a, Vec3 b) {
    for (int i = 0; i < 3; i++)
        a.e[i] = ratio_or_zero(ir, a.e[i], b.e[i]);
    return a;
}

Transform transform_at(Transform place, Transform linear) {
    linear.origin = place.origin;
    return linear;
}

IrValue transform_volume(Ir *ir, Transform t) {
    Mat3 shape;
    Vec3 scale;
    if (!mat_factor(ir, t.basis, &shape, &scale)) return mat_determinant(ir, t.basis);
    double volume = ir_range(ir, mat_determinant(ir, shape)).low;
    IrValue product = ir_mul(ir, ir_mul(ir, scale.e[0], scale.e[1]), scale.e[2]);
    return ir_scale(ir, mat_is_orthonormal(ir, shape) ? copysign(1, volume) : volume, product);
}

bool transform_is_square(Ir *ir, Transform t) {
    Mat3 shape;
    Vec3 scale;
    return mat_factor(ir, t.basis, &shape, &scale) && mat_is_orthonormal(ir, shape);
}

bool transform_is_rigid(Ir *ir, Transform t) {
    return mat_is_orthonormal(ir, t.basis) && ir_range(ir, mat_determinant(ir, t.basis)).low > 0;
}

Transform transform_normalised(Ir *ir, Transform t) {
    if (mat_is_orthonormal(ir, t.basis)) return t;
    for (int i = 0; i < 3; i++)
        t.basis.axis[i] = transform_unit_axis(ir, transform_of_mat(t.basis), i);
    return t;
}

Transform transform_resized(Ir *ir, Transform t, Vec3 sizes) {
    Transform unit = transform_normalised(ir, t);
    Vec3 before = transform_sizes(ir, t);
    for (int i = 0; i < 3; i++)
        if (sizes.e[i] != before.e[i]) t.basis.axis[i] = vec_scale(ir, sizes.e[i], unit.basis.axis[i]);
    return t;
}

static Transform with_axes_shifted(Transform t, int shift) {
    Mat3 before = t.basis;
    for (int i = 0; i < 3; i++)
        t.basis.axis[i] = before.axis[(i + shift) % 3];
    return t;
}

Transform transform_orientation_keeping(Ir *ir, Transform t, int axis) {
    if (transform_is_rigid(ir, t)) return t;
    return with_axes_shifted(transform_orientation(ir, with_axes_shifted(t, axis + 2)), 4 - axis);
}

Decomposition transform_decompose(Ir *ir, Transform t) {
    Transform unit = transform_normalised(ir, t);
    IrValue mirrors = ir_less(ir, transform_volume(ir, unit), IR_ZERO);
    Vec3 sign = vec_all(ir_select(ir, mirrors, ir_const(ir, -1), IR_ONE));
    Vec3 scale = vec_product(ir, sign, transform_sizes(ir, t));
    return (Decomposition){transform_scaled(ir, unit, sign), scale};
}

static Vec3 without_part_along(Ir *ir, Vec3 a, Vec3 unit) {
    return vec_sub(ir, a, vec_scale(ir, vec_dot(ir, a, unit), unit));
}

Transform transform_unsheared(Ir *ir, Transform t) {
    if (transform_is_square(ir, t)) return t;
    Vec3 *axis = t.basis.axis, none = {0}, y = vec_unit(ir, axis[1], none);
    Vec3 x = without_part_along(ir, axis[0], y), z = without_part_along(ir, axis[2], y);
    IrValue x_length = vec_length(ir, x), z_length = vec_length(ir, z);
    x = vec_unit(ir, x, none);
    z = vec_unit(ir, z, none);

    // the bisectors of two unit vectors are square, and the product of their lengths is twice the area
    Vec3 sum = vec_add(ir, x, z), difference = vec_sub(ir, x, z);
    IrValue area = vec_length(ir, vec_cross(ir, x, z)), shrink = ir_sqrt(ir, ir_scale(ir, 0.5, area));
    sum = vec_unit(ir, sum, none);
    difference = vec_unit(ir, difference, none);
    Vec3 new_x = vec_scale(ir, shrink, vec_add(ir, sum, difference));
    Vec3 new_z = vec_scale(ir, shrink, vec_sub(ir, sum, difference));

    IrValue is_flat = ir_less(ir, area, ir_const(ir, 1e-6));
    axis[0] = vec_scale(ir, x_length, vec_select(ir, is_flat, x, new_x));
    axis[2] = vec_scale(ir, z_length, vec_select(ir, is_flat, z, new_z));
    return t;
}
