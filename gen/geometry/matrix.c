#include <math.h>

#include "geometry/vector.h"

bool mat_is_const(const Ir *ir, Mat3 m) {
    return vec_is_const(ir, m.axis[0], NULL) && vec_is_const(ir, m.axis[1], NULL) &&
           vec_is_const(ir, m.axis[2], NULL);
}

bool mat_same(Mat3 a, Mat3 b) {
    return vec_same(a.axis[0], b.axis[0]) && vec_same(a.axis[1], b.axis[1]) && vec_same(a.axis[2], b.axis[2]);
}

Mat3 mat_diagonal(Vec3 scale) {
    Mat3 m = {0};
    for (int i = 0; i < 3; i++)
        m.axis[i].e[i] = scale.e[i];
    return m;
}

Mat3 mat_transpose(Mat3 m) {
    Mat3 result;
    for (int i = 0; i < 9; i++)
        result.axis[i / 3].e[i % 3] = m.axis[i % 3].e[i / 3];
    return result;
}

Mat3 mat_select(Ir *ir, IrValue condition, Mat3 if_true, Mat3 if_false) {
    for (int i = 0; i < 3; i++)
        if_true.axis[i] = vec_select(ir, condition, if_true.axis[i], if_false.axis[i]);
    return if_true;
}

Vec3 mat_apply(Ir *ir, Mat3 m, Vec3 a) {
    Mat3 rows = mat_transpose(m);
    Vec3 result;
    for (int i = 0; i < 3; i++)
        result.e[i] = vec_dot(ir, rows.axis[i], a);
    return result;
}

static double dot(const double a[3], const double b[3]) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

Vec3 vec_without_noise(Ir *ir, Vec3 column) {
    double direction[3];
    IrValue base;
    if (!vec_split_line(ir, column, direction, &base)) return column;
    double length = sqrt(dot(direction, direction));
    for (int i = 0; i < 3; i++) {
        double size = fabs(direction[i]);
        if (size < length * AXIS_NOISE / 2)
            column.e[i] = IR_ZERO;
        else if (size == length && fabs(size - 1) < AXIS_NOISE / 4)
            column.e[i] = ir_scale(ir, copysign(1, direction[i]), base);
    }
    return column;
}

Mat3 mat_mul(Ir *ir, Mat3 a, Mat3 b) {
    if (mat_same(a, MAT3_IDENTITY)) return b;
    if (mat_same(b, MAT3_IDENTITY)) return a;
    for (int i = 0; i < 3; i++)
        b.axis[i] = vec_without_noise(ir, mat_apply(ir, a, b.axis[i]));
    return b;
}

IrValue mat_determinant(Ir *ir, Mat3 m) {
    return vec_dot(ir, m.axis[0], vec_cross(ir, m.axis[1], m.axis[2]));
}

static IrValue reciprocal_or_zero(Ir *ir, IrValue a) {
    const double limit = 1e30;
    IrValue reciprocal = ir_div(ir, IR_ONE, a);
    if (ir_is_finite(ir, reciprocal)) return reciprocal;
    IrValue size = ir_abs(ir, a);
    IrValue vanishes = ir_less(ir, size, ir_const(ir, 1 / limit));
    return ir_select(ir, vanishes, IR_ZERO, ir_clamp(ir, reciprocal, -limit, limit));
}

static Mat3 inverse_by_cofactors(Ir *ir, Mat3 m) {
    IrValue scale = reciprocal_or_zero(ir, mat_determinant(ir, m));
    Mat3 rows;
    for (int i = 0; i < 3; i++)
        rows.axis[i] = vec_scale(ir, scale, vec_cross(ir, m.axis[(i + 1) % 3], m.axis[(i + 2) % 3]));
    return mat_transpose(rows);
}

Mat3 mat_inverse(Ir *ir, Mat3 m) {
    Mat3 shape;
    Vec3 scale;
    if (!mat_factor(ir, m, &shape, &scale)) return inverse_by_cofactors(ir, m);
    for (int i = 0; i < 3; i++)
        scale.e[i] = reciprocal_or_zero(ir, scale.e[i]);
    return mat_mul(ir, mat_diagonal(scale), inverse_by_cofactors(ir, shape));
}

Mat3 mat_from_quat(Ir *ir, Quat q) {
    Mat3 m;
    for (int i = 0; i < 3; i++) {
        int j = (i + 1) % 3, k = (i + 2) % 3;
        IrValue terms[3] = {IR_ONE};
        terms[1] = ir_scale(ir, -2, ir_mul(ir, q.v.e[j], q.v.e[j]));
        terms[2] = ir_scale(ir, -2, ir_mul(ir, q.v.e[k], q.v.e[k]));
        m.axis[i].e[i] = ir_assume(ir, ir_sum(ir, terms, 3), -1, 1);

        terms[0] = ir_scale(ir, 2, ir_mul(ir, q.v.e[i], q.v.e[j]));
        terms[1] = ir_scale(ir, 2, ir_mul(ir, q.v.e[k], q.w));
        m.axis[i].e[j] = ir_assume(ir, ir_sum(ir, terms, 2), -1, 1);
        terms[1] = ir_neg(ir, terms[1]);
        m.axis[j].e[i] = ir_assume(ir, ir_sum(ir, terms, 2), -1, 1);
    }
    for (int i = 0; i < 3; i++)
        m.axis[i] = vec_without_noise(ir, m.axis[i]);
    return m;
}

bool mat_factor(Ir *ir, Mat3 m, Mat3 *shape, Vec3 *scale) {
    for (int i = 0; i < 3; i++) {
        double direction[3];
        IrValue base;
        if (!vec_split_line(ir, m.axis[i], direction, &base) || base == IR_ZERO) return false;
        double length = sqrt(dot(direction, direction));
        if (fabs(length - 1) < 1e-12) length = 1;
        for (int row = 0; row < 3; row++)
            shape->axis[i].e[row] = ir_const(ir, direction[row] / length);
        scale->e[i] = ir_scale(ir, length, base);
    }
    return true;
}

bool mat_is_orthonormal(const Ir *ir, Mat3 m) {
    double axis[3][3];
    for (int i = 0; i < 3; i++)
        if (!vec_is_const(ir, m.axis[i], axis[i])) return false;
    for (int i = 0; i < 3; i++)
        if (fabs(dot(axis[i], axis[i]) - 1) > 2 * AXIS_NOISE ||
            fabs(dot(axis[i], axis[(i + 1) % 3])) > AXIS_NOISE)
            return false;
    return true;
}

bool mat_is_similarity(Ir *ir, Mat3 m, Mat3 *rotation, IrValue *scale) {
    Vec3 scales;
    if (!mat_factor(ir, m, rotation, &scales) || !mat_is_orthonormal(ir, *rotation)) return false;
    double first, factor;
    IrValue base = ir_split_factor(ir, scales.e[0], &first);
    for (int i = 1; i < 3; i++)
        if (ir_split_factor(ir, scales.e[i], &factor) != base || fabs(factor / first - 1) > AXIS_NOISE)
            return false;

    // a mirror is a rotation times -1
    *scale = fabs(first - 1) < AXIS_NOISE / 2 ? base : scales.e[0];
    if (ir_range(ir, mat_determinant(ir, *rotation)).low < 0) {
        for (int i = 0; i < 3; i++)
            rotation->axis[i] = vec_neg(ir, rotation->axis[i]);
        *scale = ir_neg(ir, *scale);
    }
    return true;
}
