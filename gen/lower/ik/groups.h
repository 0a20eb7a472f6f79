// Finds which bones each IK constraint moves, and which constraints are solved together.
#ifndef LOWER_IK_GROUPS_H
#define LOWER_IK_GROUPS_H

#include "map/rig.h"
#include "support/diag.h"

// The IK constraint's settings.
enum {
    IK_CHAIN_COUNT,
    IK_ITERATIONS,
    IK_POLE_ANGLE,
    IK_USE_TAIL,
    IK_USE_STRETCH,
    IK_USE_LOCATION,
    IK_USE_ROTATION,
    IK_WEIGHT,
    IK_ORIENT_WEIGHT,
    IK_SOLVER, // the armature's
};
enum { IK_STANDARD, IK_ITASC };

typedef struct {
    const Constraint *constraint;
    int owner, root, tip; // bones
} IkGoal;

// Bones, parents first; the first is an ancestor of the rest.
typedef struct {
    int *at;
    size_t count;
} IkBones;

// What one call of a solver moves: one chain, or a fork of chains that have one root.
typedef struct {
    IkBones bones;
    IkGoal *goals;
    size_t goal_count;
} IkTree;

// Trees that share bones. Each is solved from the result of those before it.
typedef struct IkGroup {
    IkBones bones;
    IkTree *trees;
    size_t tree_count;
} IkGroup;

// For each bone, its group or NULL. Reports the constraints that it has to leave out.
IkGroup **ik_find_groups(const Rig *rig, Arena *arena, Diag *diag);

// The bone's place in the list, or NO_INDEX.
int ik_place_of(IkBones bones, int bone);

// Whether a constraint is an IK that has a target.
bool ik_is_at_work(const Constraint *constraint);

static inline bool ik_uses_itasc(const Constraint *constraint) {
    return constraint->settings[IK_SOLVER].choice == IK_ITASC;
}

bool ik_is_in_rig(const Rig *rig);

// The bone's parent, if that is a bone of the same armature; otherwise NO_INDEX.
int ik_parent_of(const Rig *rig, int bone);

#endif
