// The owner is deformed as a B-Bone deforms the vertices at one of its joints, whatever its own channels say.
#include "lower/constraints/constraint.h"
#include "lower/pose/bbone.h"

static Pose carry(const Solve *solve, Pose owner) {
    Ir *ir = solve->ir;
    Lowering *lowering = solve->lowering;
    const Target *target = solve->constraint->target;
    Segment segment = {.share = IR_ONE};
    if (target_is_on_curve(lowering->rig, target))
        segment = bbone_segment(lowering, target->bone, target_fraction(lowering, target));
    if (segment.share != IR_ZERO) {
        refuse(lowering, solve->constraint->place,
               "its target needs a B-Bone, \"use_bbone_shape\", and a \"head_tail\" at the end of a segment");
        return owner;
    }
    Joint joint = segment.joints[0];
    Pose own = {.local = rest_in_armature(lowering, solve->bone)};
    Transform offset = pose_relative(ir, (Pose){.local = joint.rest}, own);
    return pose_mul(ir, joint.posed, offset);
}

const ConstraintType constraint_bbone_segment = {
    .spec = {.type = "BBONE_SEGMENT", .needs_target = true},
    .carry = carry,
};
