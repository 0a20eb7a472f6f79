#include "lower/drivers/special_rates.h"

#include <math.h>

#include "ir/derivative.h"
#include "rigc_special.h"

IR_DEFINE_SOLVER(digamma_solver, rig_digamma_solve, "rigc_special.h", ir_rates_unknown);

static IrValue with_slope(Ir *ir, const IrCallRates *call, IrValue slope) {
    call->out_rates[0] = ir_mul(ir, slope, call->in_rates[0]);
    return IR_FALSE;
}

static IrValue bell(Ir *ir, IrValue x) {
    return ir_scale(ir, M_2_SQRTPI, ir_exp(ir, ir_neg(ir, ir_mul(ir, x, x))));
}

static IrValue digamma(Ir *ir, IrValue x) {
    IrValue value = IR_ZERO;
    ir_call(ir, (IrCall){.solver = &digamma_solver, .in = &x, .in_count = 1, .out_count = 1}, &value);
    return value;
}

IrValue log1p_rates(Ir *ir, const IrCallRates *call) {
    return with_slope(ir, call, ir_over_nonzero(ir, IR_ONE, ir_add(ir, call->call.in[0], IR_ONE)));
}

IrValue expm1_rates(Ir *ir, const IrCallRates *call) {
    return with_slope(ir, call, ir_add(ir, call->out[0], IR_ONE));
}

IrValue cbrt_rates(Ir *ir, const IrCallRates *call) {
    return with_slope(ir, call, ir_over_nonzero(ir, call->out[0], ir_scale(ir, 3, call->call.in[0])));
}

IrValue erf_rates(Ir *ir, const IrCallRates *call) {
    return with_slope(ir, call, bell(ir, call->call.in[0]));
}

IrValue erfc_rates(Ir *ir, const IrCallRates *call) {
    return with_slope(ir, call, ir_neg(ir, bell(ir, call->call.in[0])));
}

IrValue gamma_rates(Ir *ir, const IrCallRates *call) {
    return with_slope(ir, call, ir_mul(ir, call->out[0], digamma(ir, call->call.in[0])));
}

IrValue lgamma_rates(Ir *ir, const IrCallRates *call) {
    return with_slope(ir, call, digamma(ir, call->call.in[0]));
}
