// A B-Bone's curve, which is known once the bone and its two handles have their final poses.
#ifndef LOWER_POSE_BBONE_H
#define LOWER_POSE_BBONE_H

#include "lower/lowering.h"

// The joints are the frames at the ends of the segments.
typedef struct BBoneCurve {
    Pose frame;              // the bone's, without its scale
    Vec3 scale;              // which it has in its armature
    Transform *posed, *rest; // the joints: in `frame`, and in the bone's rest frame
} BBoneCurve;

// The work of TASK_CURVE.
const BBoneCurve *shape_bbone(Lowering *lowering, int bone);

// A frame as it stands, and as it rests in its armature.
typedef struct {
    Pose posed;
    Transform rest;
} Joint;

// The joints on either side of a fraction of the bone's length, and the share of the second.
typedef struct {
    Joint joints[2];
    IrValue share;
} Segment;
Segment bbone_segment(Lowering *lowering, int bone, IrValue fraction);

// The point on the curve at that fraction, with the bone's own axes, or with the curve's.
Pose bbone_point(Lowering *lowering, int bone, IrValue fraction);
Pose bbone_frame(Lowering *lowering, int bone, IrValue fraction);

#endif
