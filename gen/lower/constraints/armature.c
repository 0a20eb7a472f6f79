// The owner is deformed as a vertex would be, by bones with weights.
#include <math.h>

#include "geometry/decompose.h"
#include "lower/constraints/constraint.h"
#include "lower/drivers/value.h"

enum { WEIGHT, PRESERVE_VOLUME, USE_ENVELOPES, USE_CURRENT_LOCATION, OTHER_TARGETS };

static const SettingSpec settings[] = {
    {"weight", SETTING_VALUE, 1, NULL},
    {"use_deform_preserve_volume", SETTING_FLAG, 0, NULL},
    {"use_bone_envelopes", SETTING_FLAG, 0, NULL},
    {"use_current_location", SETTING_FLAG, 0, NULL},
    {"other_targets", SETTING_TARGETS, 0, NULL},
};

// One bone's deformation, as a motion of rig space.
typedef struct {
    int bone;
    Pose motion;
    IrValue weight;
} Pull;

static Pose deformed(Lowering *lowering, int bone, Pose owner) {
    Ir *ir = lowering->ir;
    Transform in_armature = pose_relative(ir, armature_frame(lowering, bone), owner);
    Pose rest = {.local = rest_in_armature(lowering, bone)};
    Pose posed = read_pose(lowering, bone);
    return pose_mul(ir, posed, pose_relative(ir, rest, (Pose){.local = in_armature}));
}

static Pull pull_of(Lowering *lowering, int bone, IrValue weight) {
    Pose motion = deformed(lowering, bone, (Pose){.local = TRANSFORM_IDENTITY});
    motion.local = snap_transform(&lowering->snapper, motion.local);
    return (Pull){bone, motion, weight};
}

// Returns how many there are. Those whose weight is always 0 are left out.
static size_t read_pulls(const Solve *solve, Pull *pulls) {
    const Setting *set = solve->constraint->settings;
    const TargetList *others = set[OTHER_TARGETS].targets;
    size_t count = 0;
    for (size_t i = 0; i <= others->count; i++) {
        WeightedTarget each =
            i ? others->at[i - 1] : (WeightedTarget){solve->constraint->target, set[WEIGHT].value};
        IrValue weight = ir_clamp(solve->ir, lower_value(solve->lowering, each.weight), 0, LARGEST_SCALE);
        if (weight == IR_ZERO) continue;
        if (each.target->rest || solve->lowering->rig->bones[each.target->bone].is_object)
            refuse(solve->lowering, solve->constraint->place,
                   "the target of an Armature constraint must be a bone of an armature");
        else
            pulls[count++] = pull_of(solve->lowering, each.target->bone, weight);
    }
    return count;
}

// Both blends are worked out relative to the first bone, so the motion that all share drops out.
static Transform linear_blend(Ir *ir, const Pull *pulls, size_t count, IrValue total, Transform owner) {
    const Anchor *anchor = pulls[0].motion.anchor;
    Transform sum = {.turn = QUAT_IDENTITY};
    for (size_t i = 0; i < count; i++) {
        Transform moved = transform_mul(ir, pose_in(ir, pulls[i].motion, anchor), owner);
        Mat3 axes = transform_linear(ir, moved);
        IrValue share = ratio_or_zero(ir, pulls[i].weight, total);
        sum.origin = vec_add(ir, sum.origin, vec_scale(ir, share, moved.origin));
        for (int axis = 0; axis < 3; axis++)
            sum.basis.axis[axis] = vec_add(ir, sum.basis.axis[axis], vec_scale(ir, share, axes.axis[axis]));
    }
    return sum;
}

static Quat plus_weighted(Ir *ir, Quat sum, IrValue weight, Quat q) {
    sum.v = vec_add(ir, sum.v, vec_scale(ir, weight, q.v));
    sum.w = ir_add(ir, sum.w, ir_mul(ir, weight, q.w));
    return sum;
}

static IrValue dot_of(Ir *ir, Quat a, Quat b) {
    IrValue along = vec_dot(ir, a.v, b.v);
    return ir_add(ir, along, ir_mul(ir, a.w, b.w));
}

// The quaternions' product, for any lengths.
static Quat product_of(Ir *ir, Quat a, Quat b) {
    Quat product = {.v = vec_cross(ir, a.v, b.v), .w = ir_neg(ir, vec_dot(ir, a.v, b.v))};
    product.v = vec_add(ir, product.v, vec_scale(ir, b.w, a.v));
    return plus_weighted(ir, product, a.w, b);
}

// A rest frame near -Y is off square by up to 1e-4 in Blender, which is no scale.
static bool is_scaled(Ir *ir, Transform motion) {
    double sizes[3];
    if (!vec_is_const(ir, transform_sizes(ir, motion), sizes)) return true;
    for (int i = 0; i < 3; i++)
        if (fabs(sizes[i] - 1) > 2e-4) return true;
    return ir_range(ir, transform_volume(ir, motion)).low < 0;
}

// By dual quaternions, each taken on the side of the sum so far.
static Transform screw_blend(const Solve *solve, const Pull *pulls, size_t count, Transform owner) {
    Ir *ir = solve->ir;
    Quat turn = {0}, shift = {0};
    for (size_t i = 0; i < count; i++) {
        Transform motion = pose_in(ir, pulls[i].motion, pulls[0].motion.anchor);
        if (is_scaled(ir, pulls[i].motion.local))
            refuse(solve->lowering, solve->constraint->place,
                   "Preserve Volume is not supported between bones that are scaled; turn it off");
        Quat own = transform_quat(ir, transform_orientation(ir, motion));
        IrValue weight = pulls[i].weight, opposes = ir_less(ir, dot_of(ir, turn, own), IR_ZERO);
        weight = ir_select(ir, opposes, ir_neg(ir, weight), weight);
        turn = plus_weighted(ir, turn, weight, own);
        shift = plus_weighted(ir, shift, weight, product_of(ir, (Quat){.v = motion.origin}, own));
    }
    Transform blend = transform_of_quat(ir, quat_unit(ir, turn, QUAT_IDENTITY));
    IrValue inverse_square = ratio_or_zero(ir, IR_ONE, dot_of(ir, turn, turn));
    blend.origin =
        vec_scale(ir, inverse_square, product_of(ir, shift, (Quat){vec_neg(ir, turn.v), turn.w}).v);
    return transform_mul(ir, blend, owner);
}

static Transform either(Ir *ir, IrValue condition, Transform if_true, Transform if_false) {
    Transform t = if_true;
    t.origin = vec_select(ir, condition, if_true.origin, if_false.origin);
    t.turn = quat_select(ir, condition, if_true.turn, if_false.turn);
    t.basis = mat_select(ir, condition, if_true.basis, if_false.basis);
    return t;
}

static Pose carry(const Solve *solve, Pose owner) {
    Ir *ir = solve->ir;
    const Setting *set = solve->constraint->settings;
    Pull *pulls = ARENA_NEW(solve->lowering->arena, Pull, set[OTHER_TARGETS].targets->count + 1);
    size_t count = read_pulls(solve, pulls);
    if (count == 0) return owner;
    if (set[USE_ENVELOPES].flag)
        refuse(solve->lowering, solve->constraint->place, "Use Envelopes is not supported; turn it off");

    IrValue total = IR_ZERO;
    for (size_t i = 0; i < count; i++)
        total = ir_add(ir, total, pulls[i].weight);
    Transform before = pose_in(ir, owner, NULL);
    Pose after = deformed(solve->lowering, pulls[0].bone, owner);
    if (count > 1)
        after.local = set[PRESERVE_VOLUME].flag ? screw_blend(solve, pulls, count, before)
                                                : linear_blend(ir, pulls, count, total, before);
    IrValue is_pulled = ir_less(ir, IR_ZERO, total);
    if (is_pulled != IR_TRUE)
        after.local = either(ir, is_pulled, after.local, pose_in(ir, owner, after.anchor));
    return after;
}

const ConstraintType constraint_armature = {
    .spec = {.type = "ARMATURE", .needs_target = true, SETTINGS(settings)},
    .carry = carry,
};
