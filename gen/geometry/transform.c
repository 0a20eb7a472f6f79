#include "geometry/transform.h"

#include <math.h>

bool transform_is_const(const Ir *ir, Transform t) {
    return vec_is_const(ir, t.origin, NULL) && quat_is_identity(t.turn) && mat_is_const(ir, t.basis);
}

Transform transform_of_mat(Mat3 linear) {
    return (Transform){.turn = QUAT_IDENTITY, .basis = linear};
}

Transform transform_of_quat(Ir *ir, Quat rotation) {
    if (vec_is_const(ir, rotation.v, NULL) && ir_is_const(ir, rotation.w, NULL))
        return transform_of_mat(mat_from_quat(ir, rotation));
    return (Transform){.turn = rotation, .basis = MAT3_IDENTITY};
}

const int *euler_axes(unsigned order) {
    static const int axes[6][3] = {{0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0}};
    return axes[order];
}

Transform transform_of_euler(Ir *ir, Vec3 angles, unsigned order) {
    Transform rotation = TRANSFORM_IDENTITY;
    for (int step = 0; step < 3; step++) {
        int axis = euler_axes(order)[step];
        if (angles.e[axis] == IR_ZERO) continue;
        Quat turn = quat_about(ir, MAT3_IDENTITY.axis[axis], angles.e[axis]);
        rotation = transform_mul(ir, transform_of_quat(ir, turn), rotation);
    }
    rotation.euler_hint = angles;
    return rotation;
}

bool transform_has_hinted_angles(Ir *ir, Transform t, unsigned order) {
    Transform hinted = transform_of_euler(ir, t.euler_hint, order);
    return hinted.turn.w == t.turn.w && vec_same(hinted.turn.v, t.turn.v) && mat_same(hinted.basis, t.basis);
}

Vec3 transform_vector(Ir *ir, Transform t, Vec3 vector) {
    return quat_rotate(ir, t.turn, mat_apply(ir, t.basis, vector));
}

Vec3 transform_point(Ir *ir, Transform t, Vec3 point) {
    return vec_add(ir, t.origin, transform_vector(ir, t, point));
}

Transform transform_select(Ir *ir, IrValue condition, Transform if_true, Transform if_false) {
    Transform t = if_true;
    t.origin = vec_select(ir, condition, if_true.origin, if_false.origin);
    t.turn = quat_select(ir, condition, if_true.turn, if_false.turn);
    t.basis = mat_select(ir, condition, if_true.basis, if_false.basis);
    return t;
}

Transform transform_mul(Ir *ir, Transform a, Transform b) {
    Transform product = {
        .origin = transform_point(ir, a, b.origin), .turn = a.turn, .euler_hint = b.euler_hint};
    Mat3 rotation;
    IrValue scale;
    if (quat_is_identity(b.turn)) {
        product.basis = mat_mul(ir, a.basis, b.basis);
    } else if (mat_is_similarity(ir, a.basis, &rotation, &scale)) {
        // the turn passes through the basis, which only changes its axis
        Vec3 axis = vec_without_noise(ir, mat_apply(ir, rotation, b.turn.v));
        product.turn = quat_mul(ir, a.turn, (Quat){axis, b.turn.w});
        product.basis = mat_mul(ir, a.basis, b.basis);
    } else {
        product.basis = mat_mul(ir, a.basis, transform_linear(ir, b));
    }
    return product;
}

Transform transform_inverse(Ir *ir, Transform t) {
    Transform back = {.turn = quat_inverse(ir, t.turn), .basis = MAT3_IDENTITY};
    back.origin = quat_rotate(ir, back.turn, vec_neg(ir, t.origin));
    return transform_mul(ir, transform_of_mat(mat_inverse(ir, t.basis)), back);
}

Mat3 transform_linear(Ir *ir, Transform t) {
    return quat_is_identity(t.turn) ? t.basis : mat_mul(ir, mat_from_quat(ir, t.turn), t.basis);
}

static Vec3 unit_or_zero(Ir *ir, Vec3 a) {
    double direction[3];
    IrValue base;
    if (!vec_split_line(ir, a, direction, &base)) return vec_unit(ir, a, (Vec3){0});
    IrValue is_negative = ir_less(ir, base, IR_ZERO);
    IrValue backward = ir_select(ir, is_negative, ir_const(ir, -1), IR_ZERO);
    IrValue sign = ir_select(ir, ir_less(ir, IR_ZERO, base), IR_ONE, backward);
    return vec_scale(ir, sign, vec_unit(ir, vec_const(ir, direction), (Vec3){0}));
}

Vec3 transform_unit_axis(Ir *ir, Transform t, int axis) {
    return quat_rotate(ir, t.turn, unit_or_zero(ir, t.basis.axis[axis]));
}

Transform transform_turned(Ir *ir, Quat turn, Transform t) {
    Vec3 origin = t.origin;
    t.origin = (Vec3){0};
    t = transform_mul(ir, transform_of_quat(ir, turn), t);
    t.origin = origin;
    return t;
}

Transform transform_scaled(Ir *ir, Transform t, Vec3 scale) {
    for (int i = 0; i < 3; i++)
        t.basis.axis[i] = vec_scale(ir, scale.e[i], t.basis.axis[i]);
    return t;
}

Vec3 transform_sizes(Ir *ir, Transform t) {
    Vec3 sizes;
    for (int i = 0; i < 3; i++) {
        double factor;
        sizes.e[i] = vec_length(ir, t.basis.axis[i]);
        IrValue base = ir_split_factor(ir, sizes.e[i], &factor);
        if (fabs(factor - 1) < AXIS_NOISE / 2) sizes.e[i] = base;
    }
    return sizes;
}

static Mat3 orthonormalised(Ir *ir, Mat3 m) {
    Mat3 result;
    Vec3 y = result.axis[1] = vec_unit(ir, m.axis[1], MAT3_IDENTITY.axis[1]);
    Vec3 z = result.axis[2] = vec_unit(ir, vec_cross(ir, m.axis[0], y), MAT3_IDENTITY.axis[2]);
    result.axis[0] = vec_cross(ir, y, z);
    return result;
}

// The half turn, if any, that negative scales along X and Y amount to.
static Quat flip_of(Ir *ir, Vec3 scale) {
    IrValue x_flips = ir_less(ir, scale.e[0], IR_ZERO), y_flips = ir_less(ir, scale.e[1], IR_ZERO);
    const Vec3 *axis = MAT3_IDENTITY.axis;
    Quat with_x = quat_select(ir, y_flips, (Quat){.v = axis[2]}, (Quat){.v = axis[1]});
    return quat_select(ir, x_flips, with_x, quat_select(ir, y_flips, (Quat){.v = axis[0]}, QUAT_IDENTITY));
}

Transform transform_orientation(Ir *ir, Transform t) {
    Mat3 shape;
    Vec3 scale;
    Transform outer = {.origin = t.origin, .turn = t.turn, .basis = MAT3_IDENTITY};
    if (!mat_factor(ir, t.basis, &shape, &scale))
        return transform_mul(ir, outer,
                             transform_of_quat(ir, quat_from_mat(ir, orthonormalised(ir, t.basis))));
    outer.basis = orthonormalised(ir, shape);
    return transform_mul(ir, outer, transform_of_quat(ir, flip_of(ir, scale)));
}

Quat transform_quat(Ir *ir, Transform rotation) {
    Quat fixed = quat_from_mat(ir, rotation.basis);
    double number;
    for (int i = 0; i < 3; i++)
        if (ir_is_const(ir, fixed.v.e[i], &number) && fabs(number) < AXIS_NOISE / 4) fixed.v.e[i] = IR_ZERO;
    return quat_mul(ir, rotation.turn, quat_is_identity(fixed) ? QUAT_IDENTITY : fixed);
}
