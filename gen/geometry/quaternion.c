#include <math.h>

#include "geometry/vector.h"

bool quat_is_identity(Quat q) {
    return vec_same(q.v, (Vec3){0});
}

Quat quat_about(Ir *ir, Vec3 unit_axis, IrValue angle) {
    IrHalfAngle half = ir_half_angle(ir, angle);
    return (Quat){vec_scale(ir, half.sin, unit_axis), half.cos};
}

Quat quat_assume_unit(Ir *ir, Quat q) {
    for (int i = 0; i < 3; i++)
        ir_assume(ir, q.v.e[i], -1, 1);
    ir_assume(ir, q.w, -1, 1);
    return q;
}

static bool is_inverse_of(Ir *ir, Quat a, Quat b) {
    return a.w == b.w && vec_same(a.v, vec_neg(ir, b.v));
}

Quat quat_mul(Ir *ir, Quat a, Quat b) {
    if (quat_is_identity(a)) return b;
    if (quat_is_identity(b)) return a;
    if (is_inverse_of(ir, a, b)) return QUAT_IDENTITY;
    Quat product;
    IrValue real[4];
    for (int i = 0; i < 3; i++) {
        int j = (i + 1) % 3, k = (i + 2) % 3;
        IrValue terms[4];
        terms[0] = ir_mul(ir, a.w, b.v.e[i]);
        terms[1] = ir_mul(ir, a.v.e[i], b.w);
        terms[2] = ir_mul(ir, a.v.e[j], b.v.e[k]);
        terms[3] = ir_neg(ir, ir_mul(ir, a.v.e[k], b.v.e[j]));
        product.v.e[i] = ir_sum(ir, terms, 4);
        real[i] = ir_neg(ir, ir_mul(ir, a.v.e[i], b.v.e[i]));
    }
    real[3] = ir_mul(ir, a.w, b.w);
    product.w = ir_sum(ir, real, 4);
    return quat_assume_unit(ir, product);
}

Quat quat_inverse(Ir *ir, Quat q) {
    return (Quat){vec_neg(ir, q.v), q.w};
}

Quat quat_select(Ir *ir, IrValue condition, Quat if_true, Quat if_false) {
    Vec3 v = vec_select(ir, condition, if_true.v, if_false.v);
    return (Quat){v, ir_select(ir, condition, if_true.w, if_false.w)};
}

static Quat scaled_to_unit(Ir *ir, Quat q, IrValue squared_length) {
    IrValue scale = ir_inverse_root(ir, squared_length), base;
    ir_hint(ir, scale, "normaliser");

    // a fixed axis stays a constant times one value
    double axis[3];
    if (vec_split_line(ir, q.v, axis, &base) && base != IR_ZERO) {
        double size = sqrt(axis[0] * axis[0] + axis[1] * axis[1] + axis[2] * axis[2]);
        IrValue sine = ir_whole_product(ir, ir_scale(ir, size, base), scale);
        ir_hint(ir, sine, "sin");
        for (int i = 0; i < 3; i++)
            q.v.e[i] = ir_scale(ir, axis[i] / size, sine);
    } else {
        for (int i = 0; i < 3; i++)
            q.v.e[i] = ir_whole_product(ir, q.v.e[i], scale);
    }
    q.w = ir_whole_product(ir, q.w, scale);
    return quat_assume_unit(ir, q);
}

Quat quat_unit(Ir *ir, Quat q, Quat fallback) {
    IrValue squared = vec_dot(ir, q.v, q.v), tiny = ir_const(ir, VANISHING_SQUARE);
    squared = ir_add(ir, squared, ir_mul(ir, q.w, q.w));
    if (ir_range(ir, squared).low <= VANISHING_SQUARE) ir_refine_range(ir, squared);
    Quat unit = scaled_to_unit(ir, q, ir_max(ir, squared, tiny));
    return quat_select(ir, ir_less(ir, squared, tiny), fallback, unit);
}

Vec3 vec_unit(Ir *ir, Vec3 a, Vec3 fallback) {
    return quat_unit(ir, (Quat){.v = a}, (Quat){.v = fallback}).v;
}

Quat quat_multiple(Ir *ir, Mat3 rotation, IrValue *pivot) {
    const Vec3 *axis = rotation.axis;
    Quat by_w = {.w = ir_sum(ir, (IrValue[]){IR_ONE, axis[0].e[0], axis[1].e[1], axis[2].e[2]}, 4)}, by[3];
    for (int i = 0; i < 3; i++) {
        int j = (i + 1) % 3, k = (i + 2) % 3;
        by[i].w = by_w.v.e[i] = ir_sub(ir, axis[j].e[k], axis[k].e[j]);
        IrValue others = ir_add(ir, axis[j].e[j], axis[k].e[k]);
        by[i].v.e[i] = ir_sub(ir, ir_add(ir, IR_ONE, axis[i].e[i]), others);
        by[i].v.e[j] = ir_add(ir, axis[i].e[j], axis[j].e[i]);
        by[i].v.e[k] = ir_add(ir, axis[i].e[k], axis[k].e[i]);
    }

    // Mike Day's tests find a component of at least a half. With shear the candidates differ, and these
    // tests give Blender's answer.
    IrValue x_leads = ir_less(ir, axis[1].e[1], axis[0].e[0]);
    IrValue z_leads = ir_less(ir, axis[0].e[0], ir_neg(ir, axis[1].e[1]));
    IrValue is_overturned = ir_less(ir, axis[2].e[2], IR_ZERO);
    IrValue overturned_pivot = ir_select(ir, x_leads, by[0].v.e[0], by[1].v.e[1]);
    *pivot = ir_select(ir, is_overturned, overturned_pivot, ir_select(ir, z_leads, by[2].v.e[2], by_w.w));
    Quat overturned = quat_select(ir, x_leads, by[0], by[1]);
    return quat_select(ir, is_overturned, overturned, quat_select(ir, z_leads, by[2], by_w));
}

Quat quat_from_mat(Ir *ir, Mat3 rotation) {
    IrValue pivot;
    return quat_unit(ir, quat_multiple(ir, rotation, &pivot), QUAT_IDENTITY);
}

// A share of a rotation whose w is not negative.
static Quat share_of(Ir *ir, Quat q, IrValue share) {
    if (share == ir_const(ir, 0.5)) return quat_unit(ir, (Quat){q.v, ir_add(ir, q.w, IR_ONE)}, q);
    double direction[3];
    IrValue sine;
    if (vec_split_line(ir, q.v, direction, &sine)) {
        q.v = vec_const(ir, direction);
        sine = ir_mul(ir, vec_length(ir, q.v), sine);
    } else {
        sine = vec_length(ir, q.v);
    }
    IrValue angle = ir_scale(ir, 2, ir_mul(ir, share, ir_atan2(ir, sine, q.w)));
    return quat_about(ir, vec_unit(ir, q.v, (Vec3){0}), angle);
}

Quat quat_with_positive_w(Ir *ir, Quat q) {
    IrValue is_negative = ir_less(ir, q.w, IR_ZERO);
    IrValue sign = ir_select(ir, is_negative, ir_const(ir, -1), IR_ONE);
    q.v = vec_scale(ir, sign, q.v);
    q.w = ir_abs(ir, q.w);
    return q;
}

Quat quat_slerp(Ir *ir, Quat from, Quat to, IrValue share) {
    if (share == IR_ONE) return to;
    Quat whole = quat_mul(ir, quat_inverse(ir, from), to);
    if (quat_is_identity(whole)) return from;
    return quat_mul(ir, from, share_of(ir, quat_with_positive_w(ir, whole), share));
}

static bool turns_about_a_coordinate_axis(Quat q) {
    return (q.v.e[0] == IR_ZERO) + (q.v.e[1] == IR_ZERO) + (q.v.e[2] == IR_ZERO) == 2;
}

Vec3 quat_rotate(Ir *ir, Quat q, Vec3 a) {
    if (quat_is_identity(q)) return a;
    Vec3 result;
    if (turns_about_a_coordinate_axis(q)) {
        result = mat_apply(ir, mat_from_quat(ir, q), a);
    } else {
        // a + 2 w (v x a) + 2 v x (v x a)
        Vec3 across = vec_cross(ir, q.v, vec_scale(ir, ir_const(ir, 2), a));
        Vec3 inward = vec_cross(ir, q.v, across), along = vec_scale(ir, q.w, across);
        for (int i = 0; i < 3; i++)
            result.e[i] = ir_sum(ir, (IrValue[]){a.e[i], along.e[i], inward.e[i]}, 3);
    }

    double squared = 0;
    for (int i = 0; i < 3; i++)
        squared += ir_magnitude(ir, a.e[i]) * ir_magnitude(ir, a.e[i]);
    for (int i = 0; i < 3; i++)
        ir_assume(ir, result.e[i], -sqrt(squared), sqrt(squared));
    return result;
}

// Where intervals prove that the aim neither vanishes nor comes near to pointing back, it needs no guard.
static bool is_safe_swing(Ir *ir, IrValue squared, IrValue ahead) {
    if (ir_range(ir, ahead).low > 1e-9 && ir_range(ir, squared).low > 1e-18) return true;
    IrRange squares = ir_refine_range(ir, squared);
    double back = ir_refine_range(ir, ahead).low;
    return squares.low > 1e-18 && (back >= 0 || back * back < 0.8 * squares.low);
}

// A bone that aims true at rest is left with float noise as the constant term of its swing.
static Vec3 without_rest_error(Ir *ir, Vec3 normal, double shortest) {
    for (int i = 0; i < 3; i++) {
        double offset = ir_offset(ir, normal.e[i]);
        if (fabs(offset) < shortest * AXIS_NOISE / 2)
            normal.e[i] = ir_sub(ir, normal.e[i], ir_const(ir, offset));
    }
    return normal;
}

Quat quat_swing(Ir *ir, Vec3 unit_from, Vec3 to, Vec3 flip_axis) {
    // (from x to, |to| + from . to) is the swing, but for its length
    Vec3 normal = vec_cross(ir, unit_from, to);
    IrValue ahead = vec_dot(ir, unit_from, to), squared = vec_dot(ir, to, to);
    VEC_HINT(ir, normal, "swing");
    VEC_HINT(ir, to, "aim");
    if (is_safe_swing(ir, squared, ahead)) {
        normal = without_rest_error(ir, normal, sqrt(ir_range(ir, squared).low));
        if (vec_same(normal, (Vec3){0})) return QUAT_IDENTITY;
        IrValue length = ir_sqrt(ir, squared), sum = ir_add(ir, length, ahead);
        ir_hint(ir, length, "aim_length");
        ir_hint(ir, sum, "swing_w");
        ir_assume(ir, sum, 0.1 * ir_range(ir, length).low, 2 * ir_range(ir, length).high);
        return scaled_to_unit(ir, (Quat){normal, sum}, ir_scale(ir, 2, ir_mul(ir, length, sum)));
    }

    // Pointing back, that sum cancels; |normal|^2 / (|to| - from . to) is the same number and does not.
    IrValue tiny = ir_const(ir, VANISHING_SQUARE), vanishes = ir_less(ir, squared, tiny);
    IrValue length = ir_sqrt(ir, ir_max(ir, squared, tiny)), outer = ir_add(ir, length, ir_abs(ir, ahead));
    IrValue across = vec_dot(ir, normal, normal), behind = ir_less(ir, ahead, IR_ZERO);
    IrValue sum = ir_select(ir, behind, ir_div(ir, across, outer), outer);
    ir_hint(ir, length, "aim_length");
    ir_hint(ir, sum, "swing_w");
    ir_hint(ir, behind, "aims_back");
    ir_hint(ir, vanishes, "aim_vanishes");
    IrValue size = ir_add(ir, across, ir_mul(ir, sum, sum));
    Quat swing = scaled_to_unit(ir, (Quat){normal, sum}, ir_max(ir, size, ir_const(ir, 1e-37)));

    const double float_epsilon = 1.2e-7;
    IrValue in_line = ir_less_equal(ir, across, ir_scale(ir, float_epsilon * float_epsilon, squared));
    swing = quat_select(ir, ir_and(ir, behind, in_line), (Quat){.v = flip_axis}, swing);
    return quat_select(ir, vanishes, QUAT_IDENTITY, swing);
}
