#include "geometry/decompose.h"
#include "lower/constraints/constraint.h"
#include "lower/pose/angles.h"

enum { USE_LOCATION_X, USE_ROTATION_X = 3, USE_SCALE_X = 6, INVERSE_MATRIX = 9 };

static const SettingSpec settings[] = {
    PER_AXIS("use_location_", "", SETTING_FLAG, 1),
    PER_AXIS("use_rotation_", "", SETTING_FLAG, 1),
    PER_AXIS("use_scale_", "", SETTING_FLAG, 1),
    {"inverse_matrix", SETTING_FRAME, 0, NULL},
};

static bool uses_all(const Setting *set, int first, int count) {
    for (int i = first; i < first + count; i++)
        if (!set[i].flag) return false;
    return true;
}

// Rebuilds a transform from the channels that are in use. `bone` gives the Euler order.
static Transform used_channels(const Solve *solve, Transform t, int bone) {
    Ir *ir = solve->ir;
    const Setting *set = solve->constraint->settings;
    RotationMode order = euler_order_of(solve->lowering, bone);
    Transform rotation = transform_normalised(ir, t);
    Vec3 angles = euler_angles(solve->lowering, t, order), sizes = transform_sizes(ir, t);
    for (int i = 0; i < 3; i++) {
        if (!set[USE_LOCATION_X + i].flag) t.origin.e[i] = IR_ZERO;
        if (!set[USE_ROTATION_X + i].flag) angles.e[i] = IR_ZERO;
        if (!set[USE_SCALE_X + i].flag) sizes.e[i] = IR_ONE;
    }
    if (!uses_all(set, USE_ROTATION_X, 3) || !transform_is_rigid(ir, rotation))
        rotation = transform_of_euler(ir, angles, order);
    return transform_scaled(ir, transform_at(t, rotation), sizes);
}

static Pose carry(const Solve *solve, Pose owner) {
    Ir *ir = solve->ir;
    Lowering *lowering = solve->lowering;
    const Setting *set = solve->constraint->settings;
    const Target *target = solve->constraint->target;

    // a bone's pose is taken as it stands in its armature, so the new parent replaces the armature's place
    bool is_object = lowering->rig->bones[solve->bone].is_object;
    Pose world = world_frame(lowering), parent = read_target(lowering, target);
    Transform own = pose_relative(ir, is_object ? world : armature_frame(lowering, solve->bone), owner);
    Transform inverse = snap_transform(&lowering->snapper, transform_const(ir, set[INVERSE_MATRIX].frame));
    if (uses_all(set, 0, INVERSE_MATRIX)) {
        parent = pose_mul(ir, parent, inverse);
        parent.local = snap_transform(&lowering->snapper, parent.local);
        return pose_mul(ir, parent, own);
    }

    Transform partial =
        used_channels(solve, pose_relative(ir, world, parent), target->rest ? NO_INDEX : target->bone);
    partial = transform_mul(ir, partial, used_channels(solve, inverse, solve->bone));
    Transform carried = transform_mul(ir, partial, own);
    for (int i = 0; i < 3; i++)
        if (!set[USE_LOCATION_X + i].flag) carried.origin.e[i] = own.origin.e[i];
    return pose_mul(ir, world, carried);
}

const ConstraintType constraint_child_of = {
    .spec = {.type = "CHILD_OF", .needs_target = true, SETTINGS(settings)},
    .carry = carry,
};
