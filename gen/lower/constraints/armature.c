// With one target, the weight and the way of blending make no difference: the owner takes the bone's
// deformation.
#include "lower/constraints/constraint.h"

enum { WEIGHT, PRESERVE_VOLUME, USE_ENVELOPES };

static const SettingSpec settings[] = {
    {"weight", SETTING_VALUE, 1, NULL},
    {"use_deform_preserve_volume", SETTING_FLAG, 0, NULL},
    {"use_bone_envelopes", SETTING_FLAG, 0, NULL},
    {"use_current_location", SETTING_FLAG, 0, NULL},
};

static const char *unsupported(const Solve *solve, IrValue weight) {
    const Target *target = solve->constraint->target;
    if (target->rest || solve->lowering->rig->bones[target->bone].is_object)
        return "the target of an Armature constraint must be a bone of an armature";
    if (solve->constraint->settings[USE_ENVELOPES].flag) return "Use Envelopes is not supported; turn it off";
    if (ir_range(solve->ir, weight).low <= 0)
        return "a weight that can change to 0 is not supported; drive the influence instead";
    return NULL;
}

static Pose carry(const Solve *solve, Pose owner) {
    Ir *ir = solve->ir;
    Lowering *lowering = solve->lowering;
    IrValue weight = solve_value(solve, WEIGHT);
    if (weight == IR_ZERO) return owner;
    const char *cause = unsupported(solve, weight);
    if (cause) {
        refuse(lowering, solve->constraint->place, "%s", cause);
        return owner;
    }

    int bone = solve->constraint->target->bone;
    Transform in_armature = pose_relative(ir, armature_frame(lowering, bone), owner);
    Pose rest = {.local = rest_in_armature(lowering, bone)};
    Pose posed = read_pose(lowering, bone);
    return pose_mul(ir, posed, pose_relative(ir, rest, (Pose){.local = in_armature}));
}

const ConstraintType constraint_armature = {
    .spec = {.type = "ARMATURE", .needs_target = true, SETTINGS(settings)},
    .carry = carry,
};
