#include "lower/ik/shape.h"

#include <math.h>

#include "lower/ik/probe.h"

enum { X, Y, Z };

// How far a rigger's eye may leave axes from parallel or square, in radians, and a point from an axis or a
// plane, in chain lengths. A solution that is too far from Blender's for it fails its trial.
static const double ASKEW = 2e-3, ASTRAY = 1e-4;

static Vec3 axis_of(const Freedom *freedom) {
    return freedom->axes.axis[0];
}

static bool are_parallel(const Steps *steps, Vec3 a, Vec3 b) {
    return ik_stays_short(steps->lowering, vec_cross(steps->ir, a, b), ASKEW);
}

static bool are_square(const Steps *steps, Vec3 a, Vec3 b) {
    return ik_stays_small(steps->lowering, vec_dot(steps->ir, a, b), ASKEW);
}

static bool are_level(const Steps *steps, Vec3 a, Vec3 b, Vec3 normal) {
    IrValue height = vec_dot(steps->ir, vec_sub(steps->ir, a, b), normal);
    return ik_stays_small(steps->lowering, height, ASTRAY * steps->size);
}

// Whether a hinge or a ball leaves the point where it is.
static bool turns_about(const Steps *steps, const Freedom *freedom, Vec3 point) {
    Vec3 offset = vec_sub(steps->ir, point, freedom->pivot);
    if (freedom->kind == FREEDOM_HINGE) offset = vec_cross(steps->ir, offset, axis_of(freedom));
    return freedom->kind != FREEDOM_SLIDE && ik_stays_short(steps->lowering, offset, ASTRAY * steps->size);
}

static bool keeps_plane(const Steps *steps, const Freedom *freedom, Vec3 normal) {
    if (freedom->kind == FREEDOM_SLIDE) return are_square(steps, axis_of(freedom), normal);
    return freedom->kind == FREEDOM_HINGE && are_parallel(steps, axis_of(freedom), normal);
}

static Vec3 normal_of(Ir *ir, Vec3 a, Vec3 b) {
    return vec_unit(ir, vec_cross(ir, a, b), (Vec3){0});
}

// A lone slide lies in many planes. Beside another slide, it takes the one that the other leaves most
// steeply.
static bool find_plane(const Steps *steps, Freedoms others, const Freedom *freedom, Vec3 *normal) {
    Ir *ir = steps->ir;
    Vec3 first = axis_of(others.at[0]), last = axis_of(others.at[others.count - 1]);
    if (others.at[0]->kind != FREEDOM_SLIDE) {
        *normal = first;
    } else if (others.at[others.count - 1]->kind != FREEDOM_SLIDE) {
        *normal = last;
    } else {
        if (others.count == 1 && freedom->kind != FREEDOM_SLIDE) return false;
        if (others.count == 1) last = normal_of(ir, first, axis_of(freedom));
        if (are_parallel(steps, first, last)) return false;
        *normal = normal_of(ir, first, last);
    }
    for (size_t i = 0; i < others.count; i++)
        if (!keeps_plane(steps, others.at[i], *normal)) return false;
    return true;
}

// The point of one hinge's axis that is nearest to another's.
static Vec3 crossing_of(Ir *ir, const Freedom *a, const Freedom *b) {
    Vec3 across = vec_cross(ir, axis_of(b), vec_cross(ir, axis_of(a), axis_of(b)));
    IrValue gap = vec_dot(ir, vec_sub(ir, b->pivot, a->pivot), across),
            slope = vec_dot(ir, axis_of(a), across);
    IrValue along = ir_div(ir, gap, ir_max(ir, slope, ir_const(ir, ASKEW * ASKEW)));
    return vec_add(ir, a->pivot, vec_scale(ir, along, axis_of(a)));
}

bool shape_find_centre(const Steps *steps, Freedoms freedoms, Vec3 *centre) {
    *centre = freedoms.at[0]->pivot;
    for (size_t i = 1; i < freedoms.count; i++)
        if (are_parallel(steps, axis_of(freedoms.at[i - 1]), axis_of(freedoms.at[i]))) return false;
    if (freedoms.count > 1) *centre = crossing_of(steps->ir, freedoms.at[0], freedoms.at[1]);
    for (size_t i = 0; i < freedoms.count; i++)
        if (!turns_about(steps, freedoms.at[i], *centre)) return false;
    return true;
}

bool shape_find_surface(const Steps *steps, Freedoms others, const Freedom *freedom, Surface *surface) {
    if (freedom->kind == FREEDOM_BALL) return false;
    bool has_plane = find_plane(steps, others, freedom, &surface->normal);
    surface->kind = SURFACE_PLANE;
    if (has_plane && !keeps_plane(steps, freedom, surface->normal)) return true;
    surface->kind = has_plane ? SURFACE_CYLINDER : SURFACE_SPHERE;
    return shape_find_centre(steps, others, &surface->centre) &&
           !turns_about(steps, freedom, surface->centre);
}

static void keep(const Steps *steps, Freedoms *kept, Freedom *freedom) {
    ARENA_PUSH(steps->lowering->arena, kept->at, kept->count, freedom);
}

static bool is_idle(const Steps *steps, Freedoms freedoms, size_t index, Vec3 tip) {
    const Freedom *hinge = freedoms.at[index];
    if (hinge->kind != FREEDOM_HINGE || !turns_about(steps, hinge, tip)) return false;
    for (size_t i = index + 1; i < freedoms.count; i++) {
        const Freedom *later = freedoms.at[i];
        bool keeps_tip_on_axis = later->kind == FREEDOM_SLIDE
                                     ? are_parallel(steps, axis_of(later), axis_of(hinge))
                                     : turns_about(steps, later, tip);
        if (!keeps_tip_on_axis) return false;
    }
    return true;
}

Freedoms shape_without_idle(const Steps *steps, Freedoms freedoms, Vec3 tip) {
    Freedoms kept = {0};
    for (size_t i = 0; i < freedoms.count; i++)
        if (!is_idle(steps, freedoms, i, tip)) keep(steps, &kept, freedoms.at[i]);
    return kept;
}

// The ball's own axis that lies along the normal: X, Z, or else Y.
static int axis_along(const Steps *steps, const Freedom *ball, Vec3 normal) {
    if (are_parallel(steps, ball->axes.axis[X], normal)) return X;
    return are_parallel(steps, ball->axes.axis[Z], normal) ? Z : Y;
}

static bool can_act_as_hinge(const Steps *steps, const Freedom *ball, Vec3 normal) {
    Vec3 own = freedom_local_direction(steps->ir, ball, normal), y = MAT3_IDENTITY.axis[Y];
    if (freedom_is_limited(ball))
        return axis_along(steps, ball, normal) != Y && are_parallel(steps, ball->start.v, own);
    return ball->twists ||
           (are_square(steps, own, y) && are_square(steps, quat_rotate(steps->ir, ball->start, own), y));
}

static void make_hinge(const Steps *steps, Freedom *ball, Vec3 normal) {
    Ir *ir = steps->ir;
    int axis = axis_along(steps, ball, normal);
    AngleLimit limit = ball->limits[axis];
    if (axis != Y &&
        ik_can_hold(steps->lowering, ir_less(ir, vec_dot(ir, ball->axes.axis[axis], normal), IR_ZERO)))
        normal = vec_neg(ir, normal);
    ball->start = (Quat){{{ball->start.v.e[axis]}}, ball->start.w};
    ball->limits[0] = (AngleLimit){limit.applies, -fabs(limit.low), fabs(limit.high)};
    ball->limits[1] = ball->limits[2] = (AngleLimit){0};
    freedom_set_hinge(ir, ball, normal,
                      ball->axes.axis[are_parallel(steps, ball->axes.axis[Y], normal) ? Z : Y]);
}

// The freedoms that work in the plane, if the others stay still; at most two, as more would leave a choice.
static Freedoms working_in_plane(const Steps *steps, Freedoms freedoms, Vec3 tip, Vec3 goal, Vec3 normal) {
    Freedoms kept = {0}, none = {0};
    if (ik_stays_short(steps->lowering, normal, 0.5) || !are_level(steps, tip, goal, normal)) return none;
    for (size_t i = 0; i < freedoms.count && kept.count <= 2; i++) {
        Freedom *freedom = freedoms.at[i];
        if (keeps_plane(steps, freedom, normal)) {
            keep(steps, &kept, freedom);
            continue;
        }
        if (freedom->kind == FREEDOM_SLIDE || !are_level(steps, freedom->pivot, tip, normal)) return none;
        if (freedom->kind == FREEDOM_HINGE) {
            if (!are_square(steps, axis_of(freedom), normal)) return none;
        } else {
            if (!can_act_as_hinge(steps, freedom, normal)) return none;
            keep(steps, &kept, freedom);
        }
    }
    return kept.count == 2 ? kept : none;
}

// A hinge's plane, or that of the triangle which the first joint makes with another and the tip.
static Vec3 plane_to_try(const Steps *steps, Freedoms freedoms, size_t index, Vec3 tip) {
    Ir *ir = steps->ir;
    const Freedom *freedom = freedoms.at[index];
    if (freedom->kind == FREEDOM_HINGE) return axis_of(freedom);
    Vec3 root = freedoms.at[0]->pivot, upper = vec_sub(ir, freedom->pivot, root);
    Vec3 normal = normal_of(ir, upper, vec_sub(ir, tip, root));
    return vec_without_noise(ir, ik_fixed_if_still(steps->lowering, normal));
}

Freedoms shape_flattened(const Steps *steps, Freedoms freedoms, Vec3 tip, Vec3 goal) {
    for (size_t i = 0; i < freedoms.count; i++) {
        Vec3 normal = plane_to_try(steps, freedoms, i, tip);
        Freedoms flat = working_in_plane(steps, freedoms, tip, goal, normal);
        for (size_t k = 0; k < flat.count; k++)
            if (flat.at[k]->kind == FREEDOM_BALL) make_hinge(steps, flat.at[k], normal);
        if (flat.count) return flat;
    }
    return freedoms;
}
