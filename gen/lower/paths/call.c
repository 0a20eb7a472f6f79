#include "lower/paths/call.h"

#include <string.h>

#include "ir/derivative.h"
#include "lower/lowering.h"
#include "rigc_path_rates.h"
#include "rigc_shape.h"

#define RATES(name)                                                                                          \
    IR_DEFINE_SOLVER(name##_rate_solver, rig_##name##_rates, "rigc_path_rates.h", ir_rates_unknown)
RATES(point);
RATES(follower);
RATES(face);
RATES(spline);

// The same call to the solver of its rates. `more_scratch` is beyond twice the call's own.
static const IrValue *call_for_rates(Ir *ir, const IrCallRates *given, const IrSolver *solver,
                                     size_t out_count, size_t more_scratch, Arena *arena) {
    IrCall call = given->call;
    IrValue *in = ARENA_NEW(arena, IrValue, 2 * call.in_count), *out = ARENA_NEW(arena, IrValue, out_count);
    memcpy(in, call.in, call.in_count * sizeof *in);
    memcpy(in + call.in_count, given->in_rates, call.in_count * sizeof *in);
    call.solver = solver;
    call.in = in;
    call.in_count *= 2;
    call.out_count = out_count;
    call.scratch_count = 2 * call.scratch_count + more_scratch;
    ir_call(ir, call, out);
    return out;
}

// The rates of a rigid transform that has this motion. A quaternion's is half its angular velocity times
// itself.
static void put_rigid_rates(Ir *ir, const IrValue *rigid, const IrValue *motion, IrValue *rates) {
    const IrValue *spin = motion + RIG_MOTION_SPIN;
    Vec3 half = vec_scale(ir, ir_const(ir, 0.5), (Vec3){{spin[0], spin[1], spin[2]}});
    Vec3 axis = {{rigid[0], rigid[1], rigid[2]}}, across = vec_cross(ir, half, axis);
    Vec3 turning = vec_add(ir, across, vec_scale(ir, rigid[3], half));
    memcpy(rates, turning.e, sizeof turning.e);
    rates[3] = ir_neg(ir, vec_dot(ir, half, axis));
    memcpy(rates + RIG_SPOT_PLACE, motion + RIG_MOTION_VELOCITY, 3 * sizeof *rates);
}

static IrValue point_rates(Ir *ir, const IrCallRates *call) {
    Arena arena = {0};
    const IrValue *motion = call_for_rates(ir, call, &point_rate_solver, RIG_POINT_RATES_SIZE, 0, &arena);
    put_rigid_rates(ir, call->out, motion, call->out_rates);
    call->out_rates[RIG_SPOT_RADIUS] = motion[RIG_RATE_OF_RADIUS];
    call->out_rates[RIG_POINT_SHORTFALL] = motion[RIG_RATE_OF_SHORTFALL];
    arena_free(&arena);
    return IR_FALSE;
}

static IrValue link_rates(Ir *ir, const IrCallRates *call, const IrSolver *solver) {
    Arena arena = {0};
    size_t count = call->call.out_count / RIG_PATH_RIGID_SIZE;
    const IrValue *motion = call_for_rates(ir, call, solver, count * RIG_MOTION_SIZE, 0, &arena);
    for (size_t at = 0; at < call->call.out_count; at += RIG_PATH_RIGID_SIZE, motion += RIG_MOTION_SIZE)
        put_rigid_rates(ir, call->out + at, motion, call->out_rates + at);
    arena_free(&arena);
    return IR_FALSE;
}

static IrValue follower_rates(Ir *ir, const IrCallRates *call) {
    return link_rates(ir, call, &follower_rate_solver);
}

static IrValue face_rates(Ir *ir, const IrCallRates *call) {
    return link_rates(ir, call, &face_rate_solver);
}

static IrValue joint_rates(Ir *ir, const IrCallRates *call) {
    Arena arena = {0};
    size_t count = call->call.out_count;
    const IrValue *rates = call_for_rates(ir, call, &spline_rate_solver, count + 1, count, &arena);
    memcpy(call->out_rates, rates, count * sizeof *rates);
    IrValue unknown = ir_less(ir, IR_ZERO, rates[count]);
    arena_free(&arena);
    return unknown;
}

IR_DEFINE_SOLVER(path_point, rig_path_point, "rigc_path.h", point_rates);
IR_DEFINE_SOLVER(path_followers, rig_path_followers, "rigc_path.h", follower_rates);
IR_DEFINE_SOLVER(path_faces, rig_path_faces, "rigc_path.h", face_rates);
IR_DEFINE_SOLVER(shape_point, rig_shape_point, "rigc_shape.h", point_rates);
IR_DEFINE_SOLVER(shape_followers, rig_shape_followers, "rigc_shape.h", follower_rates);
IR_DEFINE_SOLVER(shape_faces, rig_shape_faces, "rigc_shape.h", face_rates);
IR_DEFINE_SOLVER(shape_joints, rig_spline_lay, "rigc_spline.h", joint_rates);

void path_call_input(PathCall *call, IrValue value) {
    ARENA_PUSH(&call->arena, call->in, call->call.in_count, ir_finite(call->ir, value));
}

void path_call_begin(PathCall *call, double scale) {
    static const IrSolver *const on_paths[] = {&path_point, &path_followers, &path_faces, NULL};
    static const IrSolver *const on_shapes[] = {&shape_point, &shape_followers, &shape_faces, &shape_joints};
    const Path *path = call->path;
    call->call.solver = (call->controls ? on_shapes : on_paths)[call->job];
    call->table = call->controls ? shape_table(path, &call->arena) : path_table(path, scale, &call->arena);
    call->table.labels[0] = arena_format(call->lasting, "path \"%s\"", path->name);
    if (!call->controls) return;
    call->call.scratch_count = RIG_SHAPE_SCRATCH_SIZE(path->point_count);
    for (size_t i = 0; i < 3 * shape_control_count(path); i++) {
        IrValue place = ir_finite(call->ir, ir_scale(call->ir, scale, call->controls[i / 3].e[i % 3]));
        path_call_input(call, ir_clamp(call->ir, place, -LARGEST_SCALE, LARGEST_SCALE));
    }
}

const IrValue *path_call_end(PathCall *call, size_t out_count, const char *table_name) {
    IrValue *out = ARENA_NEW(call->lasting, IrValue, out_count);
    IrCall whole = call->call;
    whole.table = call->table.numbers;
    whole.table_count = call->table.count;
    whole.labels = call->table.labels;
    whole.shared_table = table_name;
    whole.in = call->in;
    whole.out_count = out_count;
    ir_call(call->ir, whole, out);
    arena_free(&call->arena);
    return out;
}
