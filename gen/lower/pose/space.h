// The spaces in which channels act, and in which constraints and driver variables see a frame.
#ifndef LOWER_POSE_SPACE_H
#define LOWER_POSE_SPACE_H

#include "lower/lowering.h"

// The inherit flags let a bone's location act along other axes than its rotation and scale.
typedef struct {
    Pose frame;
    bool has_own_slide;
    Pose slide;       // if so, the frame of the location
    Vec3 final_scale; // applies before the transform does
} SpaceFrame;

SpaceFrame plain_space(Pose frame);
Pose space_leave(Ir *ir, const SpaceFrame *space, Transform t);
Transform space_enter(Ir *ir, const SpaceFrame *space, Pose pose);

Pose world_frame(Lowering *lowering);

// The frame of the armature that a bone belongs to, and the bone's rest frame in it.
Pose armature_frame(Lowering *lowering, int bone);
Transform rest_in_armature(Lowering *lowering, int bone);

// For work that turning and moving the frame does not change: replaces it by `anchor`, where more is
// constant, with only the frame's scale. False, and no change, if the frame is not scaled evenly.
bool stand_in_anchor(Ir *ir, Pose *frame, const Anchor *anchor);

// Where a bone would stand if its channels were neutral, under its inherit flags.
SpaceFrame inherited_space(Lowering *lowering, int bone);

// What Blender calls a bone's or an object's local space.
SpaceFrame local_space(Lowering *lowering, int bone);

// Whether that is its inherited space, so that its channels are its local transform.
bool is_local_to_channels(const Rig *rig, int bone);

// The final frame in local space.
Transform read_local(Lowering *lowering, int bone);

#endif
