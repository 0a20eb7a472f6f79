// The owner is deformed as a vertex would be, by bones with weights.
#include "geometry/decompose.h"
#include "geometry/skinning.h"
#include "lower/constraints/constraint.h"
#include "lower/drivers/value.h"
#include "lower/pose/bbone.h"

enum { WEIGHT, PRESERVE_VOLUME, USE_ENVELOPES, USE_CURRENT_LOCATION, OTHER_TARGETS };

static const SettingSpec settings[] = {
    {"weight", SETTING_VALUE, 1, NULL},
    {"use_deform_preserve_volume", SETTING_FLAG, 0, NULL},
    {"use_bone_envelopes", SETTING_FLAG, 0, NULL},
    {"use_current_location", SETTING_FLAG, 0, NULL},
    {"other_targets", SETTING_TARGETS, 0, NULL},
};

// A bone, or a joint of a B-Bone.
typedef struct {
    Joint joint;
    Pose armature;
    IrValue weight;
} Pull;

typedef struct {
    Pull *at;
    size_t count;
} Pulls;

static Pose deformed(Ir *ir, const Pull *pull, Pose owner) {
    Pose in_armature = {.local = pose_relative(ir, pull->armature, owner)};
    return pose_mul(ir, pull->joint.posed, pose_relative(ir, (Pose){.local = pull->joint.rest}, in_armature));
}

// Its origin is the vertex that stands for the owner.
static Pose binding_place(const Solve *solve, Pose owner) {
    Lowering *lowering = solve->lowering;
    if (lowering->rig->bones[solve->bone].is_object || solve->constraint->settings[USE_CURRENT_LOCATION].flag)
        return owner;
    Pose armature = armature_frame(lowering, solve->bone);
    return pose_mul(solve->ir, armature, rest_in_armature(lowering, solve->bone));
}

// How far along a B-Bone a vertex lies, 0 to 1.
static IrValue fraction_along(Lowering *lowering, const Target *target, const Pull *whole, Pose vertex) {
    Ir *ir = lowering->ir;
    if (target->follows_curve) return target_fraction(lowering, target);
    IrValue along = pose_relative(ir, pose_mul(ir, whole->armature, whole->joint.rest), vertex).origin.e[1];
    IrValue length = ir_const(ir, lowering->rig->bones[target->bone].length);
    return ir_clamp(ir, ratio_or_zero(ir, along, length), 0, 1);
}

static void add_pulls(Lowering *lowering, const Target *target, IrValue weight, Pose vertex, Pulls *pulls) {
    Ir *ir = lowering->ir;
    Pull whole = {.armature = armature_frame(lowering, target->bone), .weight = weight};
    whole.joint.rest = rest_in_armature(lowering, target->bone);
    whole.joint.posed = read_pose(lowering, target->bone);
    if (!lowering->rig->bones[target->bone].bbone) {
        ARENA_PUSH(lowering->arena, pulls->at, pulls->count, whole);
        return;
    }
    Segment segment = bbone_segment(lowering, target->bone, fraction_along(lowering, target, &whole, vertex));
    IrValue shares[] = {ir_sub(ir, IR_ONE, segment.share), segment.share};
    for (int side = 0; side < 2; side++) {
        Pull pull = {segment.joints[side], whole.armature, ir_mul(ir, weight, shares[side])};
        if (pull.weight != IR_ZERO) ARENA_PUSH(lowering->arena, pulls->at, pulls->count, pull);
    }
}

// Those whose weight is always 0 are left out. `total` receives the sum of the weights.
static Pulls read_pulls(const Solve *solve, Pose vertex, IrValue *total) {
    const Setting *set = solve->constraint->settings;
    const TargetList *others = set[OTHER_TARGETS].targets;
    Pulls pulls = {0};
    for (size_t i = 0; i <= others->count; i++) {
        WeightedTarget each =
            i ? others->at[i - 1] : (WeightedTarget){solve->constraint->target, set[WEIGHT].value};
        IrValue weight = ir_clamp(solve->ir, lower_value(solve->lowering, each.weight), 0, LARGEST_SCALE);
        if (weight == IR_ZERO) continue;
        *total = ir_add(solve->ir, *total, weight);
        if (each.target->rest || solve->lowering->rig->bones[each.target->bone].is_object)
            refuse(solve->lowering, solve->constraint->place,
                   "the target of an Armature constraint must be a bone of an armature");
        else
            add_pulls(solve->lowering, each.target, weight, vertex, &pulls);
    }
    return pulls;
}

// From rig space into the first pull's anchor, where the motion that all share has dropped out.
static Transform blend_of(const Solve *solve, Pulls pulls, IrValue total, Pose vertex) {
    Ir *ir = solve->ir;
    Lowering *lowering = solve->lowering;
    Influence *influences = ARENA_NEW(lowering->arena, Influence, pulls.count);
    for (size_t i = 0; i < pulls.count; i++) {
        const Pull *pull = &pulls.at[i];
        Pose motion = deformed(ir, pull, (Pose){.local = TRANSFORM_IDENTITY});
        motion.local = snap_transform(&lowering->snapper, motion.local);
        influences[i].motion = pose_in(ir, motion, pulls.at[0].joint.posed.anchor);
        influences[i].rest = pose_in(ir, pose_mul(ir, pull->armature, pull->joint.rest), NULL);
        influences[i].share = ratio_or_zero(ir, pull->weight, total);
    }
    if (!solve->constraint->settings[PRESERVE_VOLUME].flag) return linear_skin(ir, influences, pulls.count);
    Vec3 place = pose_in(ir, vertex, NULL).origin;
    return screw_skin(ir, influences, pulls.count, is_blender_from(lowering->rig, 4, 0) ? &place : NULL);
}

static Pose carry(const Solve *solve, Pose owner) {
    Ir *ir = solve->ir;
    IrValue total = IR_ZERO;
    Pose vertex = binding_place(solve, owner);
    Pulls pulls = read_pulls(solve, vertex, &total);
    if (pulls.count == 0) return owner;
    if (solve->constraint->settings[USE_ENVELOPES].flag)
        refuse(solve->lowering, solve->constraint->place, "Use Envelopes is not supported; turn it off");

    Pose after = deformed(ir, &pulls.at[0], owner);
    if (pulls.count > 1) {
        Transform blend = blend_of(solve, pulls, total, vertex);
        after.local = transform_mul(ir, blend, pose_in(ir, owner, NULL));
    }
    IrValue is_pulled = ir_less(ir, IR_ZERO, total);
    if (is_pulled != IR_TRUE)
        after.local = transform_select(ir, is_pulled, after.local, pose_in(ir, owner, after.anchor));
    return after;
}

const ConstraintType constraint_armature = {
    .spec = {.type = "ARMATURE", .needs_target = true, SETTINGS(settings)},
    .carry = carry,
};
