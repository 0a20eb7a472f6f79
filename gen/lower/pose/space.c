#include "lower/pose/space.h"

#include "geometry/decompose.h"
#include "lower/pose/channels.h"

SpaceFrame plain_space(Pose frame) {
    return (SpaceFrame){.frame = frame, .final_scale = vec_all(IR_ONE)};
}

Pose space_leave(Ir *ir, const SpaceFrame *space, Transform t) {
    Pose pose = pose_mul(ir, space->frame, transform_scaled(ir, t, space->final_scale));
    if (space->has_own_slide)
        pose.local.origin = pose_in(ir, pose_mul(ir, space->slide, t), pose.anchor).origin;
    return pose;
}

Transform space_enter(Ir *ir, const SpaceFrame *space, Pose pose) {
    Transform t = pose_relative(ir, space->frame, pose);
    if (space->has_own_slide) t.origin = pose_relative(ir, space->slide, pose).origin;
    return transform_scaled(ir, t, vec_ratio(ir, vec_all(IR_ONE), space->final_scale));
}

Pose world_frame(Lowering *lowering) {
    return (Pose){.local = transform_inverse(lowering->ir, lowering->world)};
}

Pose armature_frame(Lowering *lowering, int bone) {
    int armature = lowering->rig->bones[bone].armature;
    return armature == NO_INDEX ? (Pose){.local = TRANSFORM_IDENTITY} : read_pose(lowering, armature);
}

static Transform rest_relative(Lowering *lowering, int from, int bone) {
    if (from == NO_INDEX) return lowering->rests[bone];
    return pose_relative(lowering->ir, (Pose){.local = lowering->rests[from]},
                         (Pose){.local = lowering->rests[bone]});
}

Transform rest_in_armature(Lowering *lowering, int bone) {
    return rest_relative(lowering, lowering->rig->bones[bone].armature, bone);
}

bool stand_in_anchor(Ir *ir, Pose *frame, const Anchor *anchor) {
    Mat3 rotation;
    IrValue scale;
    if (!mat_is_similarity(ir, frame->local.basis, &rotation, &scale)) return false;
    *frame = (Pose){anchor, transform_of_mat(mat_diagonal(vec_all(scale)))};
    return true;
}

// The lengths of the axes, scaled alike so that their product is the volume.
static Vec3 sizes_without_shear(Ir *ir, Transform t) {
    Vec3 sizes = transform_sizes(ir, t);
    if (transform_is_square(ir, t)) return sizes;
    return vec_scale(ir, cube_root(ir, ir_abs(ir, transform_volume(ir, transform_normalised(ir, t)))), sizes);
}

// What a child takes of its parent's 3x3. `base` is the parent's posed frame, or its rest frame for a child
// that does not inherit rotation; all are in the armature's space.
static Transform handed_down(Ir *ir, const Bone *child, Transform posed, Transform base, Vec3 *final_scale) {
    InheritScale mode = child->inherit_scale;
    if (child->inherits_rotation) {
        if (mode == INHERIT_FULL || mode == INHERIT_FIX_SHEAR) return base;
        if (mode != INHERIT_NONE_LEGACY) base = transform_unsheared(ir, base);
        if (mode == INHERIT_ALIGNED) *final_scale = transform_sizes(ir, base);
        base = transform_normalised(ir, base);
    } else {
        if (mode == INHERIT_FULL) return transform_scaled(ir, base, transform_sizes(ir, posed));
        if (mode == INHERIT_FIX_SHEAR) return transform_scaled(ir, base, sizes_without_shear(ir, posed));
        if (mode == INHERIT_ALIGNED) *final_scale = sizes_without_shear(ir, posed);
    }
    if (mode != INHERIT_AVERAGE) return base;
    return transform_scaled(ir, base, vec_all(cube_root(ir, ir_abs(ir, transform_volume(ir, posed)))));
}

// Replaces the 3x3 of a space that is inherited in full.
static void limit_inheritance(Lowering *lowering, int bone, SpaceFrame *space) {
    Ir *ir = lowering->ir;
    const Bone *child = &lowering->rig->bones[bone];
    Pose parent = read_pose(lowering, child->parent), armature = armature_frame(lowering, bone);
    Pose view = armature;
    stand_in_anchor(ir, &view, parent.anchor);
    Transform posed = pose_relative(ir, view, parent);
    if (child->inherits_rotation && transform_is_rigid(ir, posed)) return;

    Transform base = child->inherits_rotation ? posed : rest_in_armature(lowering, child->parent);
    base = handed_down(ir, child, posed, base, &space->final_scale);
    base = transform_mul(ir, base, rest_relative(lowering, child->parent, bone));
    if (child->inherit_scale == INHERIT_FIX_SHEAR) base = transform_unsheared(ir, base);

    space->frame = pose_mul(ir, child->inherits_rotation ? view : armature, base);
    space->frame.local.origin = pose_in(ir, space->slide, space->frame.anchor).origin;
    space->has_own_slide = true;
}

SpaceFrame inherited_space(Lowering *lowering, int bone) {
    const Bone *source = &lowering->rig->bones[bone];
    SpaceFrame space = plain_space(channel_space(lowering, bone));
    space.slide = space.frame;
    if (source->is_object) return space;

    bool is_root = source->parent == source->armature;
    if (!is_root && (!source->inherits_rotation || source->inherit_scale != INHERIT_FULL))
        limit_inheritance(lowering, bone, &space);
    if (!source->local_location) {
        Pose parent = is_root ? armature_frame(lowering, bone) : read_pose(lowering, source->parent);
        space.slide.local =
            transform_at(space.slide.local, pose_in(lowering->ir, parent, space.slide.anchor));
        space.has_own_slide = true;
    }
    return space;
}

// Without a parent, it is the world turned as the object's own channels turn it.
static Pose orphan_frame(Lowering *lowering, int object) {
    Transform turned = transform_normalised(lowering->ir, channel_transform(lowering, object));
    return pose_mul(lowering->ir, world_frame(lowering), transform_at(TRANSFORM_IDENTITY, turned));
}

// On a bone, it is the armature and the parent inverse; the bone's own pose stays in the transform.
static Pose rider_frame(Lowering *lowering, const Bone *object) {
    Ir *ir = lowering->ir;
    Transform seat = TRANSFORM_IDENTITY;
    seat.origin.e[1] = ir_const(ir, -lowering->rig->bones[object->parent].length);
    if (object->use_relative_parent) seat = rest_in_armature(lowering, object->parent);
    Transform parent_inverse = transform_mul(ir, seat, transform_const(ir, &object->parent_offset));
    return pose_mul(ir, armature_frame(lowering, object->parent),
                    snap_transform(&lowering->snapper, parent_inverse));
}

bool is_local_to_channels(const Rig *rig, int bone) {
    const Bone *source = &rig->bones[bone];
    if (!source->is_object) return true;
    if (source->parent_vertices) return false;
    return source->parent == NO_INDEX ? source->parent_is_rig : rig->bones[source->parent].is_object;
}

SpaceFrame local_space(Lowering *lowering, int bone) {
    const Bone *source = &lowering->rig->bones[bone];
    if (is_local_to_channels(lowering->rig, bone)) return inherited_space(lowering, bone);
    if (source->parent_vertices) { // Blender measures from the whole parent
        Pose parent = parent_frame(lowering, source);
        return plain_space(
            pose_mul(lowering->ir, parent, transform_const(lowering->ir, &source->parent_offset)));
    }
    return plain_space(source->parent == NO_INDEX ? orphan_frame(lowering, bone)
                                                  : rider_frame(lowering, source));
}

Transform read_local(Lowering *lowering, int bone) {
    const Bone *source = &lowering->rig->bones[bone];
    const TaskResult *last = task_read(lowering, (TaskId){TASK_STAGE, bone, (int)source->constraint_count});
    if (last && last->knows_local && !lowering->ik_groups[bone])
        return source->connected ? transform_at(TRANSFORM_IDENTITY, last->local) : last->local;
    SpaceFrame space = local_space(lowering, bone);
    return space_enter(lowering->ir, &space, read_pose(lowering, bone));
}
