#include "lower/pose/angle_rates.h"

#include "ir/derivative.h"
#include "rigc_euler.h"

enum { XX, XY, XZ, YX, YY, YZ, ZX, ZY, ZZ };

static IrValue is_locked(Ir *ir, const IrCallRates *call, IrValue cosine) {
    IrValue size = ir_abs(ir, cosine);
    return ir_less_equal(ir, size, ir_const(ir, call->call.table[RIG_EULER_GIMBAL_COSINE]));
}

// In the other of the two solutions, y runs the other way.
static IrValue reversed_if(Ir *ir, IrValue negative, IrValue rate) {
    IrValue is_other = ir_less(ir, negative, IR_ZERO);
    return ir_select(ir, is_other, ir_neg(ir, rate), rate);
}

IrValue euler_rates_of_matrix(Ir *ir, const IrCallRates *call) {
    const IrValue *m = call->call.in, *dm = call->in_rates;
    call->out_rates[0] = ir_angle_rate(ir, (IrValue[]){m[ZZ], m[YZ]}, (IrValue[]){dm[ZZ], dm[YZ]});
    call->out_rates[2] = ir_angle_rate(ir, &m[XX], &dm[XX]);

    IrValue squared = ir_mul(ir, m[XX], m[XX]), outward = ir_mul(ir, m[XX], dm[XX]);
    IrValue cosine = ir_sqrt(ir, ir_add(ir, squared, ir_mul(ir, m[XY], m[XY])));
    outward = ir_over_nonzero(ir, ir_add(ir, outward, ir_mul(ir, m[XY], dm[XY])), cosine);
    IrValue rate = ir_neg(ir, ir_angle_rate(ir, (IrValue[]){cosine, m[XZ]}, (IrValue[]){outward, dm[XZ]}));
    call->out_rates[1] = reversed_if(ir, ir_cos(ir, call->out[1]), rate);
    return is_locked(ir, call, cosine);
}

IrValue euler_rates_of_angles(Ir *ir, const IrCallRates *call) {
    euler_rates_unwrapped(ir, call);
    IrValue cosine = ir_cos(ir, call->call.in[1]);
    call->out_rates[1] = reversed_if(ir, ir_mul(ir, cosine, ir_cos(ir, call->out[1])), call->in_rates[1]);
    return is_locked(ir, call, cosine);
}

IrValue euler_rates_unwrapped(Ir *ir, const IrCallRates *call) {
    (void)ir;
    for (int i = 0; i < 3; i++)
        call->out_rates[i] = call->in_rates[i];
    return IR_FALSE;
}
