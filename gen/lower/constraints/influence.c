#include "lower/constraints/influence.h"

#include <math.h>

#include "geometry/blend.h"
#include "lower/pose/space.h"

static const double SMALL_ARC = 1e-4; // 1 minus the cosine of half the arc

// The distortion moves a point by at most 1e-4 of its distance, so within this it stays under half the
// tolerance, and the bone stays rigid and cheap.
static const double HARMLESS_REACH = 0.5; // metres

Pose blended_in_world(Lowering *lowering, Pose before, Pose after, IrValue influence, IrValue *arc_cosine) {
    Ir *ir = lowering->ir;
    Pose world = world_frame(lowering);
    stand_in_anchor(ir, &world, before.anchor);
    Transform from = pose_relative(ir, world, before), to = pose_relative(ir, world, after);
    Blend blend = transform_blend(ir, from, to, influence);
    *arc_cosine = blend.arc_cosine;
    return pose_mul(ir, world, blend.frame);
}

static bool carries(const Rig *rig, int bone, int other) {
    while (other > bone)
        other = rig->bones[other].parent;
    return other == bone;
}

static double distance_to(const Frame *from, const Frame *to, double along_y) {
    double squared = 0;
    for (int i = 0; i < 3; i++)
        squared += pow(to->origin[i] + along_y * to->axis[1][i] - from->origin[i], 2);
    return sqrt(squared);
}

// Whether it carries a head, a tail or a socket that lies beyond HARMLESS_REACH at rest.
static bool reaches_far(const Rig *rig, int bone) {
    const Frame *rest = &rig->bones[bone].rest;
    for (int i = bone; i < (int)rig->bone_count; i++) {
        const Bone *other = &rig->bones[i];
        double reach =
            fmax(distance_to(rest, &other->rest, 0), distance_to(rest, &other->rest, other->length));
        if (reach > HARMLESS_REACH && carries(rig, bone, i)) return true;
    }
    for (const Socket *socket = rig->sockets; socket < rig->sockets + rig->socket_count; socket++)
        if (distance_to(rest, &socket->rest, 0) > HARMLESS_REACH && carries(rig, bone, socket->bone))
            return true;
    return false;
}

// 1 minus the squared length of the mixed quaternion.
static IrValue shortfall(Ir *ir, IrValue influence, IrValue arc_cosine) {
    IrValue gap = ir_sub(ir, IR_ONE, arc_cosine);
    IrValue spread = ir_scale(ir, 2, ir_mul(ir, influence, ir_sub(ir, IR_ONE, influence)));
    IrValue is_small = ir_less_equal(ir, gap, ir_const(ir, SMALL_ARC));
    return ir_select(ir, is_small, ir_mul(ir, spread, gap), IR_ZERO);
}

// The matrix of a quaternion that is short by s lies that share of the way from its rotation to the identity.
// So in the world, rotation * stretch goes that far toward the stretch alone.
bool distort_small_blend(Lowering *lowering, int bone, IrValue influence, IrValue arc_cosine, Pose *pose) {
    Ir *ir = lowering->ir;
    IrValue share = shortfall(ir, influence, arc_cosine);
    if (share == IR_ZERO || !reaches_far(lowering->rig, bone)) return false;
    Pose world = world_frame(lowering), turned = *pose;
    turned.local.basis = MAT3_IDENTITY;
    Mat3 stretch = transform_stretch(ir, pose_relative(ir, world, *pose));
    Mat3 unturned = mat_mul(ir, transform_linear(ir, pose_relative(ir, turned, world)), stretch);
    for (int i = 0; i < 3; i++)
        pose->local.basis.axis[i] = vec_lerp(ir, pose->local.basis.axis[i], unturned.axis[i], share);
    return true;
}
