// No constraint of Blender's, but its Curve modifier at work on one face of a mesh. The owner starts as that
// mesh's frame, and ends on the bent face, as an instance does.
#include <math.h>

#include "geometry/decompose.h"
#include "lower/paths/point.h"
#include "lower/paths/shape.h"
#include "lower/paths/table.h"
#include "lower/paths/train.h"

enum { DEFORM_AXIS, USE_RADIUS, FACE_SCALE, BEFORE, AFTER };

static const char *const deform_axes[] = {"POS_X", "POS_Y", "POS_Z", "NEG_X", "NEG_Y", "NEG_Z", NULL};
static const SettingSpec settings[] = {
    {"deform_axis", SETTING_CHOICE, 0, deform_axes},
    {"use_radius", SETTING_FLAG, 1, NULL},
    {"face_scale", SETTING_VALUE, 0, NULL},
    {"before", SETTING_FRAME, 0, NULL},
    {"after", SETTING_FRAME, 0, NULL},
};

// A vector of the curve's space as x and y across the path, and a fraction of its length; or a distance, if
// that length may change.
static Vec3 path_coordinates(const Solve *solve, Vec3 v) {
    Ir *ir = solve->ir;
    int choice = solve->constraint->settings[DEFORM_AXIS].choice, axis = choice % 3;
    const Path *path = solve->constraint->path;
    IrValue along = ir_scale(ir, path->control_count ? 1 : 1 / path_length(path), v.e[axis]);
    IrValue next = v.e[(axis + 1) % 3], last = v.e[(axis + 2) % 3];
    return choice < 3 ? (Vec3){{next, last, along}} : vec_neg(ir, (Vec3){{last, next, along}});
}

// In the mesh's space.
static Vec3 bent_corner(const Solve *solve, const Vec3 *controls, Vec3 coordinates, Transform to_mesh) {
    Ir *ir = solve->ir;
    PathSpot spot =
        path_spot(solve->lowering, solve->constraint->path, controls, coordinates.e[2], controls != NULL);
    coordinates.e[2] = IR_ZERO;
    if (solve->constraint->settings[USE_RADIUS].flag) coordinates = vec_scale(ir, spot.radius, coordinates);
    return transform_point(ir, to_mesh, transform_point(ir, spot.frame, coordinates));
}

static Transform face_frame(const Solve *solve, const Vec3 *corners) {
    Ir *ir = solve->ir;
    size_t count = solve->constraint->corner_count;
    Vec3 sum = corners[0], normal = {0}, last = {0};
    for (size_t i = 1; i < count; i++) {
        Vec3 spoke = vec_sub(ir, corners[i], corners[0]);
        normal = vec_add(ir, normal, vec_cross(ir, last, spoke));
        sum = vec_add(ir, sum, corners[i]);
        last = spoke;
    }
    Mat3 axes;
    axes.axis[2] = vec_unit(ir, normal, MAT3_IDENTITY.axis[2]);
    Vec3 across = vec_cross(ir, axes.axis[2], vec_sub(ir, corners[1], corners[0]));
    axes.axis[1] = vec_unit(ir, across, MAT3_IDENTITY.axis[1]);
    axes.axis[0] = vec_cross(ir, axes.axis[1], axes.axis[2]);
    Transform frame = transform_of_quat(ir, quat_from_mat(ir, axes));
    frame.origin = vec_scale(ir, ir_const(ir, 1 / (double)count), sum);
    IrValue scale = solve_value(solve, FACE_SCALE);
    if (scale == IR_ZERO) return frame;
    IrValue side = ir_sqrt(ir, ir_scale(ir, 0.5, vec_length(ir, normal)));
    return transform_scaled(ir, frame, vec_all(ir_mul(ir, scale, side)));
}

static bool is_even_scale(Ir *ir, Mat3 m, double *scale) {
    ir_is_const(ir, m.axis[0].e[0], scale);
    for (int i = 0; i < 9; i++) {
        double entry;
        if (!ir_is_const(ir, m.axis[i / 3].e[i % 3], &entry)) return false;
        if (fabs(entry - (i % 4 ? 0 : *scale)) > AXIS_NOISE * fabs(*scale)) return false;
    }
    return *scale > 0;
}

// A train finds faces in the curve's space, which does if the mesh is only turned and evenly scaled in it.
static void offer(const Solve *solve, Wagon wagon, Transform to_curve, Transform before, Transform after) {
    Ir *ir = solve->ir;
    Mat3 linear = transform_linear(ir, to_curve), rotation;
    IrValue size;
    double mesh = 0, own = 0;
    if (!mat_is_const(ir, linear) || !mat_is_similarity(ir, linear, &rotation, &size)) return;
    if (!ir_is_const(ir, size, &mesh) || mesh <= 0 || solve_value(solve, FACE_SCALE) != IR_ZERO) return;
    if (!is_even_scale(ir, transform_linear(ir, before), &own)) return;

    Transform lift = TRANSFORM_IDENTITY;
    lift.origin = mat_apply(ir, linear, before.origin);
    wagon.curve = pose_mul(ir, wagon.curve, lift);
    wagon.own = transform_of_mat(mat_diagonal(vec_all(ir_const(ir, mesh * own))));
    wagon.own = transform_mul(ir, wagon.own, after);
    offer_wagon(solve, wagon);
}

static Pose carry(const Solve *solve, Pose mesh) {
    Ir *ir = solve->ir;
    Lowering *lowering = solve->lowering;
    const Constraint *constraint = solve->constraint;
    require_path_twist(lowering, constraint, "A Curve modifier");
    Wagon wagon = {.curve = read_target(lowering, constraint->target)};
    wagon.controls = moving_controls(lowering, constraint);
    Transform to_curve = pose_relative(ir, wagon.curve, mesh), to_mesh = transform_inverse(ir, to_curve);
    wagon.shift = path_coordinates(solve, to_curve.origin);
    wagon.uses_radius = constraint->settings[USE_RADIUS].flag;

    double *numbers = ARENA_NEW(lowering->arena, double, 3 * constraint->corner_count);
    Vec3 *corners = ARENA_NEW(lowering->arena, Vec3, constraint->corner_count);
    for (size_t i = 0; i < constraint->corner_count; i++) {
        Vec3 own = path_coordinates(
            solve, transform_vector(ir, to_curve, vec_const(ir, &constraint->corners[3 * i])));
        vec_is_const(ir, own, &numbers[3 * i]);
        corners[i] = bent_corner(solve, wagon.controls, vec_add(ir, own, wagon.shift), to_mesh);
    }
    wagon.corners = numbers;

    Transform before = transform_const(ir, constraint->settings[BEFORE].frame);
    Transform after = transform_const(ir, constraint->settings[AFTER].frame);
    offer(solve, wagon, to_curve, before, after);
    Transform face = face_frame(solve, corners), placed = transform_mul(ir, before, face);
    placed.origin = vec_add(ir, before.origin, face.origin);
    return pose_mul(ir, mesh, transform_mul(ir, placed, after));
}

const ConstraintType constraint_face_on_path = {
    .spec = {.type = "FACE_ON_PATH",
             .needs_target = true,
             .needs_path = true,
             .needs_corners = true,
             SETTINGS(settings)},
    .carry = carry,
};
