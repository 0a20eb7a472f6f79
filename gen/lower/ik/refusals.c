#include "lower/ik/refusals.h"

#include "lower/ik/freedom.h"
#include "lower/ik/probe.h"

#define USE_STANDARD "or set the armature's IK Solver to Standard"

// In chain lengths, or radians.
static const double NEGLIGIBLE = 1e-4;

// Blender holds such an axis only once a step has pushed it out, and rounding decides in which order. A chain
// that its formula matches everywhere never pushes.
static void refuse_limits_of_no_width(Lowering *lowering, const IkTree *tree) {
    for (size_t i = 0; i < tree->bones.count && tree->bones.count > 1; i++) {
        const Bone *bone = &lowering->rig->bones[tree->bones.at[i]];
        for (int axis = 0; axis < 3 && !bone->ik.lock[0] && !bone->ik.lock[2]; axis++) {
            AngleLimit limit = ik_limit_of(&bone->ik, axis);
            if (!limit.applies || limit.low < limit.high) continue;
            refuse(lowering, tree->goals[0].constraint->place,
                   "bone \"%s\" has an IK limit of no width about %c, which makes Blender's answer hang on "
                   "rounding; lock that axis instead",
                   bone->name, "XYZ"[axis]);
            return;
        }
    }
}

void ik_check_iterated(Lowering *lowering, const IkTree *tree) {
    const Constraint *constraint = tree->goals[0].constraint;
    if (ik_uses_itasc(constraint))
        refuse(
            lowering, constraint->place,
            "the iTaSC solver is supported only where a formula solves the chain, and there is none for its "
            "free joints and its goal; lock the axes that it does not need, " USE_STANDARD);
    else
        refuse_limits_of_no_width(lowering, tree);
}

static void refuse_pole_that_moves_root(Lowering *lowering, const IkLinks *links, const IkTree *tree) {
    Ir *ir = lowering->ir;
    const Rig *rig = lowering->rig;
    const char *place = tree->goals[0].constraint->place;
    int root = tree->bones.at[0], parent = ik_parent_of(rig, root);
    Vec3 tail = {.e[1] = ir_const(ir, parent == NO_INDEX ? 0 : rig->bones[parent].length)};
    if (!ik_stays_short(lowering, vec_sub(ir, ik_link(links, root)->head, tail),
                        NEGLIGIBLE * ik_tree_size(rig, tree)))
        refuse(
            lowering, place,
            "the iTaSC solver turns a chain with a pole about %s, which carries off the head of bone \"%s\"; "
            "put that head there, " USE_STANDARD,
            parent == NO_INDEX ? "the armature's origin" : "its parent's tail", rig->bones[root].name);
}

static bool starts_at_rest(const Lowering *lowering, const IkLinks *links, const IkTree *tree) {
    for (size_t i = 0; i < tree->bones.count; i++)
        if (!ik_stays_short(lowering, ik_turn_from_rest(lowering, links, tree->bones.at[i]).v, NEGLIGIBLE))
            return false;
    return true;
}

// iTaSC's influence blends from the rest pose, and does not hold a pole back.
void ik_check_itasc(Lowering *lowering, const IkLinks *links, const IkTree *tree, const IkGoal *goal,
                    IrValue influence) {
    bool has_pole = goal == ik_goal_with_pole(tree);
    if (has_pole) refuse_pole_that_moves_root(lowering, links, tree);
    if (influence != IR_ONE && (has_pole || !starts_at_rest(lowering, links, tree)))
        refuse(lowering, goal->constraint->place,
               "the iTaSC solver is not supported with an influence other than 1 on a chain that %s; set the "
               "influence to 1, " USE_STANDARD,
               has_pole ? "has a pole" : "is turned before IK");
}
