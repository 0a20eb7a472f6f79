#include "geometry/blend.h"

#include "geometry/decompose.h"
#include "geometry/rates.h"
#include "rigc_polar.h"

IR_DEFINE_SOLVER(POLAR, rig_solve_polar, "rigc_polar.h", polar_rates);

// The transform's 3x3 is rotation * stretch.
typedef struct {
    Transform rotation; // its basis is constant
    Mat3 stretch;       // symmetric
} Polar;

static Polar polar_of(Ir *ir, Transform t) {
    t.origin = (Vec3){0};
    if (transform_is_square(ir, t)) {
        Decomposition split = transform_decompose(ir, t);
        return (Polar){transform_orientation(ir, split.rotation), mat_diagonal(split.scale)};
    }
    IrValue in[9], out[9];
    Mat3 rotation;
    for (int i = 0; i < 9; i++)
        in[i] = t.basis.axis[i / 3].e[i % 3];
    ir_call(ir, (IrCall){.solver = &POLAR, .in = in, .in_count = 9, .out_count = 9}, out);
    for (int i = 0; i < 9; i++)
        rotation.axis[i / 3].e[i % 3] = ir_assume(ir, out[i], -1, 1);

    Mat3 stretch = mat_mul(ir, mat_transpose(rotation), t.basis);
    t.basis = MAT3_IDENTITY;
    return (Polar){transform_mul(ir, t, transform_of_quat(ir, quat_from_mat(ir, rotation))), stretch};
}

Mat3 transform_stretch(Ir *ir, Transform t) {
    return polar_of(ir, t).stretch;
}

Blend transform_blend(Ir *ir, Transform from, Transform to, IrValue fraction) {
    Transform result = from;
    IrValue arc_cosine = IR_ONE;
    if (from.turn.w != to.turn.w || !vec_same(from.turn.v, to.turn.v) || !mat_same(from.basis, to.basis)) {
        Polar first = polar_of(ir, from), last = polar_of(ir, to);
        Quat arc =
            transform_quat(ir, transform_mul(ir, last.rotation, transform_inverse(ir, first.rotation)));
        arc_cosine = ir_abs(ir, arc.w);
        result = transform_turned(ir, quat_slerp(ir, QUAT_IDENTITY, arc, fraction), first.rotation);
        for (int i = 0; i < 3; i++)
            first.stretch.axis[i] = vec_lerp(ir, first.stretch.axis[i], last.stretch.axis[i], fraction);
        result.basis = mat_mul(ir, result.basis, first.stretch);
    }
    result.origin = vec_lerp(ir, from.origin, to.origin, fraction);
    return (Blend){result, arc_cosine};
}
