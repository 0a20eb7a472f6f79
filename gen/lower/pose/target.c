#include "lower/pose/target.h"

#include "lower/pose/bbone.h"
#include "lower/pose/channels.h"
#include "lower/pose/vertices.h"

IrValue target_fraction(Lowering *lowering, const Target *target) {
    return ir_clamp(lowering->ir, lowering->lower_value(lowering, target->head_tail), 0, 1);
}

bool target_is_on_curve(const Rig *rig, const Target *target) {
    return target->follows_curve && rig->bones[target->bone].bbone;
}

Pose read_target(Lowering *lowering, const Target *target) {
    Ir *ir = lowering->ir;
    if (target->vertices) return vertices_frame(lowering, target->vertices, read_target);
    if (target->rest)
        return carried_by(lowering, target->bone,
                          snap_transform(&lowering->snapper, transform_const(ir, target->rest)));
    if (target_is_on_curve(lowering->rig, target))
        return bbone_point(lowering, target->bone, target_fraction(lowering, target));
    Pose pose = read_pose(lowering, target->bone);
    if (target->head_tail) {
        IrValue fraction = target_fraction(lowering, target);
        Vec3 along = {.e[1] = ir_scale(ir, lowering->rig->bones[target->bone].length, fraction)};
        pose.local.origin = snap_point(&lowering->snapper, transform_point(ir, pose.local, along));
    }
    return pose;
}

Pose read_target_segment(Lowering *lowering, const Target *target) {
    if (!target_is_on_curve(lowering->rig, target)) return read_target(lowering, target);
    return bbone_frame(lowering, target->bone, target_fraction(lowering, target));
}

Pose read_target_point(Lowering *lowering, const Target *target) {
    if (target->vertices) return vertices_point(lowering, target->vertices, read_target);
    int stage = target->rest || target->head_tail ? NO_INDEX : lowering->head_stages[target->bone];
    return stage == NO_INDEX ? read_target(lowering, target)
                             : read_stage(lowering, target->bone, (size_t)stage);
}
