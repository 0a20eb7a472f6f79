#include "geometry/decompose.h"
#include "lower/constraints/constraint.h"
#include "lower/pose/angles.h"

enum { USE_X, INVERT_X = USE_X + 3, EULER_ORDER = INVERT_X + 3, MIX_MODE };
enum { REPLACE, ADD, BEFORE, AFTER, OFFSET };

static const char *const mix_modes[] = {"REPLACE", "ADD", "BEFORE", "AFTER", "OFFSET", NULL};
static const SettingSpec settings[] = {
    PER_AXIS("use_", "", SETTING_FLAG, 1),
    PER_AXIS("invert_", "", SETTING_FLAG, 0),
    {"euler_order", SETTING_CHOICE, 0, EULER_ORDERS},
    {"mix_mode", SETTING_CHOICE, REPLACE, mix_modes},
};

static bool copies_all_axes(const Setting *set) {
    for (int axis = 0; axis < 3; axis++)
        if (!set[USE_X + axis].flag || set[INVERT_X + axis].flag) return false;
    return true;
}

static Transform target_rotation(const Solve *solve) {
    return transform_normalised(solve->ir, transform_unsheared(solve->ir, solve_target(solve)));
}

// What Euler angles make of a mirrored target depends on the axes.
static bool replaces_the_whole_rotation(const Solve *solve) {
    const Setting *set = solve->constraint->settings;
    return copies_all_axes(set) && set[MIX_MODE].choice == REPLACE &&
           transform_is_rigid(solve->ir, target_rotation(solve));
}

// The legacy offset: turns about one of the rotation's own axes, and reads the angles again.
static Vec3 turned_about(Lowering *lowering, Vec3 angles, RotationMode order, int axis, IrValue angle) {
    Ir *ir = lowering->ir;
    Transform turn = transform_of_quat(ir, quat_about(ir, MAT3_IDENTITY.axis[axis], angle));
    return euler_angles(lowering, transform_mul(ir, transform_of_euler(ir, angles, order), turn), order);
}

static Transform copied_by_angles(const Solve *solve, Transform owner, Transform target) {
    Ir *ir = solve->ir;
    const Setting *set = solve->constraint->settings;
    int mix = set[MIX_MODE].choice;
    RotationMode order = chosen_mode(solve->lowering, solve->bone, set[EULER_ORDER].choice);
    Vec3 own = euler_angles(solve->lowering, owner, order);
    Vec3 angles = euler_angles_near(solve->lowering, target, order, own);
    for (int axis = 0; axis < 3; axis++) {
        if (!set[USE_X + axis].flag) {
            angles.e[axis] = mix == REPLACE || mix == OFFSET ? own.e[axis] : IR_ZERO;
            continue;
        }
        if (mix == OFFSET) angles = turned_about(solve->lowering, angles, order, axis, own.e[axis]);
        if (set[INVERT_X + axis].flag) angles.e[axis] = ir_neg(ir, angles.e[axis]);
    }
    return transform_of_euler(ir, mix == ADD ? vec_add(ir, angles, own) : angles, order);
}

static Transform apply(const Solve *solve, Transform owner) {
    Ir *ir = solve->ir;
    const Setting *set = solve->constraint->settings;
    int mix = set[MIX_MODE].choice;
    Transform target = target_rotation(solve);
    bool is_whole = copies_all_axes(set) && mix != ADD && mix != OFFSET && transform_is_rigid(ir, target);
    Transform rotation = is_whole ? target : copied_by_angles(solve, owner, target);

    Decomposition own = transform_decompose(ir, owner);
    if (mix == BEFORE) rotation = transform_mul(ir, rotation, own.rotation);
    if (mix == AFTER) rotation = transform_mul(ir, own.rotation, rotation);
    return transform_scaled(ir, transform_at(owner, rotation), own.scale);
}

const ConstraintType constraint_copy_rotation = {
    .spec = {.type = "COPY_ROTATION", .needs_target = true, SETTINGS(settings)},
    .apply = apply,
    .ignores_world_axes = replaces_the_whole_rotation,
    .keeps_head = true,
};
