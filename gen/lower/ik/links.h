// The frames of a group's bones, taken apart into the rotations and lengths that the solvers work on.
#ifndef LOWER_IK_LINKS_H
#define LOWER_IK_LINKS_H

#include "lower/ik/groups.h"
#include "lower/lowering.h"

// A bone's frame, relative to the same of its parent.
typedef struct IkLink {
    Vec3 head;          // in the parent's frame, scale and all
    Transform rotation; // from the parent's axes
    Vec3 scale;         // along its own axes, in the armature's units
} IkLink;

typedef struct IkLinks {
    const IkGroup *group;
    Pose base;       // the frame of the group's parent, without scale
    Vec3 base_scale; // that scale
    IkLink *at;      // one for each of the group's bones
} IkLinks;

// From the poses before IK. Refuses shear and mirroring, on which Blender's solver goes astray.
IkLinks *ik_links_before(Lowering *lowering, const IkGroup *group);

IkLink *ik_link(const IkLinks *links, int bone);
Vec3 ik_parent_scale(const Lowering *lowering, const IkLinks *links, int bone);

// A bone's frame without scale, in the same of its parent.
Transform ik_rigid_link(const Lowering *lowering, const IkLinks *links, int bone);

// A bone's frame without scale, in the frame of `links->base`; the identity for the group's parent.
Transform ik_rigid_frame(const Lowering *lowering, const IkLinks *links, int bone);

// A bone's frame, given its parent's final pose.
Pose ik_linked_pose(Lowering *lowering, const IkLinks *links, int bone);

// A bone's rest rotation, from its parent's axes.
Transform ik_rest_rotation(const Lowering *lowering, int bone);

Quat ik_turn_from_rest(const Lowering *lowering, const IkLinks *links, int bone);
IrValue ik_length(const Lowering *lowering, const IkLinks *links, int bone);

// Splits a 3x3 part into a rotation and a scale. False if it is sheared or mirrored.
bool ik_split_scale(const Lowering *lowering, Transform t, Transform *rotation, Vec3 *scale);

#endif
