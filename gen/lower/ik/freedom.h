// The ways in which IK may move a chain: a list of hinges, balls and slides, whatever bones lie between them.
//
// Points and directions are in chain space, with the chain in its starting pose. Each freedom moves all that
// lies beyond it, so a chain's motion is the last freedom's, then the one before, and so on to the root.
#ifndef LOWER_IK_FREEDOM_H
#define LOWER_IK_FREEDOM_H

#include "lower/ik/links.h"
#include "lower/ik/table.h"

typedef enum { FREEDOM_HINGE, FREEDOM_BALL, FREEDOM_SLIDE } FreedomKind;

typedef struct {
    FreedomKind kind;
    int place;      // of its bone, in the tree
    Mat3 bone_axes; // that bone's
    Vec3 pivot;
    Mat3 axes;            // the first is a hinge's axis or a slide's direction; a ball has its bone's
    Vec3 axis_in_bone;    // a hinge's, in `bone_axes`
    Quat start;           // a hinge's or ball's turn from rest, in `axes`
    AngleLimit limits[3]; // about `axes`
    bool twists;          // a ball that does not is locked about its Y
    IrValue length;       // of a slide's bone

    // the solution, from the starting pose
    Quat turn; // in `axes`
    IrValue shift;
} Freedom;

// Nearest the root first.
typedef struct {
    Freedom **at;
    size_t count;
} Freedoms;

// What IK does to a bone: a turn after its own, and a factor for its length.
typedef struct {
    Quat change;
    IrValue growth;
} IkMotion;

// A tree's bone in the starting pose, which is the pose before IK less what its locks forbid.
typedef struct {
    Transform frame; // without scale
    Quat turn;       // from rest, before IK
    Quat start;      // what its locks leave of that
    Quat unlocking;  // takes the one to the other
    IrValue length;
} IkStart;

// One for each of the tree's bones.
IkStart *ik_starting_pose(const Lowering *lowering, const IkLinks *links, const IkTree *tree);

// The lengths of the tree's bones at rest, added up: the scale of all that its solution measures.
double ik_tree_size(const Rig *rig, const IkTree *tree);

// Holds a point so near the chain that products of its coordinates stay finite in float.
Vec3 ik_within_sight(Ir *ir, Vec3 point, double size);

// Those of the bones from the root to the goal's tip.
Freedoms ik_freedoms_of(const Lowering *lowering, const IkTree *tree, const IkStart *starts, int tip);

// The twist of a turn that is a swing after a twist about Y.
Quat ik_twist_of(Ir *ir, Quat turn);

// A hinge about a unit axis. Its second axis leans to `reference`.
void freedom_set_hinge(Ir *ir, Freedom *freedom, Vec3 axis, Vec3 reference);

Vec3 freedom_local_direction(Ir *ir, const Freedom *freedom, Vec3 direction);
Vec3 freedom_local_point(Ir *ir, const Freedom *freedom, Vec3 point);

// Where the solved freedoms take a point, and the point that they take to it.
Vec3 freedoms_move(Ir *ir, Freedoms freedoms, Vec3 point);
Vec3 freedoms_move_back(Ir *ir, Freedoms freedoms, Vec3 point);

// Their whole turn, in chain space.
Quat freedoms_turn(Ir *ir, Freedoms freedoms);

// Adds each solved freedom to the motion of its bone.
void freedoms_apply(Ir *ir, Freedoms freedoms, IkMotion *motions);

static inline Freedoms freedoms_between(Freedoms freedoms, size_t first, size_t end) {
    return (Freedoms){freedoms.at + first, end - first};
}

#endif
