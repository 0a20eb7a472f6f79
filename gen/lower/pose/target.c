#include "lower/pose/target.h"

#include "lower/pose/channels.h"

Pose read_target(Lowering *lowering, const Target *target) {
    Ir *ir = lowering->ir;
    if (target->rest)
        return carried_by(lowering, target->bone,
                          snap_transform(&lowering->snapper, transform_const(ir, target->rest)));
    Pose pose = read_pose(lowering, target->bone);
    if (target->head_tail) {
        IrValue fraction = ir_clamp(ir, lowering->lower_value(lowering, target->head_tail), 0, 1);
        Vec3 along = {.e[1] = ir_scale(ir, lowering->rig->bones[target->bone].length, fraction)};
        pose.local.origin = snap_point(&lowering->snapper, transform_point(ir, pose.local, along));
    }
    return pose;
}

Pose read_target_point(Lowering *lowering, const Target *target) {
    int stage = target->rest || target->head_tail ? NO_INDEX : lowering->head_stages[target->bone];
    return stage == NO_INDEX ? read_target(lowering, target)
                             : read_stage(lowering, target->bone, (size_t)stage);
}
