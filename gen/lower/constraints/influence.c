#include "lower/constraints/influence.h"

#include "geometry/blend.h"
#include "lower/pose/shortfall.h"
#include "lower/pose/space.h"
#include "rigc_path.h"

Pose blended_in_world(Lowering *lowering, Pose before, Pose after, IrValue influence, IrValue *arc_cosine) {
    Ir *ir = lowering->ir;
    Pose world = world_frame(lowering);
    stand_in_anchor(ir, &world, before.anchor);
    Transform from = pose_relative(ir, world, before), to = pose_relative(ir, world, after);
    Blend blend = transform_blend(ir, from, to, influence);
    *arc_cosine = blend.arc_cosine;
    return pose_mul(ir, world, blend.frame);
}

static IrValue shortfall(Ir *ir, IrValue influence, IrValue arc_cosine) {
    IrValue gap = ir_sub(ir, IR_ONE, arc_cosine);
    IrValue spread = ir_scale(ir, 2, ir_mul(ir, influence, ir_sub(ir, IR_ONE, influence)));
    IrValue is_small = ir_less_equal(ir, gap, ir_const(ir, RIG_STRAIGHT_MIX_GAP));
    return ir_select(ir, is_small, ir_mul(ir, spread, gap), IR_ZERO);
}

// In the world, rotation * stretch goes toward the stretch alone.
bool distort_small_blend(Lowering *lowering, int bone, IrValue influence, IrValue arc_cosine, Pose *pose) {
    Ir *ir = lowering->ir;
    IrValue share = shortfall(ir, influence, arc_cosine);
    if (share == IR_ZERO || !shortfall_shows(RIG_STRAIGHT_MIX_GAP, carried_reach(lowering->rig, bone)))
        return false;
    Pose world = world_frame(lowering), turned = *pose;
    turned.local.basis = MAT3_IDENTITY;
    Mat3 stretch = transform_stretch(ir, pose_relative(ir, world, *pose));
    Mat3 unturned = mat_mul(ir, transform_linear(ir, pose_relative(ir, turned, world)), stretch);
    for (int i = 0; i < 3; i++)
        pose->local.basis.axis[i] = vec_lerp(ir, pose->local.basis.axis[i], unturned.axis[i], share);
    return true;
}
