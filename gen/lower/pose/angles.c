#include "lower/pose/angles.h"

#include <math.h>

#include "geometry/decompose.h"
#include "lower/pose/angle_rates.h"
#include "rigc_euler.h"

const char *const EULER_ORDERS[] = {"AUTO", "XYZ", "XZY", "YXZ", "YZX", "ZXY", "ZYX", NULL};
const char *const ROTATION_READINGS[] = {"AUTO",          "XYZ",           "XZY",           "YXZ",
                                         "YZX",           "ZXY",           "ZYX",           "QUATERNION",
                                         "SWING_TWIST_X", "SWING_TWIST_Y", "SWING_TWIST_Z", NULL};

IR_DEFINE_SOLVER(SMALLEST, rig_solve_euler, "rigc_euler.h", euler_rates_of_matrix);
IR_DEFINE_SOLVER(NEAREST, rig_solve_euler_near, "rigc_euler.h", euler_rates_of_matrix);
IR_DEFINE_SOLVER(OF_ANGLES, rig_solve_euler_of_angles, "rigc_euler.h", euler_rates_of_angles);
IR_DEFINE_SOLVER(UNWRAP, rig_solve_euler_unwrap, "rigc_euler.h", euler_rates_unwrapped);

enum { NO_AXIS = -1, MATRIX_INPUTS = 9 };

RotationMode euler_order_of(const Lowering *lowering, int bone) {
    RotationMode mode = bone == NO_INDEX ? ROTATION_XYZ : lowering->rig->bones[bone].rotation_mode;
    return mode <= ROTATION_ZYX ? mode : ROTATION_XYZ;
}

RotationMode chosen_mode(const Lowering *lowering, int bone, int choice) {
    if (choice == 0) return euler_order_of(lowering, bone);
    int mode = choice - 1;
    return (RotationMode)(mode <= ROTATION_QUATERNION
                              ? mode
                              : mode - ROTATION_QUATERNION - 1 + ROTATION_SWING_TWIST_X);
}

static Vec3 call(Lowering *lowering, const IrSolver *solver, const IrValue *in, size_t in_count) {
    double table[RIG_EULER_TABLE_SIZE], number;
    table[RIG_EULER_GIMBAL_COSINE] = is_blender_from(lowering->rig, 4, 0) ? 3.75e-5 : 1.9e-6;
    table[RIG_EULER_ALWAYS_UNWRAP] = is_blender_from(lowering->rig, 3, 6) ? M_PI : 5.1;
    Vec3 angles;
    IrCall call = {solver, table, in, COUNT_OF(table), in_count, .out_count = 3};
    call.labels = (const char *[RIG_EULER_TABLE_SIZE]){
        [RIG_EULER_GIMBAL_COSINE] = "the cosine below which this Blender sees gimbal lock",
        [RIG_EULER_ALWAYS_UNWRAP] = "the difference in radians from which it always unwraps"};
    ir_call(lowering->ir, call, angles.e);
    for (int i = 0; i < 3; i++)
        if (ir_is_const(lowering->ir, angles.e[i], &number) && fabs(number) < AXIS_NOISE / 2)
            angles.e[i] = IR_ZERO;
    return angles;
}

// Angles that are already known save the arctangents, which lose accuracy near gimbal lock. Returns the
// count.
static size_t put_rotation(Ir *ir, Transform unit, RotationMode order, double sign, IrValue *in) {
    const int *axes = euler_axes(order);
    if (transform_has_hinted_angles(ir, unit, order)) {
        for (int i = 0; i < 3; i++)
            in[i] = principal_angle(ir, ir_scale(ir, sign, unit.euler_hint.e[axes[i]]));
        return 3;
    }
    Mat3 m = transform_linear(ir, unit);
    for (int i = 0; i < MATRIX_INPUTS; i++)
        in[i] = m.axis[axes[i / 3]].e[axes[i % 3]];
    return MATRIX_INPUTS;
}

// The solvers know only XYZ. Another order is that one with the axes renamed, which may mirror the angles.
// `reference` may be NULL.
static Vec3 solve_euler(Lowering *lowering, Transform unit, RotationMode order, const Vec3 *reference) {
    Ir *ir = lowering->ir;
    const int *axes = euler_axes(order);
    double sign = (axes[0] + 1) % 3 == axes[1] ? 1 : -1, reach = reference ? 3 * M_PI : M_PI;
    IrValue in[MATRIX_INPUTS + 3];
    size_t count = put_rotation(ir, unit, order, sign, in);
    const IrSolver *solver = count < MATRIX_INPUTS ? &OF_ANGLES : reference ? &NEAREST : &SMALLEST;
    for (int i = 0; solver != &SMALLEST && i < 3; i++)
        in[count++] = reference ? ir_scale(ir, sign, reference->e[axes[i]]) : IR_ZERO;

    Vec3 solved = call(lowering, solver, in, count);
    Vec3 angles;
    for (int i = 0; i < 3; i++)
        angles.e[axes[i]] = ir_scale(ir, sign, ir_assume(ir, solved.e[i], -reach, reach));
    return angles;
}

// The one axis that a vector lies along; X for the zero vector.
static int only_axis(Vec3 a) {
    for (int i = 0; i < 3; i++)
        if (a.e[(i + 1) % 3] == IR_ZERO && a.e[(i + 2) % 3] == IR_ZERO) return i;
    return NO_AXIS;
}

// The angle of a turn about one axis, give or take a whole turn.
static IrValue hinge_angle(Ir *ir, Quat q, int axis) {
    return q.v.e[axis] == IR_ZERO ? IR_ZERO : ir_scale(ir, 2, ir_atan2(ir, q.v.e[axis], q.w));
}

// The axis of a rotation about one axis alone, with its angle as from hinge_angle. Otherwise NO_AXIS.
static int as_hinge(Ir *ir, Transform unit, Vec3 *angles) {
    if (!transform_is_rigid(ir, unit)) return NO_AXIS;
    Quat q = transform_quat(ir, unit);
    int axis = only_axis(q.v);
    *angles = (Vec3){0};
    if (axis != NO_AXIS) angles->e[axis] = hinge_angle(ir, q, axis);
    return axis;
}

IrValue principal_angle(Ir *ir, IrValue angle) {
    angle = ir_wrap_angle(ir, angle);
    if (ir_magnitude(ir, angle) <= M_PI) return angle;

    // the wrap may leave a little more than half a turn
    IrValue size = ir_abs(ir, angle);
    IrValue turn = ir_const(ir, 2 * M_PI), over = ir_less(ir, ir_const(ir, M_PI), size);
    IrValue is_negative = ir_less(ir, angle, IR_ZERO);
    turn = ir_select(ir, is_negative, turn, ir_neg(ir, turn));
    return ir_assume(ir, ir_select(ir, over, ir_add(ir, angle, turn), angle), -M_PI, M_PI);
}

Vec3 euler_angles(Lowering *lowering, Transform t, RotationMode order) {
    Transform unit = transform_normalised(lowering->ir, t);
    Vec3 angles;
    int axis = as_hinge(lowering->ir, unit, &angles);
    if (axis == NO_AXIS) return solve_euler(lowering, unit, order, NULL);
    angles.e[axis] = principal_angle(lowering->ir, angles.e[axis]);
    return angles;
}

Vec3 euler_angles_near(Lowering *lowering, Transform t, RotationMode order, Vec3 reference) {
    Ir *ir = lowering->ir;
    Transform unit = transform_normalised(ir, t);
    Vec3 angles;
    int axis = as_hinge(ir, unit, &angles);
    if (axis != NO_AXIS) {
        // a hinge's other solution has half turns on both other axes, so it is never nearer to small ones
        double aside =
            ir_magnitude(ir, reference.e[(axis + 1) % 3]) + ir_magnitude(ir, reference.e[(axis + 2) % 3]);
        if (aside < 1.5 || angles.e[axis] == IR_ZERO) return angles;
    }
    return solve_euler(lowering, unit, order, &reference);
}

Vec3 euler_unwrapped(Lowering *lowering, Vec3 angles, Vec3 reference) {
    const IrValue *a = angles.e, *r = reference.e;
    if (vec_same(reference, (Vec3){0})) return angles;
    return call(lowering, &UNWRAP, (IrValue[]){a[0], a[1], a[2], r[0], r[1], r[2]}, 6);
}

// From 4.0, Blender leaves a quaternion as it is if its length is nearly 1.
static Quat sheared_quaternion(Lowering *lowering, Mat3 m) {
    Ir *ir = lowering->ir;
    IrValue pivot;
    Quat q = quat_multiple(ir, m, &pivot);
    IrValue squared = vec_dot(ir, q.v, q.v);
    squared = ir_add(ir, squared, ir_mul(ir, q.w, q.w));
    if (is_blender_from(lowering->rig, 4, 0)) {
        IrValue nominal = ir_scale(ir, 4, pivot), gap = ir_abs(ir, ir_sub(ir, squared, nominal));
        squared = ir_select(ir, ir_less(ir, gap, ir_scale(ir, 6e-4, nominal)), nominal, squared);
    }
    IrValue scale = ratio_or_zero(ir, IR_ONE, ir_sqrt(ir, squared));
    q.v = vec_scale(ir, scale, q.v);
    q.w = ir_mul(ir, scale, q.w);
    return q;
}

Quat rotation_quaternion(Lowering *lowering, Transform t) {
    Ir *ir = lowering->ir;
    Transform rotation = transform_decompose(ir, t).rotation;
    if (transform_is_square(ir, t)) return quat_with_positive_w(ir, transform_quat(ir, rotation));
    return quat_with_positive_w(ir, sheared_quaternion(lowering, transform_linear(ir, rotation)));
}

// 2 acos of w, and 2 asin of the others. A unit quaternion gives each from its other three components, which
// stays exact at the ends of the range.
static Quat as_angles(Ir *ir, Quat q, bool is_unit) {
    Quat angles = {0};
    q.w = ir_abs(ir, q.w);
    angles.w = ir_scale(ir, 2, is_unit ? ir_atan2(ir, vec_length(ir, q.v), q.w) : ir_acos(ir, q.w));
    for (int i = 0; i < 3; i++) {
        if (q.v.e[i] == IR_ZERO) continue;
        Vec3 others = q.v;
        others.e[i] = q.w;
        IrValue half = is_unit ? ir_atan2(ir, q.v.e[i], vec_length(ir, others)) : ir_asin(ir, q.v.e[i]);
        angles.v.e[i] = ir_scale(ir, 2, half);
    }
    return angles;
}

IrValue rotation_difference(Lowering *lowering, Transform first, Transform second) {
    Ir *ir = lowering->ir;
    bool is_unit = transform_is_square(ir, first) && transform_is_square(ir, second);
    Quat back = quat_inverse(ir, rotation_quaternion(lowering, first));
    return as_angles(ir, quat_mul(ir, back, rotation_quaternion(lowering, second)), is_unit).w;
}

static Quat swing_and_twist(Lowering *lowering, Transform t, int axis) {
    Ir *ir = lowering->ir;
    Quat angles = {0};
    int hinge = as_hinge(ir, transform_normalised(ir, t), &angles.v);
    if (hinge != NO_AXIS) {
        angles.v.e[hinge] = principal_angle(ir, angles.v.e[hinge]);
        angles.w = hinge == axis ? IR_ZERO : ir_abs(ir, angles.v.e[hinge]);
        return angles;
    }

    Quat q = rotation_quaternion(lowering, t), twist = {.w = q.w};
    twist.v.e[axis] = q.v.e[axis];
    Quat swing = quat_mul(ir, q, quat_inverse(ir, quat_unit(ir, twist, QUAT_IDENTITY)));
    swing.v.e[axis] = IR_ZERO;
    angles = as_angles(ir, swing, transform_is_square(ir, t));
    angles.v.e[axis] = hinge_angle(ir, q, axis);
    return angles;
}

Quat rotation_angles(Lowering *lowering, Transform t, RotationMode mode) {
    if (mode <= ROTATION_ZYX) return (Quat){.v = euler_angles(lowering, t, mode)};
    if (mode != ROTATION_QUATERNION) return swing_and_twist(lowering, t, (int)mode - ROTATION_SWING_TWIST_X);
    Quat q = rotation_quaternion(lowering, t);
    return as_angles(lowering->ir, q, transform_is_square(lowering->ir, t));
}
