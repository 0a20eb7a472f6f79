// A bone before its constraints: its parent, its rest frame and its channels.
#ifndef LOWER_POSE_CHANNELS_H
#define LOWER_POSE_CHANNELS_H

#include "lower/lowering.h"

// A frame that stands at `rest` in rig space and rides on a bone, or on nothing for NO_INDEX.
Pose carried_by(Lowering *lowering, int bone, Transform rest);

// The frame of an object's parent as a whole, or else the world's.
Pose parent_frame(Lowering *lowering, const Bone *object);

// The frame that a bone's channels act in: where it would stand if they were all neutral.
Pose channel_space(Lowering *lowering, int bone);

// The rotation that a channel of this mode stands for. Euler angles have no w; an axis and angle has the
// angle there.
Transform rotation_of_numbers(Ir *ir, RotationMode mode, Quat numbers);

// Each with an object's delta.
IrValue channel_location(Lowering *lowering, int bone, int axis);
Transform channel_rotation(Lowering *lowering, int bone);
IrValue channel_scale(Lowering *lowering, int bone, int axis);

// All three together.
Transform channel_transform(Lowering *lowering, int bone);

#endif
