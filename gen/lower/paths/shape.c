#include "lower/paths/shape.h"

#include <math.h>

#include "lower/paths/call.h"
#include "rigc_spline.h"

// Of Blender's automatic handles: a side's length is divided by this, and counts for at most so many times
// the other side's.
#define AUTO_HANDLE_DIVISOR 2.5614
#define MOST_SIDE_RATIO 5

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
static const Vec3 *control_points(Lowering *lowering, const Constraint *constraint) {
    const Path *path = constraint->path;
    size_t count = shape_control_count(path);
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

const Vec3 *moving_controls(Lowering *lowering, const Constraint *constraint) {
    return constraint->path->control_count ? control_points(lowering, constraint) : NULL;
}

// Whether the whole path has the first control point's constant place on this axis. Most hoses stay in a
// plane, and their joints then turn about one axis.
static bool is_flat(const Ir *ir, const Path *path, const Vec3 *controls, int axis) {
    double first = 0, other = 0;
    if (!ir_is_const(ir, controls[0].e[axis], &first)) return false;
    for (size_t i = 1; i < shape_control_count(path); i++)
        if (!ir_is_const(ir, controls[i].e[axis], &other) || fabs(other - first) > AXIS_NOISE) return false;
    FOR_EACH (const PathPoint, point, path->points, path->point_count) {
        double sum = !path->control_count;
        for (size_t i = 0; i < point->weight_count; i++)
            sum += point->weights[i].weight;
        if (fabs(sum - 1) > AXIS_NOISE) return false;
    }
    return true;
}

PathJoint *lay_joints(const Solve *solve, const PathStep *steps, size_t count, bool keeps_lengths) {
    Ir *ir = solve->ir;
    Arena *arena = solve->lowering->arena;
    const Path *path = solve->constraint->path;
    const Vec3 *controls = control_points(solve->lowering, solve->constraint);
    PathCall call = {ir, arena, PATH_JOINTS, path, .controls = controls};
    path_call_begin(&call, 1);
    table_add(&call.table, "chain", (double[]){(double)count, keeps_lengths}, RIG_SPLINE_TAIL_SIZE);
    for (size_t i = 0; i < 2 * count; i++) {
        IrValue length = ir_finite(ir, i % 2 ? steps[i / 2].reach : steps[i / 2].advance);
        path_call_input(&call, ir_clamp(ir, length, -LARGEST_SCALE, LARGEST_SCALE));
    }
    const IrValue *out = path_call_end(&call, RIG_SPLINE_JOINT_SIZE * (count + 1),
                                       arena_format(arena, "chain%d", solve->bone + 1));

    PathJoint *joints = ARENA_NEW(arena, PathJoint, count + 1);
    for (size_t i = 0; i <= count; i++, out += RIG_SPLINE_JOINT_SIZE) {
        for (int axis = 0; axis < 3; axis++)
            joints[i].place.e[axis] = is_flat(ir, path, controls, axis)
                                          ? controls[0].e[axis]
                                          : ir_clamp(ir, out[axis], -LARGEST_LENGTH, LARGEST_LENGTH);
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
