#include "lower/paths/shape.h"

#include <math.h>

#include "lower/paths/table.h"
#include "lower/pose/target.h"
#include "rigc_spline.h"

// Of Blender's automatic handles: a side's length is divided by this, and counts for at most so many times
// the other side's.
#define AUTO_HANDLE_DIVISOR 2.5614
#define MOST_SIDE_RATIO 5

IR_DEFINE_SOLVER(spline_solver, rig_spline_lay, "rigc_spline.h", ir_rates_unknown);

static void apply_hook(Lowering *lowering, const Constraint *constraint, const PathHook *hook,
                       Vec3 *controls) {
    Ir *ir = lowering->ir;
    Pose curve = read_target(lowering, constraint->target);
    Transform pull = pose_relative(ir, curve, read_target(lowering, hook->target));
    pull = transform_mul(ir, pull, transform_const(ir, &hook->inverse));
    IrValue strength = ir_clamp(ir, lowering->lower_value(lowering, hook->strength), 0, 1);
    for (size_t i = 0; i < hook->control_count; i++) {
        Vec3 *at = &controls[hook->controls[i]];
        *at = vec_lerp(ir, *at, transform_point(ir, pull, *at), strength);
    }
}

// `three` are a Bezier point's left handle, itself and its right handle. The sides lead to its neighbours.
static void place_handles(Ir *ir, const PathControl *kinds, Vec3 *three, const Vec3 sides[2]) {
    IrValue lengths[2];
    Vec3 units[2];
    for (int i = 0; i < 2; i++) {
        lengths[i] = vec_length(ir, sides[i]);
        units[i] = vec_unit(ir, sides[i], (Vec3){0});
    }
    Vec3 tangent = vec_unit(ir, vec_sub(ir, units[1], units[0]), (Vec3){0});
    for (size_t i = 0; i < 2; i++) {
        IrValue length = ir_min(ir, lengths[i], ir_scale(ir, MOST_SIDE_RATIO, lengths[1 - i]));
        Vec3 smooth = vec_scale(ir, ir_scale(ir, (i ? 1 : -1) / AUTO_HANDLE_DIVISOR, length), tangent);
        Vec3 straight = vec_scale(ir, ir_const(ir, 1.0 / 3), sides[i]);
        if (kinds[2 * i].handle != HANDLE_FREE)
            three[2 * i] = vec_add(ir, three[1], kinds[2 * i].handle == HANDLE_AUTO ? smooth : straight);
    }
}

static void place_all_handles(Ir *ir, const Path *path, Vec3 *controls) {
    size_t count = path->control_count;
    for (size_t at = 1; at + 1 < count; at += 3) {
        if (path->controls[at - 1].handle == HANDLE_FREE && path->controls[at + 1].handle == HANDLE_FREE)
            continue;
        Vec3 sides[2];
        sides[0] = vec_sub(ir, controls[(at + count - 3) % count], controls[at]);
        sides[1] = vec_sub(ir, controls[(at + 3) % count], controls[at]);
        if (!path->is_closed && at == 1) sides[0] = vec_neg(ir, sides[1]);
        if (!path->is_closed && at + 2 == count) sides[1] = vec_neg(ir, sides[0]);
        place_handles(ir, &path->controls[at - 1], &controls[at - 1], sides);
    }
}

// The points of a path that keeps its shape are their own control points.
static Vec3 *control_points(Lowering *lowering, const Constraint *constraint, size_t count) {
    const Path *path = constraint->path;
    Vec3 *controls = ARENA_NEW(lowering->arena, Vec3, count);
    for (size_t i = 0; i < count; i++)
        for (int axis = 0; axis < 3; axis++)
            controls[i].e[axis] = path->control_count
                                      ? lowering->lower_value(lowering, path->controls[i].at[axis])
                                      : ir_const(lowering->ir, path->points[i].at[axis]);
    for (size_t i = 0; i < path->hook_count; i++)
        apply_hook(lowering, constraint, &path->hooks[i], controls);
    place_all_handles(lowering->ir, path, controls);
    return controls;
}

static void add_points(PathTable *table, const Path *path) {
    for (size_t i = 0; i < path->point_count; i++) {
        const PathPoint *point = &path->points[i];
        size_t terms = path->control_count ? point->weight_count : 1;
        table_add(table, "point", (double[]){point->radius, (double)terms}, 2);
        for (size_t k = 0; k < terms; k++) {
            PathWeight term = path->control_count ? point->weights[k] : (PathWeight){(int)i, 1};
            table_add(table, NULL, (double[]){term.control, term.weight}, 2);
        }
    }
}

static IrValue bounded(Ir *ir, IrValue value) {
    return ir_clamp(ir, ir_finite(ir, value), -LARGEST_SCALE, LARGEST_SCALE);
}

PathJoint *lay_joints(Lowering *lowering, const Constraint *constraint, const PathStep *steps, size_t count,
                      bool keeps_lengths) {
    Ir *ir = lowering->ir;
    Arena *arena = lowering->arena;
    const Path *path = constraint->path;
    size_t control_count = path->control_count ? path->control_count : path->point_count;
    PathTable table = {.arena = arena};
    double heading[RIG_SPLINE_HEADING_SIZE] = {path->is_closed, (double)control_count,
                                               (double)path->point_count, (double)count, keeps_lengths};
    table_add(&table, arena_format(arena, "path \"%s\"", path->name), heading, COUNT_OF(heading));
    add_points(&table, path);

    IrCall call = {&spline_solver, table.numbers, .table_count = table.count, .labels = table.labels};
    const Vec3 *controls = control_points(lowering, constraint, control_count);
    IrValue *in = ARENA_NEW(arena, IrValue, 3 * control_count + 2 * count);
    for (size_t i = 0; i < 3 * control_count; i++)
        in[call.in_count++] = bounded(ir, controls[i / 3].e[i % 3]);
    for (size_t i = 0; i < 2 * count; i++)
        in[call.in_count++] = bounded(ir, i % 2 ? steps[i / 2].reach : steps[i / 2].advance);
    call.in = in;
    call.out_count = RIG_SPLINE_JOINT_SIZE * (count + 1 + path->point_count + path->is_closed);
    IrValue *out = ARENA_NEW(arena, IrValue, call.out_count);
    ir_call(ir, call, out);

    PathJoint *joints = ARENA_NEW(arena, PathJoint, count + 1);
    for (size_t i = 0; i <= count; i++, out += RIG_SPLINE_JOINT_SIZE) {
        for (int axis = 0; axis < 3; axis++)
            joints[i].place.e[axis] = ir_clamp(ir, out[axis], -LARGEST_LENGTH, LARGEST_LENGTH);
        VEC_HINT(ir, joints[i].place, "joint");
        joints[i].radius = path_radius(ir, path, out[RIG_JOINT_RADIUS]);
        joints[i].hold = keeps_lengths ? ir_assume(ir, out[RIG_JOINT_HOLD], 0, 1) : IR_ONE;
    }
    return joints;
}

IrValue path_radius(Ir *ir, const Path *path, IrValue computed) {
    double least = path->points[0].radius, most = least;
    for (size_t i = 1; i < path->point_count; i++) {
        least = fmin(least, path->points[i].radius);
        most = fmax(most, path->points[i].radius);
    }
    return most - least < AXIS_NOISE ? ir_const(ir, path->points[0].radius)
                                     : ir_clamp(ir, computed, -LARGEST_SCALE, LARGEST_SCALE);
}
