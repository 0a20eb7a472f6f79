#include <math.h>

#include "geometry/decompose.h"
#include "lower/drivers/value.h"
#include "lower/paths/point.h"
#include "lower/paths/shape.h"
#include "lower/paths/train.h"
#include "lower/pose/shortfall.h"

enum {
    OFFSET,
    OFFSET_FACTOR,
    FORWARD_AXIS,
    UP_AXIS,
    USE_CURVE_FOLLOW,
    USE_FIXED_LOCATION,
    USE_CURVE_RADIUS,
    EVAL_TIME, // this and the rest are the curve's own settings
    PATH_DURATION,
    USE_PATH_CLAMP,
};

static const char *const forward_axes[] = {
    "FORWARD_X", "FORWARD_Y", "FORWARD_Z", "TRACK_NEGATIVE_X", "TRACK_NEGATIVE_Y", "TRACK_NEGATIVE_Z", NULL};
static const char *const up_axes[] = {"UP_X", "UP_Y", "UP_Z", NULL};
static const SettingSpec settings[] = {
    {"offset", SETTING_VALUE, 0, NULL},
    {"offset_factor", SETTING_VALUE, 0, NULL},
    {"forward_axis", SETTING_CHOICE, 1, forward_axes},
    {"up_axis", SETTING_CHOICE, 2, up_axes},
    {"use_curve_follow", SETTING_FLAG, 0, NULL},
    {"use_fixed_location", SETTING_FLAG, 0, NULL},
    {"use_curve_radius", SETTING_FLAG, 0, NULL},
    {"eval_time", SETTING_VALUE, 0, NULL},
    {"path_duration", SETTING_VALUE, 100, NULL},
    {"use_path_clamp", SETTING_FLAG, 0, NULL},
};

// A closed path repeats after `lap`, so there a driver's closing "% lap" does nothing. Without it, and
// without a limit that is thousands of laps away, a track's links differ only by a constant.
static IrValue lower_progress(const Solve *solve, int setting, double lap) {
    const Value *given = solve->constraint->settings[setting].value;
    if (!solve->constraint->path->is_closed || given->kind < VALUE_EXPRESSION)
        return lower_value(solve->lowering, given);
    Value *driver = ARENA_NEW(solve->lowering->arena, Value, 1);
    *driver = *given;
    driver->has_range &= driver->range[0] > -1e6 || driver->range[1] < 1e6;
    bool is_plain =
        driver->kind == VALUE_EXPRESSION && !driver->has_range && !driver->curve && !driver->integer;
    const Expr *root = is_plain ? driver->expression->root : NULL;
    if (root && root->kind == EXPR_MODULO && root->args[1]->kind == EXPR_NUMBER &&
        root->args[1]->number == lap) {
        Expression *dividend = ARENA_NEW(solve->lowering->arena, Expression, 1);
        *dividend = *driver->expression;
        dividend->root = root->args[0];
        driver->expression = dividend;
    }
    return lower_value(solve->lowering, driver);
}

static IrValue fraction_of(const Solve *solve) {
    Ir *ir = solve->ir;
    const Setting *set = solve->constraint->settings;
    if (set[USE_FIXED_LOCATION].flag) return lower_progress(solve, OFFSET_FACTOR, 1);
    double frames = 0;
    if (!ir_is_const(ir, solve_value(solve, PATH_DURATION), &frames) || frames <= 0) {
        refuse(solve->lowering, solve->constraint->place, "path_duration must be a positive constant");
        return IR_ZERO;
    }
    IrValue time = lower_progress(solve, EVAL_TIME, frames);
    IrValue fraction = ir_scale(ir, 1 / frames, ir_sub(ir, time, lower_progress(solve, OFFSET, frames)));
    bool stops = set[USE_PATH_CLAMP].flag && !solve->constraint->path->is_closed;
    return stops ? ir_clamp(ir, fraction, 0, 1) : fraction;
}

// Splits the fraction into what varies and a constant. Whole laps come off both.
static Wagon wagon_at(const Solve *solve, IrValue fraction) {
    Ir *ir = solve->ir;
    Wagon wagon = {.ahead = ir_offset(ir, fraction)};
    IrValue lead = ir_sub(ir, fraction, ir_const(ir, wagon.ahead));
    if (solve->constraint->path->is_closed) {
        lead = ir_mod(ir, (IrDividend){lead, lead}, IR_ONE);
        wagon.ahead -= floor(wagon.ahead);
    }
    wagon.shift.e[2] = lead;
    return wagon;
}

// Lays the forward axis along the path's Z, and the up axis along its Y.
static Mat3 heading(const Solve *solve) {
    const Setting *set = solve->constraint->settings;
    int forward = set[FORWARD_AXIS].choice % 3, up = set[UP_AXIS].choice, side = 3 - forward - up;
    Mat3 axes = MAT3_IDENTITY;
    if (forward == up) {
        refuse(solve->lowering, solve->constraint->place, "its forward and up axes are the same; change one");
        return axes;
    }
    axes.axis[forward] = (Vec3){.e[2] = ir_const(solve->ir, set[FORWARD_AXIS].choice < 3 ? 1 : -1)};
    axes.axis[up] = (Vec3){.e[1] = IR_ONE};
    axes.axis[side] = vec_cross(solve->ir, axes.axis[(side + 1) % 3], axes.axis[(side + 2) % 3]);
    return axes;
}

typedef enum { UNDISTORTED, SHIFTED, SHEARED } Distortion;

static double longest_axis(Ir *ir, Transform t) {
    Vec3 sizes = transform_sizes(ir, t);
    return fmax(ir_magnitude(ir, sizes.e[0]),
                fmax(ir_magnitude(ir, sizes.e[1]), ir_magnitude(ir, sizes.e[2])));
}

// How much of the shortfall on a gentle bend can show, for an owner that stands `offset` from the path.
static Distortion distortion_of(const Solve *solve, Pose curve, IrValue radius, Vec3 offset) {
    Ir *ir = solve->ir;
    const Rig *rig = solve->lowering->rig;
    const Path *path = solve->constraint->path;
    if (path_shears(rig, solve->bone, path)) return SHEARED;
    double reach = carried_reach(rig, solve->bone);
    double swelling = solve->constraint->settings[USE_CURVE_RADIUS].flag ? ir_magnitude(ir, radius) : 1;
    double distance = ir_magnitude(ir, vec_length(ir, offset));
    if (distance > 0) reach += distance * swelling * longest_axis(ir, pose_in(ir, curve, NULL));
    return shortfall_shows(path_shortfall_gap(path), reach) ? SHIFTED : UNDISTORTED;
}

// The owner in the spot's frame. The shortfall takes it a little toward how it would stand without any turn.
static Transform headed(const Solve *solve, PathSpot spot, Distortion distortion, Transform owner) {
    Ir *ir = solve->ir;
    Transform turned = transform_mul(ir, transform_of_mat(heading(solve)), owner);
    if (distortion == UNDISTORTED) return turned;
    Transform back = transform_inverse(ir, transform_of_quat(ir, spot.frame.turn));
    Transform unturned = transform_mul(ir, back, owner);
    turned.origin = vec_lerp(ir, turned.origin, unturned.origin, spot.shortfall);
    if (distortion == SHIFTED) return turned;
    Transform from_turn = transform_inverse(ir, transform_of_quat(ir, turned.turn));
    Mat3 axes = transform_linear(ir, transform_mul(ir, from_turn, unturned));
    for (int i = 0; i < 3; i++)
        turned.basis.axis[i] = vec_lerp(ir, turned.basis.axis[i], axes.axis[i], spot.shortfall);
    return turned;
}

// The path carries the owner as a parent would, but lends it no scale unless its radius is in use.
static Transform apply(const Solve *solve, Transform owner) {
    Ir *ir = solve->ir;
    Lowering *lowering = solve->lowering;
    const Constraint *constraint = solve->constraint;
    const Setting *set = constraint->settings;
    Wagon wagon = wagon_at(solve, fraction_of(solve));
    wagon.controls = moving_controls(lowering, constraint);
    IrValue fraction = ir_add(ir, wagon.shift.e[2], ir_const(ir, wagon.ahead));
    PathSpot spot = path_spot(lowering, constraint->path, wagon.controls, fraction, false);
    wagon.curve = read_target(lowering, constraint->target);
    wagon.own = owner;

    bool turns = set[USE_CURVE_FOLLOW].flag;
    if (turns) require_path_twist(lowering, constraint, "Follow Curve");
    Distortion distortion =
        turns ? distortion_of(solve, wagon.curve, spot.radius, owner.origin) : UNDISTORTED;
    if (turns)
        wagon.own = headed(solve, spot, distortion, owner);
    else
        spot.frame = transform_at(spot.frame, TRANSFORM_IDENTITY);
    if (set[USE_CURVE_RADIUS].flag)
        wagon.own = transform_mul(ir, transform_of_mat(mat_diagonal(vec_all(spot.radius))), wagon.own);

    Transform curve = pose_relative(ir, world_frame(lowering), wagon.curve);
    Mat3 rotation;
    IrValue scale;
    bool is_even = distortion != SHEARED && mat_is_similarity(ir, curve.basis, &rotation, &scale);
    if (is_even && !set[USE_CURVE_RADIUS].flag)
        wagon.own = transform_scaled(ir, wagon.own, vec_all(ratio_or_zero(ir, IR_ONE, ir_abs(ir, scale))));
    if (is_even && turns && distortion == UNDISTORTED && constraint->owner_space == SPACE_WORLD)
        offer_wagon(solve, wagon);

    Transform carried = transform_mul(ir, transform_mul(ir, curve, spot.frame), wagon.own);
    if (is_even || set[USE_CURVE_RADIUS].flag) return carried;
    return transform_resized(ir, carried, transform_sizes(ir, owner));
}

const ConstraintType constraint_follow_path = {
    .spec = {.type = "FOLLOW_PATH", .needs_target = true, .needs_path = true, SETTINGS(settings)},
    .apply = apply,
};
