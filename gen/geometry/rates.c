#include "geometry/rates.h"

// The vector part of 2 rate q*, without quat_mul's claim that its product is a unit.
Vec3 angular_velocity(Ir *ir, Quat q, Quat rate) {
    Vec3 spin = vec_scale(ir, q.w, rate.v);
    spin = vec_sub(ir, spin, vec_scale(ir, rate.w, q.v));
    spin = vec_add(ir, spin, vec_cross(ir, q.v, rate.v));
    return vec_scale(ir, ir_const(ir, 2), spin);
}

static Mat3 mat_of(const IrValue *columns) {
    Mat3 m;
    for (int i = 0; i < 9; i++)
        m.axis[i / 3].e[i % 3] = columns[i];
    return m;
}

// With M = R S, the turn w of R in its own frame has (trace(S) I - S) w = the axial part of R^T dM.
IrValue polar_rates(Ir *ir, const IrCallRates *call) {
    Mat3 rotation = mat_of(call->out), back = mat_transpose(rotation);
    Mat3 stretch = mat_mul(ir, back, mat_of(call->call.in)),
         change = mat_mul(ir, back, mat_of(call->in_rates));
    Mat3 stiffness;
    Vec3 axial;
    for (int i = 0; i < 3; i++) {
        int j = (i + 1) % 3, k = (i + 2) % 3;
        axial.e[i] = ir_sub(ir, change.axis[j].e[k], change.axis[k].e[j]);
        stiffness.axis[i] = vec_neg(ir, stretch.axis[i]);
        stiffness.axis[i].e[i] = ir_add(ir, stretch.axis[j].e[j], stretch.axis[k].e[k]);
    }
    Vec3 spin = mat_apply(ir, rotation, mat_apply(ir, mat_inverse(ir, stiffness), axial));
    for (int i = 0; i < 3; i++) {
        Vec3 rate = vec_cross(ir, spin, rotation.axis[i]);
        for (int row = 0; row < 3; row++)
            call->out_rates[3 * i + row] = rate.e[row];
    }
    return IR_FALSE;
}
