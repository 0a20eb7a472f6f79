#include "lower/drivers/variable.h"

#include "geometry/decompose.h"
#include "lower/pose/angles.h"
#include "lower/pose/channels.h"
#include "lower/pose/space.h"
#include "lower/pose/target.h"

// Whether the target is a bone's own frame, and so has channels and spaces.
static bool is_own_frame(const Target *target) {
    return target->bone != NO_INDEX && !target->rest;
}

static VariableSpace space_of(const Target *target) {
    return is_own_frame(target) || target->space == VARIABLE_RIG_SPACE ? target->space : VARIABLE_WORLD_SPACE;
}

static bool contains(const Value *driver, const Value *variable) {
    for (size_t i = 0; i < driver->operand_count; i++)
        if (contains(driver->operands[i], variable)) return true;
    return driver == variable;
}

// A channel may be driven by others of its own bone, so only what the variable needs is read.
static Transform turned_by_channels(Lowering *lowering, const Value *variable) {
    int bone = variable->targets[0].bone;
    Transform rotation = channel_rotation(lowering, bone);
    for (int i = 0; i < 3; i++)
        if (lowering->rig->bones[bone].channels[CHANNEL_SCALE][i]->kind != VALUE_NUMBER &&
            contains(lowering->rig->bones[bone].channels[CHANNEL_SCALE][i], variable))
            return rotation;

    // a negative scale turns the axes too
    Vec3 scale;
    for (int i = 0; i < 3; i++)
        scale.e[i] = channel_scale(lowering, bone, i);
    return transform_scaled(lowering->ir, rotation, scale);
}

static Pose reading_frame(Lowering *lowering, const Target *target) {
    if (space_of(target) == VARIABLE_RIG_SPACE) return (Pose){.local = TRANSFORM_IDENTITY};
    bool is_in_armature =
        space_of(target) == VARIABLE_POSE_SPACE && !lowering->rig->bones[target->bone].is_object;
    return is_in_armature ? armature_frame(lowering, target->bone) : world_frame(lowering);
}

static Transform final_transform(Lowering *lowering, const Target *target) {
    if (space_of(target) == VARIABLE_LOCAL_SPACE) return read_local(lowering, target->bone);
    Pose frame = reading_frame(lowering, target);
    return pose_relative(lowering->ir, frame, read_target(lowering, target));
}

static Vec3 final_location(Lowering *lowering, const Target *target) {
    if (space_of(target) == VARIABLE_LOCAL_SPACE) return read_local(lowering, target->bone).origin;
    if (space_of(target) == VARIABLE_RIG_SPACE) // as outputs measure
        return pose_origin_alone(lowering->ir, read_target_point(lowering, target));
    Pose frame = reading_frame(lowering, target);
    return pose_relative(lowering->ir, frame, read_target_point(lowering, target)).origin;
}

static IrValue scale_component(Lowering *lowering, const Value *variable) {
    Ir *ir = lowering->ir;
    const Target *target = &variable->targets[0];
    int axis = (int)variable->component - COMPONENT_SCALE_X;
    bool is_average = variable->component == COMPONENT_SCALE_AVG;
    Transform t = TRANSFORM_IDENTITY;
    if (space_of(target) != VARIABLE_TRANSFORM_SPACE) t = final_transform(lowering, target);
    for (int i = 0; i < 3 && space_of(target) == VARIABLE_TRANSFORM_SPACE; i++)
        if (is_average || i == axis) t.basis.axis[i].e[i] = channel_scale(lowering, target->bone, i);
    return is_average ? cube_root(ir, transform_volume(ir, t)) : transform_sizes(ir, t).e[axis];
}

// Euler angles in the target's own order, on the turn that its channels are on.
static Vec3 automatic_angles(Lowering *lowering, const Target *target, Transform t) {
    Vec3 angles = euler_angles(lowering, t, euler_order_of(lowering, target->bone));
    if (lowering->rig->bones[target->bone].rotation_mode > ROTATION_ZYX) return angles;
    Vec3 channels = read_channels(lowering, target->bone, CHANNEL_ROTATION_EULER, 0);

    // a hinge that nothing else turns reads its own channel
    Transform own = transform_of_euler(lowering->ir, channels, euler_order_of(lowering, target->bone));
    bool is_hinge = (channels.e[0] == IR_ZERO) + (channels.e[1] == IR_ZERO) + (channels.e[2] == IR_ZERO) >= 2;
    if (is_hinge && vec_same(angles, euler_angles(lowering, own, ROTATION_XYZ))) return channels;
    return euler_unwrapped(lowering, angles, channels);
}

static Transform read_axes(Lowering *lowering, const Value *variable) {
    const Target *target = &variable->targets[0];
    return space_of(target) == VARIABLE_TRANSFORM_SPACE ? turned_by_channels(lowering, variable)
                                                        : final_transform(lowering, target);
}

static Quat rotation_components(Lowering *lowering, const Value *variable) {
    const Target *target = &variable->targets[0];
    Transform t = read_axes(lowering, variable);
    RotationMode mode = variable->rotation_mode;
    if (mode == ROTATION_QUATERNION) return rotation_quaternion(lowering, t);
    if (mode != ROTATION_AUTO) return rotation_angles(lowering, t, mode);
    if (is_own_frame(target)) return (Quat){.v = automatic_angles(lowering, target, t)};
    return rotation_angles(lowering, t, ROTATION_XYZ);
}

IrValue lower_transform_variable(Lowering *lowering, const Value *variable) {
    const Target *target = &variable->targets[0];
    int component = (int)variable->component;
    if (component >= COMPONENT_FIRST_ELEMENT) {
        int element = component - COMPONENT_FIRST_ELEMENT;
        return transform_linear(lowering->ir, read_axes(lowering, variable)).axis[element / 3].e[element % 3];
    }
    if (component >= COMPONENT_SCALE_X) return scale_component(lowering, variable);
    if (component >= COMPONENT_ROT_X) {
        Quat rotation = rotation_components(lowering, variable);
        return component == COMPONENT_ROT_W ? rotation.w : rotation.v.e[component - COMPONENT_ROT_X];
    }
    if (space_of(target) == VARIABLE_TRANSFORM_SPACE)
        return channel_location(lowering, target->bone, component);
    return final_location(lowering, target).e[component];
}

// In transform space, Blender takes the bare channel here: without an object's delta, and even if connected.
static Vec3 end_point(Lowering *lowering, const Target *target) {
    if (space_of(target) != VARIABLE_TRANSFORM_SPACE) return final_location(lowering, target);
    return read_channels(lowering, target->bone, CHANNEL_LOCATION, 0);
}

IrValue lower_distance_variable(Lowering *lowering, const Value *variable) {
    Ir *ir = lowering->ir;
    const Target *ends = variable->targets;
    Vec3 points[2];
    if (space_of(&ends[0]) == VARIABLE_WORLD_SPACE && space_of(&ends[1]) == VARIABLE_WORLD_SPACE) {
        Pose first = read_target_point(lowering, &ends[0]), world = world_frame(lowering);
        stand_in_anchor(ir, &world, first.anchor);
        points[0] = pose_relative(ir, world, first).origin;
        points[1] = pose_relative(ir, world, read_target_point(lowering, &ends[1])).origin;
    } else {
        for (int i = 0; i < 2; i++)
            points[i] = end_point(lowering, &ends[i]);
    }
    return vec_length(ir, vec_sub(ir, points[1], points[0]));
}

// A bone's is in its armature's space, and an object's in the world.
static Transform compared_frame(Lowering *lowering, const Target *target) {
    bool is_bone = is_own_frame(target) && !lowering->rig->bones[target->bone].is_object;
    Pose space = is_bone ? armature_frame(lowering, target->bone) : world_frame(lowering);
    return pose_relative(lowering->ir, space, read_target(lowering, target));
}

IrValue lower_rotation_difference(Lowering *lowering, const Value *variable) {
    Transform first = compared_frame(lowering, &variable->targets[0]);
    return rotation_difference(lowering, first, compared_frame(lowering, &variable->targets[1]));
}
