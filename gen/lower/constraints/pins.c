#include "lower/constraints/pins.h"

#include "lower/constraints/constraint.h"
#include "lower/pose/rest.h"

static Hold hold_of(const Constraint *constraint) {
    const ConstraintType *type = constraint_type(constraint);
    return type->holds ? type->holds(constraint) : (Hold){.kind = HOLDS_NOTHING};
}

static void add_pin(Lowering *lowering, int bone, int carrier, Vec3 point, Vec3 axis) {
    Pin pin = {.bone = bone, .carrier = carrier};
    vec_is_const(lowering->ir, point, pin.point);
    vec_is_const(lowering->ir, axis, pin.axis);
    ARENA_PUSH(lowering->arena, lowering->program->pins, lowering->program->pin_count, pin);
}

// Only at full influence, in world space, and on a point that stays put on its carrier.
static void pin_to_target(Lowering *lowering, int bone, const Constraint *constraint, Vec3 axis) {
    Vec3 point;
    if (constraint->influence->kind == VALUE_NUMBER && constraint->influence->number >= 1 &&
        constraint->owner_space == SPACE_WORLD && constraint->target_space == SPACE_WORLD &&
        target_at_rest(lowering, constraint->target, &point))
        add_pin(lowering, bone, constraint->target->bone, point, axis);
}

static bool tracks(const Bone *bone) {
    for (size_t i = 0; i < bone->constraint_count; i++)
        if (hold_of(&bone->constraints[i]).kind >= HOLDS_FACING) return true;
    return false;
}

static void pin_bone(Lowering *lowering, int index) {
    const Bone *bone = &lowering->rig->bones[index];
    const Constraint *mover = last_head_mover(bone), *last = &bone->constraints[bone->constraint_count - 1];

    // a connected bone aims from where its constraints took it, and then goes back
    if (mover && bone->connected) return;

    Transform rest = lowering->rests[index];
    if (mover && hold_of(mover).kind == HOLDS_HEAD) pin_to_target(lowering, index, mover, (Vec3){0});
    if (!mover && tracks(bone) && !lowering->program->bones[index].slides)
        add_pin(lowering, index, bone->parent, rest.origin, (Vec3){0}); // hinged on its parent
    Hold aim = hold_of(last);
    if (aim.kind == HOLDS_AIM)
        pin_to_target(lowering, index, last, transform_unit_axis(lowering->ir, rest, aim.axis));
}

void record_pins(Lowering *lowering) {
    for (int bone = 0; bone < (int)lowering->rig->bone_count; bone++)
        if (lowering->rig->bones[bone].constraint_count > 0 && lowering->program->bones[bone].ik_reach == 0)
            pin_bone(lowering, bone);
}
