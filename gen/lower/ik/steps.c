#include "lower/ik/steps.h"

#include <math.h>

#include "lower/ik/probe.h"
#include "rigc_math.h"

enum { X, Y, Z };

// Its square is still a normal float.
static const double TINY = 1e-18;

// A stretching bone keeps this share of the chain's length.
static const double LEAST_LENGTH = 0.001;

// A chain that starts straight bends the way that its limit leaves more room, as if it had by this angle.
static const double NUDGE = 1e-3;

// In chain lengths.
static const double ON_AXIS = 1e-5;

// A vector in a hinge's plane, or the cosine and sine of an angle times one factor.
typedef struct {
    IrValue x, y;
} Vec2;

static IrValue dot2(Ir *ir, Vec2 a, Vec2 b) {
    return vec_dot(ir, (Vec3){{a.x, a.y}}, (Vec3){{b.x, b.y}});
}

// The angle from one vector to another, times both lengths.
static Vec2 angle_between(Ir *ir, Vec2 from, Vec2 to) {
    IrValue cosine = dot2(ir, from, to);
    return (Vec2){cosine, dot2(ir, (Vec2){ir_neg(ir, from.y), from.x}, to)};
}

static Vec2 in_plane(Vec3 local) {
    return (Vec2){local.e[1], local.e[2]};
}

static IrValue at_least(Ir *ir, IrValue value, double least) {
    return ir_max(ir, value, ir_const(ir, least));
}

static IrValue held_within(Ir *ir, IrValue value, IrValue size) {
    return ir_min(ir, ir_max(ir, value, ir_neg(ir, size)), size);
}

static IrValue length2(Ir *ir, Vec2 a) {
    return ir_sqrt(ir, at_least(ir, dot2(ir, a, a), TINY * TINY));
}

static IrValue sign_of(Ir *ir, IrValue value) {
    IrValue is_negative = ir_less(ir, value, IR_ZERO);
    return ir_select(ir, is_negative, ir_const(ir, -1), IR_ONE);
}

static Quat about_x(IrValue half_sine, IrValue half_cosine) {
    return (Quat){{{half_sine}}, half_cosine};
}

// From tan(a/2) = y / (r + x) = (r - x) / y. Each form is exact on one side.
static Quat turn_by(Ir *ir, Vec2 angle, IrValue length) {
    Vec2 half = {ir_add(ir, length, ir_abs(ir, angle.x)), angle.y};
    IrValue scale = ir_inverse_root(ir, dot2(ir, half, half)), is_behind = ir_less(ir, angle.x, IR_ZERO);
    IrValue greater = ir_assume(ir, ir_whole_product(ir, half.x, scale), 0, 1);
    IrValue lesser = ir_assume(ir, ir_whole_product(ir, half.y, scale), -1, 1);
    IrValue sine = ir_select(ir, is_behind, greater, lesser);
    return about_x(sine, ir_select(ir, is_behind, lesser, greater));
}

static void note_stop(Steps *steps, IrValue condition) {
    steps->is_stopped = ir_or(steps->ir, steps->is_stopped, condition);
}

static void note_slack(Steps *steps, IrValue slack) {
    note_stop(steps, ir_less(steps->ir, slack, IR_ZERO));
    steps->slack = ir_min(steps->ir, steps->slack, slack);
}

// The turn from `start` to the middle of a limit.
static Quat to_middle(Ir *ir, AngleLimit limit, Quat start) {
    Quat middle = quat_about(ir, MAT3_IDENTITY.axis[X], ir_const(ir, (limit.low + limit.high) / 2));
    return quat_mul(ir, quat_inverse(ir, start), middle);
}

// A turn about X from `start`, held at the nearer end of its limit.
static Quat within_limit(Steps *steps, AngleLimit limit, Quat start, Quat turn) {
    if (!limit.applies) return turn;
    Ir *ir = steps->ir;
    double quarter = fmax(limit.high - limit.low, 0) / 4, most = rig_sin(quarter);
    Quat middle = to_middle(ir, limit, start);
    Quat off = quat_with_positive_w(ir, quat_mul(ir, quat_inverse(ir, middle), turn));
    IrValue least_cosine = ir_const(ir, rig_cos(quarter)), sine = ir_clamp(ir, off.v.e[X], -most, most);
    note_stop(steps, ir_less(ir, off.w, least_cosine));
    return quat_mul(ir, middle, about_x(sine, ir_max(ir, off.w, least_cosine)));
}

static void turn_hinge(Steps *steps, Freedom *hinge, Quat turn) {
    hinge->turn = within_limit(steps, hinge->limits[0], hinge->start, turn);
    ir_name(steps->ir, hinge->turn.v.e[X], "ik_half_sin");
    ir_name(steps->ir, hinge->turn.w, "ik_half_cos");
}

static void shift_slide(Steps *steps, Freedom *slide, IrValue shift) {
    Ir *ir = steps->ir;
    IrValue least = ir_sub(ir, ir_const(ir, LEAST_LENGTH * steps->size), slide->length);
    note_stop(steps, ir_less(ir, shift, least));
    slide->shift = ik_within_sight(ir, (Vec3){{ir_max(ir, shift, least)}}, steps->size).e[0];
    ir_name(ir, slide->shift, "ik_shift");
}

bool freedom_is_limited(const Freedom *freedom) {
    return freedom->limits[X].applies || freedom->limits[Y].applies || freedom->limits[Z].applies;
}

// The bound on one coordinate of a swing's quaternion, on the side where it lies.
static IrValue swing_bound(Ir *ir, AngleLimit limit, IrValue coordinate) {
    IrValue low = ir_const(ir, fmax(fabs(rig_sin(limit.low / 2)), 1e-9));
    IrValue high = ir_const(ir, fmax(fabs(rig_sin(limit.high / 2)), 1e-9));
    return ir_select(ir, ir_less(ir, coordinate, IR_ZERO), low, high);
}

// Limits on both X and Z make a quarter of an ellipse in each quadrant, as in rig_ik_try_step.
static Quat swing_within_limits(Steps *steps, const AngleLimit limits[3], Quat swing) {
    Ir *ir = steps->ir;
    Vec3 shares = {0};
    for (int axis = X; axis <= Z; axis += Z)
        if (limits[axis].applies)
            shares.e[axis] = ir_div(ir, swing.v.e[axis], swing_bound(ir, limits[axis], swing.v.e[axis]));
    IrValue excess = vec_length(ir, shares);
    note_stop(steps, ir_less(ir, IR_ONE, excess));
    for (int axis = X; axis <= Z; axis += Z)
        if (limits[axis].applies) swing.v.e[axis] = ir_div(ir, swing.v.e[axis], at_least(ir, excess, 1));
    swing.v.e[Y] = IR_ZERO;
    swing.w = ir_sqrt(ir, ir_sub(ir, IR_ONE, vec_dot(ir, swing.v, swing.v)));
    return quat_assume_unit(ir, swing);
}

// `whole` is the turn from rest.
static void pose_ball(Steps *steps, Freedom *ball, Quat whole) {
    Ir *ir = steps->ir;
    if (freedom_is_limited(ball)) {
        Quat twist = ik_twist_of(ir, whole);
        Quat swing = quat_with_positive_w(ir, quat_mul(ir, whole, quat_inverse(ir, twist)));
        twist = within_limit(steps, ball->limits[Y], QUAT_IDENTITY, about_x(twist.v.e[Y], twist.w));
        swing = swing_within_limits(steps, ball->limits, swing);
        whole = quat_mul(ir, swing, (Quat){{.e[Y] = twist.v.e[X]}, twist.w});
    }
    ball->turn = quat_mul(ir, quat_inverse(ir, ball->start), whole);
}

void step_turn_ball(Steps *steps, Freedom *ball, Quat turn) {
    ball->turn = turn;
    if (freedom_is_limited(ball)) pose_ball(steps, ball, quat_mul(steps->ir, ball->start, turn));
}

// For a multiple of a quaternion whose w is not negative. Like Blender's iteration, an aim then stays as it
// is where its goal lies straight behind it.
static Quat unit_turn(Ir *ir, Quat q) {
    q.w = at_least(ir, q.w, 1e-14);
    return quat_unit(ir, q, QUAT_IDENTITY);
}

// The one turn without twist that takes direction p to direction g is (Y x (g - p), Y . (g + p)).
static Quat swing_between(Ir *ir, Vec3 point, Vec3 goal) {
    bool is_along_y = point.e[X] == IR_ZERO && point.e[Z] == IR_ZERO && ir_range(ir, point.e[Y]).low >= 0;
    Vec3 from = is_along_y ? MAT3_IDENTITY.axis[Y] : vec_unit(ir, point, MAT3_IDENTITY.axis[Y]);
    from = vec_scale(ir, vec_length(ir, goal), from);
    Quat q = {.v = vec_cross(ir, MAT3_IDENTITY.axis[Y], vec_sub(ir, goal, from))};
    q.w = ir_add(ir, goal.e[Y], from.e[Y]);
    return is_along_y ? unit_turn(ir, q) : quat_unit(ir, q, QUAT_IDENTITY);
}

static Quat shortest_arc(Ir *ir, Vec3 point, Vec3 goal) {
    IrValue squares = vec_dot(ir, point, point), ahead = vec_dot(ir, point, goal);
    IrValue lengths = ir_sqrt(ir, ir_mul(ir, squares, vec_dot(ir, goal, goal)));
    Vec3 normal = vec_cross(ir, point, goal);
    return unit_turn(ir, (Quat){normal, ir_add(ir, lengths, ahead)});
}

void step_aim(Steps *steps, Freedom *freedom, Vec3 point, Vec3 goal) {
    Ir *ir = steps->ir;
    point = freedom_local_point(ir, freedom, point);
    goal = freedom_local_point(ir, freedom, goal);
    if (freedom->kind == FREEDOM_SLIDE) {
        shift_slide(steps, freedom, ir_sub(ir, goal.e[0], point.e[0]));
    } else if (freedom->kind == FREEDOM_HINGE) {
        Vec2 angle = angle_between(ir, in_plane(point), in_plane(goal));
        turn_hinge(steps, freedom, turn_by(ir, angle, length2(ir, angle)));
    } else if (freedom->twists) {
        step_turn_ball(steps, freedom, shortest_arc(ir, point, goal));
    } else {
        pose_ball(steps, freedom, swing_between(ir, point, quat_rotate(ir, freedom->start, goal)));
    }
}

static IrValue squared_radius(Ir *ir, Surface surface) {
    Vec3 spoke = vec_sub(ir, surface.through, surface.centre);
    if (surface.kind == SURFACE_CYLINDER) spoke = vec_cross(ir, spoke, surface.normal);
    return vec_dot(ir, spoke, spoke);
}

// Solves a cos t + b sin t = level, where `terms` is (a, b). With p the direction of (a, b), the solutions
// are t = p - side * acos(level / |terms|).
static Quat turn_to_level(Steps *steps, Vec2 terms, IrValue level, IrValue side) {
    Ir *ir = steps->ir;
    IrValue squared = at_least(ir, dot2(ir, terms, terms), TINY), length = ir_sqrt(ir, squared);
    IrValue room = ir_sub(ir, squared, ir_mul(ir, level, level));
    if (level == IR_ZERO) {
        note_slack(steps, ir_scale(ir, 1 / (steps->size * steps->size), squared));
        Vec2 across = {ir_mul(ir, side, terms.y), ir_neg(ir, ir_mul(ir, side, terms.x))};
        return turn_by(ir, across, length);
    }
    note_slack(steps, ir_div(ir, room, squared));
    IrValue most = ir_sqrt(ir, ir_sub(ir, IR_ONE, steps->least_bend)); // the largest cosine

    // fixed terms leave two roots that do not wait for each other, and no division
    if (ir_is_const(ir, terms.x, NULL) && ir_is_const(ir, terms.y, NULL)) {
        IrValue half = ir_const(ir, 0.5), share = held_within(ir, ir_div(ir, level, length), most);
        IrValue cosine = ir_sqrt(ir, ir_add(ir, half, ir_scale(ir, 0.5, share)));
        IrValue sine = ir_sqrt(ir, ir_sub(ir, half, ir_scale(ir, 0.5, share)));
        Quat back = about_x(ir_neg(ir, ir_mul(ir, side, sine)), cosine);
        return quat_mul(ir, turn_by(ir, terms, length), back);
    }
    Vec2 back = {.x = held_within(ir, level, ir_mul(ir, most, length))};
    back.y = ir_mul(ir, side, ir_sqrt(ir, ir_max(ir, room, ir_mul(ir, steps->least_bend, squared))));
    return turn_by(ir, angle_between(ir, back, terms), squared);
}

// 1 or -1: the way in which a limit leaves the hinge more room. 0 if it has none.
static IrValue roomier_way(Ir *ir, const Freedom *hinge) {
    if (!hinge->limits[0].applies) return IR_ZERO;
    Quat middle = to_middle(ir, hinge->limits[0], hinge->start);
    return sign_of(ir, ir_mul(ir, middle.v.e[X], middle.w));
}

static Vec3 moved_by(Ir *ir, Freedom *freedom, Vec3 point, bool backward) {
    return (backward ? freedoms_move_back : freedoms_move)(ir, (Freedoms){&freedom, 1}, point);
}

// Where a free hinge takes a point into a plane through its axis. Later steps need not wait for the angle.
static Vec3 swung_into_plane(Ir *ir, const Freedom *hinge, Vec3 local, Vec2 normal, Vec2 terms,
                             IrValue side) {
    IrValue length = ir_sqrt(ir, at_least(ir, dot2(ir, terms, terms), TINY));
    IrValue squared = at_least(ir, dot2(ir, normal, normal), TINY);
    IrValue reach = ir_div(ir, ir_mul(ir, side, length), squared);
    local.e[Y] = ir_mul(ir, reach, normal.y);
    local.e[Z] = ir_neg(ir, ir_mul(ir, reach, normal.x));
    return vec_add(ir, hinge->pivot, mat_apply(ir, hinge->axes, local));
}

static Vec3 meet_by_hinge(Steps *steps, Freedom *hinge, Surface surface, Vec3 point, Vec3 start,
                          bool backward) {
    Ir *ir = steps->ir;
    Vec3 local = freedom_local_point(ir, hinge, point), pull;
    IrValue level;
    if (surface.kind == SURFACE_PLANE) {
        pull = freedom_local_direction(ir, hinge, surface.normal);
        level = vec_dot(ir, surface.normal, vec_sub(ir, surface.through, hinge->pivot));
        level = ir_sum(ir, (IrValue[]){level, ir_neg(ir, ir_mul(ir, pull.e[0], local.e[0]))}, 2);
    } else {
        // the law of cosines
        pull = freedom_local_point(ir, hinge, surface.centre);
        Vec3 arm = local;
        arm.e[0] = surface.kind == SURFACE_SPHERE ? ir_sub(ir, local.e[0], pull.e[0]) : IR_ZERO;
        IrValue squares = vec_dot(ir, arm, arm);
        squares = ir_add(ir, squares, dot2(ir, in_plane(pull), in_plane(pull)));
        level = ir_scale(ir, 0.5, ir_sub(ir, squares, squared_radius(ir, surface)));
    }

    // the branch is the sign of the equation's slope in the starting pose
    Vec2 at_start = angle_between(ir, in_plane(freedom_local_point(ir, hinge, start)), in_plane(pull));
    IrValue nudge = ir_scale(ir, backward ? -NUDGE : NUDGE, roomier_way(ir, hinge));
    IrValue side = sign_of(ir, ir_sub(ir, at_start.y, ir_mul(ir, nudge, at_start.x)));
    Vec2 terms = angle_between(ir, in_plane(local), in_plane(pull));
    if (surface.kind != SURFACE_PLANE)
        side = ir_select(ir, steps->jumps, ir_neg(ir, side), side);
    else if (ik_stays_small(steps->lowering, dot2(ir, at_start, at_start), pow(ON_AXIS * steps->size, 2)))
        side =
            sign_of(ir, terms.y); // a point that starts on the axis is on neither, and takes the shorter turn
    Quat turn = turn_to_level(steps, terms, level, side);
    turn_hinge(steps, hinge, backward ? quat_inverse(ir, turn) : turn);
    if (surface.kind == SURFACE_PLANE && level == IR_ZERO && !freedom_is_limited(hinge) &&
        vec_is_const(ir, pull, NULL))
        return swung_into_plane(ir, hinge, local, in_plane(pull), terms, side);
    return moved_by(ir, hinge, point, backward);
}

static IrValue shift_to(Steps *steps, const Freedom *slide, Surface surface, Vec3 point, Vec3 start) {
    Ir *ir = steps->ir;
    Vec3 direction = slide->axes.axis[0];
    if (surface.kind == SURFACE_PLANE) {
        IrValue slope = vec_dot(ir, surface.normal, direction);
        IrValue height = vec_dot(ir, surface.normal, vec_sub(ir, surface.through, point));
        IrValue run = ir_div(ir, slope, at_least(ir, ir_mul(ir, slope, slope), TINY));
        return ir_mul(ir, height, run);
    }
    Vec3 spoke = vec_sub(ir, point, surface.centre), aside = vec_cross(ir, spoke, direction);
    if (surface.kind == SURFACE_CYLINDER) aside = (Vec3){{vec_dot(ir, aside, surface.normal)}};
    IrValue squared = squared_radius(ir, surface), room = ir_sub(ir, squared, vec_dot(ir, aside, aside));
    note_slack(steps, ir_div(ir, room, at_least(ir, squared, TINY)));

    IrValue side = sign_of(ir, vec_dot(ir, vec_sub(ir, start, surface.centre), direction));
    IrValue ahead = ir_mul(ir, side, ir_sqrt(ir, room));
    return ir_sub(ir, ahead, vec_dot(ir, spoke, direction));
}

Vec3 step_meet(Steps *steps, Freedom *freedom, Surface surface, Vec3 point, Vec3 start, bool backward) {
    if (freedom->kind == FREEDOM_HINGE) return meet_by_hinge(steps, freedom, surface, point, start, backward);
    IrValue shift = shift_to(steps, freedom, surface, point, start);
    shift_slide(steps, freedom, backward ? ir_neg(steps->ir, shift) : shift);
    return moved_by(steps->ir, freedom, point, backward);
}
