// What a file in constraints/ implements, and what it may use.
#ifndef LOWER_CONSTRAINTS_CONSTRAINT_H
#define LOWER_CONSTRAINTS_CONSTRAINT_H

#include "lower/pose/space.h"
#include "lower/pose/target.h"

// One constraint at work on its owner.
typedef struct {
    Lowering *lowering;
    Ir *ir;
    int bone;
    const Constraint *constraint;
    SpaceFrame space;  // what the owner's transform is relative to
    bool shares_space; // `space` stands in for the world, for the target as well
} Solve;

// What a constraint guarantees of its owner and its target's point, at full influence and in world space.
typedef struct {
    enum {
        HOLDS_NOTHING,
        HOLDS_HEAD,   // the head is on the point
        HOLDS_FACING, // the owner turns toward the point, as far as it can
        HOLDS_AIM,    // `axis` passes through the point
    } kind;
    int axis;
} Hold;

typedef struct {
    ConstraintSpec spec; // first, so that a Constraint's spec leads back here

    // From the owner's transform in its space to the new one.
    Transform (*apply)(const Solve *solve, Transform owner);

    // In place of `apply`, for a constraint that acts as a parent and has no spaces. IK has neither, as it
    // acts after the stack.
    Pose (*carry)(const Solve *solve, Pose owner);

    // Whether turning and moving the whole world leaves the result alone. If so, world space is replaced
    // by the parent's frame, where most terms are constant. NULL means no.
    bool (*ignores_world_axes)(const Solve *solve);

    bool keeps_head; // so others may read the owner's head before this has run

    // For the pins that the runtime can watch. NULL means nothing.
    Hold (*holds)(const Constraint *constraint);
} ConstraintType;

static inline const ConstraintType *constraint_type(const Constraint *constraint) {
    return (const ConstraintType *)constraint->spec;
}

#define SETTINGS(array) .settings = (array), .setting_count = COUNT_OF(array)

// Three settings: before "x" after, and the same for y and z.
// clang-format off
#define PER_AXIS(before, after, kind, default_value)  \
    {before "x" after, (kind), (default_value), NULL}, \
    {before "y" after, (kind), (default_value), NULL}, \
    {before "z" after, (kind), (default_value), NULL}
// clang-format on

// For `ignores_world_axes`, and for `holds`.
bool always(const Solve *solve);
Hold holds_facing(const Constraint *constraint);

// The target's final frame in the target space, and that frame's origin, which may be known sooner.
Transform solve_target(const Solve *solve);
Vec3 solve_target_point(const Solve *solve);

// As solve_target, but on a B-Bone's curve with the axes that the curve has there.
Transform solve_target_segment(const Solve *solve);

// The numeric setting at this index of the type's list.
IrValue solve_value(const Solve *solve, int setting);

// Tells `rigc check --ranges` that the owner swings `unit_axis` onto `to`.
void solve_records_aim(const Solve *solve, Vec3 unit_axis, Vec3 to);

// The same for an owner that turns about `unit_pivot` to face `to`.
void solve_records_pivoted_aim(const Solve *solve, Vec3 unit_pivot, Vec3 to);

// TRACK_X to TRACK_NEGATIVE_Z: the axis is the choice modulo 3.
extern const char *const TRACK_AXES[];

// Takes a bone from one stage to the next.
void apply_constraint(Lowering *lowering, int bone, const Constraint *constraint, TaskResult *stage);

// The last constraint that can move the bone's head, or NULL.
const Constraint *last_head_mover(const Bone *bone);

#endif
