#include "geometry/bend.h"

#include <string.h>

#include "geometry/decompose.h"
#include "rigc_bezier.h"

enum { MOST_INPUTS = RIG_BEZIER_SIZE + MOST_BEND_SEGMENTS };

static const double FARTHEST_CONTROL = 1e12; // so that float holds its square

IR_DEFINE_SOLVER(DIVIDE_RATES, rig_bezier_divide_rates, "rigc_bezier.h", ir_rates_unknown);

static IrValue divide_rates(Ir *ir, const IrCallRates *rates) {
    IrCall call = rates->call;
    IrValue in[2 * MOST_INPUTS];
    memcpy(in, call.in, call.in_count * sizeof *in);
    memcpy(in + call.in_count, rates->in_rates, call.in_count * sizeof *in);
    call.solver = &DIVIDE_RATES;
    call.in = in;
    call.in_count *= 2;
    ir_call(ir, call, rates->out_rates);
    return IR_FALSE;
}

IR_DEFINE_SOLVER(DIVIDE, rig_bezier_divide, "rigc_bezier.h", divide_rates);

IrValue arc_handle_length(Ir *ir, Vec3 start, Vec3 end) {
    IrValue twice_half_cosine = vec_length(ir, vec_add(ir, start, end));
    IrValue divisor = ir_add(ir, twice_half_cosine, ir_const(ir, 2));
    return ir_div(ir, ir_const(ir, 4.0 / 3), divisor);
}

Quat turn_along(Ir *ir, Vec3 direction, IrValue roll) {
    const Vec3 *axes = MAT3_IDENTITY.axis;
    Quat swing = quat_swing(ir, axes[1], direction, axes[2]);
    return roll == IR_ZERO ? swing : quat_mul(ir, swing, quat_about(ir, axes[1], roll));
}

// The segments' lengths are in geometric progression from one end's scale to the other's.
static void cut_shares(Ir *ir, const CurveEnd ends[2], int segments, IrValue *shares) {
    IrValue least = ir_const(ir, 1e-4), first = ir_max(ir, ends[0].scale.e[1], least);
    IrValue last = ir_max(ir, ends[1].scale.e[1], least);
    IrValue growth = first == last ? IR_ONE : ir_div(ir, last, first);
    IrValue ratio = ir_pow(ir, growth, ir_const(ir, 1.0 / (segments - 1))), total = IR_ONE;
    for (int i = 0; i < segments - 1; i++) {
        shares[i] = total;
        total = ir_add(ir, IR_ONE, ir_mul(ir, ratio, total));
    }
    for (int i = 0; i < segments - 1; i++)
        shares[i] = ir_clamp(ir, ir_div(ir, shares[i], total), 0, 1);
}

// The curve's parameter at each joint between two segments.
static void cut(Ir *ir, const Vec3 controls[4], const CurveEnd ends[2], int segments, IrValue *parameters) {
    IrValue in[MOST_INPUTS];
    double count = segments - 1;
    for (int i = 0; i < RIG_BEZIER_SIZE; i++)
        in[i] = ir_clamp(ir, controls[1 + i / 3].e[i % 3], -FARTHEST_CONTROL, FARTHEST_CONTROL);
    cut_shares(ir, ends, segments, in + RIG_BEZIER_SIZE);
    IrCall call = {.solver = &DIVIDE, .table = &count, .table_count = 1, .in = in};
    call.out_count = (size_t)segments - 1;
    call.in_count = RIG_BEZIER_SIZE + call.out_count;
    ir_call(ir, call, parameters);
    for (size_t i = 0; i < call.out_count; i++) {
        parameters[i] = ir_assume(ir, parameters[i], -1, 2);
        ir_hint(ir, parameters[i], "curve_t");
    }
}

// A handle that is short beside the curve's first bend gives way to it, so that one of no length still aims.
static Vec3 end_direction(Ir *ir, Vec3 handle, Vec3 bend) {
    IrValue size = vec_length(ir, bend), reach = vec_length(ir, handle);
    IrValue lack = ir_max(ir, ir_sub(ir, ir_scale(ir, 0.1, size), reach), IR_ZERO);
    return vec_add(ir, handle, vec_scale(ir, ir_clamp(ir, ratio_or_zero(ir, lack, size), 0, 0.1), bend));
}

static Transform frame_at(Ir *ir, Vec3 place, Vec3 direction, const CurveEnd ends[2], double share) {
    IrValue part = ir_const(ir, share);
    Quat turn = turn_along(ir, direction, lerp(ir, ends[0].roll, ends[1].roll, part));
    Transform frame = transform_of_quat(ir, turn);
    Vec3 scale = vec_all(IR_ONE);
    for (int axis = 0; axis < 3; axis += 2)
        scale.e[axis] = lerp(ir, ends[0].scale.e[axis], ends[1].scale.e[axis], part);
    frame.origin = place;
    return transform_scaled(ir, frame, scale);
}

void bend_frames(Ir *ir, IrValue length, const CurveEnd ends[2], int segments, Transform *frames) {
    Vec3 controls[4] = {[1] = ends[0].handle, [3] = {.e[1] = length}}, legs[3];
    controls[2] = vec_add(ir, controls[3], ends[1].handle);
    for (int i = 0; i < 3; i++)
        legs[i] = vec_sub(ir, controls[i + 1], controls[i]);
    Vec3 bend = vec_sub(ir, legs[1], legs[0]), last_bend = vec_sub(ir, legs[1], legs[2]);
    frames[0] = frame_at(ir, controls[0], end_direction(ir, legs[0], bend), ends, 0);
    frames[segments] = frame_at(ir, controls[3], end_direction(ir, legs[2], last_bend), ends, 1);

    // the curve is 3 t leg + 3 t^2 bend - t^3 twist
    Vec3 twist = vec_add(ir, bend, last_bend);
    IrValue parameters[MOST_BEND_SEGMENTS];
    cut(ir, controls, ends, segments, parameters);
    for (int i = 1; i < segments; i++) {
        IrValue t = parameters[i - 1];
        Vec3 bent = vec_scale(ir, t, bend), twisted = vec_scale(ir, ir_mul(ir, t, t), twist);
        Vec3 shared = vec_add(ir, legs[0], bent);
        Vec3 direction = vec_add(ir, shared, vec_sub(ir, bent, twisted));
        Vec3 place = vec_scale(ir, t, vec_sub(ir, vec_scale(ir, ir_const(ir, 3), shared), twisted));
        frames[i] = frame_at(ir, place, direction, ends, (double)i / segments);
    }
}
