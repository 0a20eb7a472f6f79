#include "geometry/skinning.h"

#include "geometry/decompose.h"

static Transform plus_share(Ir *ir, Transform sum, IrValue share, Transform t) {
    Mat3 axes = transform_linear(ir, t);
    sum.origin = vec_add(ir, sum.origin, vec_scale(ir, share, t.origin));
    for (int axis = 0; axis < 3; axis++)
        sum.basis.axis[axis] = vec_add(ir, sum.basis.axis[axis], vec_scale(ir, share, axes.axis[axis]));
    return sum;
}

Transform linear_skin(Ir *ir, const Influence *influences, size_t count) {
    Transform sum = {.turn = QUAT_IDENTITY};
    for (size_t i = 0; i < count; i++)
        sum = plus_share(ir, sum, influences[i].share, influences[i].motion);
    return sum;
}

static Quat plus_weighted(Ir *ir, Quat sum, IrValue weight, Quat q) {
    sum.v = vec_add(ir, sum.v, vec_scale(ir, weight, q.v));
    sum.w = ir_add(ir, sum.w, ir_mul(ir, weight, q.w));
    return sum;
}

static IrValue dot_of(Ir *ir, Quat a, Quat b) {
    IrValue along = vec_dot(ir, a.v, b.v);
    return ir_add(ir, along, ir_mul(ir, a.w, b.w));
}

// The quaternions' product, for any lengths.
static Quat product_of(Ir *ir, Quat a, Quat b) {
    Quat product = {.v = vec_cross(ir, a.v, b.v), .w = ir_neg(ir, vec_dot(ir, a.v, b.v))};
    product.v = vec_add(ir, product.v, vec_scale(ir, b.w, a.v));
    return plus_weighted(ir, product, a.w, b);
}

// The motion that turns the bone's Y axis as the whole one does, and takes one point along.
static Transform rigid_part(Ir *ir, const Influence *influence, const Vec3 *centre) {
    Transform rest = transform_orientation(ir, transform_unsheared(ir, influence->rest));
    Transform posed = transform_orientation(ir, transform_mul(ir, influence->motion, rest));
    Transform rigid = transform_mul(ir, posed, transform_inverse(ir, rest));
    if (!centre) return rigid;
    Vec3 moved = transform_point(ir, influence->motion, *centre);
    rigid.origin = vec_sub(ir, moved, transform_vector(ir, rigid, *centre));
    return rigid;
}

// Each quaternion is taken on the side of the sum so far.
Transform screw_skin(Ir *ir, const Influence *influences, size_t count, const Vec3 *centre) {
    Quat turn = {0}, shift = {0};
    Transform scaling = TRANSFORM_IDENTITY;
    FOR_EACH (const Influence, each, influences, count) {
        Transform rigid = each->motion;
        if (!transform_is_rigid(ir, rigid)) {
            rigid = rigid_part(ir, each, centre);
            Transform own = transform_mul(ir, transform_inverse(ir, rigid), each->motion);
            scaling = plus_share(ir, scaling, ir_neg(ir, each->share), TRANSFORM_IDENTITY);
            scaling = plus_share(ir, scaling, each->share, own);
        }
        Quat own = transform_quat(ir, rigid);
        IrValue opposes = ir_less(ir, dot_of(ir, turn, own), IR_ZERO);
        IrValue weight = ir_select(ir, opposes, ir_neg(ir, each->share), each->share);
        turn = plus_weighted(ir, turn, weight, own);
        shift = plus_weighted(ir, shift, weight, product_of(ir, (Quat){.v = rigid.origin}, own));
    }
    Transform blend = transform_of_quat(ir, quat_unit(ir, turn, QUAT_IDENTITY));
    IrValue inverse_square = ratio_or_zero(ir, IR_ONE, dot_of(ir, turn, turn));
    blend.origin =
        vec_scale(ir, inverse_square, product_of(ir, shift, (Quat){vec_neg(ir, turn.v), turn.w}).v);
    return transform_mul(ir, blend, scaling);
}
