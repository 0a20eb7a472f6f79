#include "lower/pose/channels.h"

static Vec3 held_within(Ir *ir, Vec3 a, double limit) {
    for (int i = 0; i < 3; i++)
        a.e[i] = ir_clamp(ir, a.e[i], -limit, limit);
    return a;
}

// A zero axis is no turn.
static Transform axis_angle_rotation(Ir *ir, Vec3 axis, IrValue angle) {
    IrValue squared = vec_dot(ir, axis, axis);
    IrValue vanishes = ir_less(ir, squared, ir_const(ir, VANISHING_SQUARE));
    Quat turn = quat_about(ir, vec_unit(ir, axis, MAT3_IDENTITY.axis[1]), angle);
    return transform_of_quat(ir, quat_select(ir, vanishes, QUAT_IDENTITY, turn));
}

// An all-zero quaternion is a half turn about X.
Transform rotation_of_numbers(Ir *ir, RotationMode mode, Quat numbers) {
    if (mode <= ROTATION_ZYX) return transform_of_euler(ir, numbers.v, mode);
    numbers.v = held_within(ir, numbers.v, LARGEST_LENGTH);
    if (mode == ROTATION_AXIS_ANGLE) return axis_angle_rotation(ir, numbers.v, numbers.w);
    numbers.w = ir_clamp(ir, numbers.w, -LARGEST_LENGTH, LARGEST_LENGTH);
    return transform_of_quat(ir, quat_unit(ir, numbers, (Quat){.v = MAT3_IDENTITY.axis[0]}));
}

static Transform rotation_channel(Lowering *lowering, int bone, bool delta) {
    RotationMode mode = lowering->rig->bones[bone].rotation_mode;
    if (mode == ROTATION_AXIS_ANGLE && delta) return TRANSFORM_IDENTITY;
    Channel channel = delta ? CHANNEL_DELTA_ROTATION_EULER : CHANNEL_ROTATION_EULER;
    if (mode == ROTATION_QUATERNION)
        channel = delta ? CHANNEL_DELTA_ROTATION_QUATERNION : CHANNEL_ROTATION_QUATERNION;
    if (mode == ROTATION_AXIS_ANGLE) channel = CHANNEL_ROTATION_AXIS_ANGLE;
    bool has_w = mode > ROTATION_ZYX;
    Quat numbers = {.v = read_channels(lowering, bone, channel, has_w)};
    if (has_w) numbers.w = read_channel(lowering, bone, channel, 0);
    return rotation_of_numbers(lowering->ir, mode, numbers);
}

IrValue channel_location(Lowering *lowering, int bone, int axis) {
    if (lowering->rig->bones[bone].connected) return IR_ZERO;
    IrValue terms[2];
    terms[0] = read_channel(lowering, bone, CHANNEL_LOCATION, axis);
    terms[1] = read_channel(lowering, bone, CHANNEL_DELTA_LOCATION, axis);
    return ir_clamp(lowering->ir, ir_sum(lowering->ir, terms, 2), -LARGEST_LENGTH, LARGEST_LENGTH);
}

Transform channel_rotation(Lowering *lowering, int bone) {
    Transform t = rotation_channel(lowering, bone, false);
    if (!lowering->rig->bones[bone].is_object) return t;
    return transform_mul(lowering->ir, rotation_channel(lowering, bone, true), t);
}

IrValue channel_scale(Lowering *lowering, int bone, int axis) {
    IrValue scale = read_channel(lowering, bone, CHANNEL_SCALE, axis);
    scale = ir_mul(lowering->ir, scale, read_channel(lowering, bone, CHANNEL_DELTA_SCALE, axis));
    return ir_clamp(lowering->ir, scale, -LARGEST_SCALE, LARGEST_SCALE);
}

Transform channel_transform(Lowering *lowering, int bone) {
    Transform t = channel_rotation(lowering, bone);
    Vec3 scale;
    for (int axis = 0; axis < 3; axis++) {
        t.origin.e[axis] = channel_location(lowering, bone, axis);
        scale.e[axis] = channel_scale(lowering, bone, axis);
    }
    return transform_scaled(lowering->ir, t, scale);
}

Pose carried_by(Lowering *lowering, int bone, Transform rest) {
    if (bone == NO_INDEX) return (Pose){.local = rest};
    Pose carrier = read_pose(lowering, bone);
    if (mat_same(carrier.local.basis, lowering->rests[bone].basis)) return (Pose){carrier.anchor, rest};
    Transform offset =
        pose_relative(lowering->ir, (Pose){.local = lowering->rests[bone]}, (Pose){.local = rest});
    return pose_mul(lowering->ir, carrier, offset);
}

Pose parent_frame(Lowering *lowering, const Bone *object) {
    if (object->parent != NO_INDEX) return read_pose(lowering, object->parent);
    return (Pose){.local = object->parent_is_rig ? TRANSFORM_IDENTITY
                                                 : transform_inverse(lowering->ir, lowering->world)};
}

static Pose object_space(Lowering *lowering, const Bone *object) {
    Ir *ir = lowering->ir;
    Pose parent = object->parent_vertices ? lowering->read_target(lowering, object->parent_vertices)
                                          : parent_frame(lowering, object);
    Pose space = pose_mul(ir, parent, transform_const(ir, &object->parent_offset));
    space.local = snap_transform(&lowering->snapper, space.local);
    return space;
}

Pose channel_space(Lowering *lowering, int bone) {
    const Bone *source = &lowering->rig->bones[bone];
    if (source->is_object) return object_space(lowering, source);
    return carried_by(lowering, source->parent, lowering->rests[bone]);
}
