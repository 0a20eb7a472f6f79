#include "lower/ik/groups.h"

#include <stdlib.h>
#include <string.h>

#include "rigc_ik.h"

int ik_place_of(IkBones bones, int bone) {
    for (size_t i = 0; i < bones.count; i++)
        if (bones.at[i] == bone) return (int)i;
    return NO_INDEX;
}

bool ik_is_at_work(const Constraint *constraint) {
    return constraint->target && strcmp(constraint->spec->type, "IK") == 0;
}

bool ik_is_in_rig(const Rig *rig) {
    FOR_EACH (const Bone, bone, rig->bones, rig->bone_count)
        for (size_t i = 0; i < bone->constraint_count; i++)
            if (ik_is_at_work(&bone->constraints[i])) return true;
    return false;
}

int ik_parent_of(const Rig *rig, int bone) {
    int parent = rig->bones[bone].parent;
    return parent != NO_INDEX && !rig->bones[parent].is_object ? parent : NO_INDEX;
}

static bool is_count(const Constraint *constraint, int setting) {
    const Value *value = constraint->settings[setting].value;
    const double most = 10000; // Blender's limit on iterations
    return value->kind == VALUE_NUMBER && value->number >= 0 && value->number <= most;
}

static const char *fault_of(const Bone *owner, const Constraint *constraint) {
    if (owner->is_object) return "only a bone of an armature can have IK";
    if (!is_count(constraint, IK_CHAIN_COUNT) || !is_count(constraint, IK_ITERATIONS))
        return "chain_count and iterations must be fixed numbers from 0 to 10000";
    if (constraint->owner_space != SPACE_WORLD || constraint->target_space != SPACE_WORLD)
        return "IK works in world space only; remove owner_space and target_space";
    return NULL;
}

// False if the constraint moves nothing, or is refused.
static bool find_chain(const Rig *rig, IkGoal *goal, Diag *diag) {
    const Constraint *constraint = goal->constraint;
    const char *fault = fault_of(&rig->bones[goal->owner], constraint);
    if (fault) {
        diag_error(diag, constraint->place, "%s", fault);
        return false;
    }
    goal->tip = constraint->settings[IK_USE_TAIL].flag ? goal->owner : ik_parent_of(rig, goal->owner);
    goal->root = goal->tip;
    if (goal->tip == NO_INDEX) return false;

    int wanted = (int)constraint->settings[IK_CHAIN_COUNT].value->number;
    for (int count = 1; count != wanted && ik_parent_of(rig, goal->root) != NO_INDEX; count++) {
        if (count == RIG_IK_LONG_JOINTS) {
            diag_error(diag, constraint->place,
                       "an IK chain may have %d bones at most; lower its Chain Length", RIG_IK_LONG_JOINTS);
            return false;
        }
        goal->root = ik_parent_of(rig, goal->root);
    }
    return true;
}

// Outer chains first. Of those with one root, the one that ends higher, and then the stack's order.
static int compare_goals(const void *first, const void *second) {
    const IkGoal *a = first, *b = second;
    if (a->root != b->root) return a->root - b->root;
    if (a->tip != b->tip) return a->tip - b->tip;
    if (a->owner != b->owner) return a->owner - b->owner;
    return (a->constraint > b->constraint) - (a->constraint < b->constraint);
}

static int compare_bones(const void *first, const void *second) {
    return *(const int *)first - *(const int *)second;
}

static void add_chain(const Rig *rig, Arena *arena, IkBones *bones, IkGoal goal) {
    for (int bone = goal.tip; ik_place_of(*bones, bone) == NO_INDEX; bone = rig->bones[bone].parent) {
        ARENA_PUSH(arena, bones->at, bones->count, bone);
        if (bone == goal.root) break;
    }
    qsort(bones->at, bones->count, sizeof *bones->at, compare_bones);
}

static bool is_at_or_below(const Rig *rig, int bone, int ancestor) {
    while (bone > ancestor)
        bone = rig->bones[bone].parent;
    return bone == ancestor;
}

// Chains with one root form a fork, unless one runs through the tip of another.
static IkTree *tree_for(const Rig *rig, Arena *arena, IkGroup *group, IkGoal goal) {
    FOR_EACH (IkTree, tree, group->trees, group->tree_count) {
        bool joins = tree->bones.at[0] == goal.root;
        for (size_t i = 0; joins && i < tree->goal_count; i++)
            joins = !is_at_or_below(rig, goal.tip, tree->goals[i].tip);
        if (joins) return tree;
    }
    ARENA_PUSH(arena, group->trees, group->tree_count, (IkTree){0});
    return &group->trees[group->tree_count - 1];
}

// In Blender, the bones of an earlier tree do not follow a later one that leaves them out.
static const IkGoal *goal_left_behind(const Rig *rig, const IkGroup *group, const IkTree *later) {
    for (const IkTree *tree = group->trees; tree < later; tree++)
        FOR_EACH (const IkGoal, goal, tree->goals, tree->goal_count)
            if (is_at_or_below(rig, goal->tip, later->bones.at[0]) &&
                ik_place_of(later->bones, goal->tip) == NO_INDEX)
                return goal;
    return NULL;
}

// Blender poses the bones that a later tree adds only once the earlier trees have moved their parents. That
// changes nothing for a bone that follows its parent's rotation.
static const Bone *late_bone_that_stays(const Rig *rig, const IkGroup *group, const IkTree *later) {
    for (size_t i = 0; i < later->bones.count && later > group->trees; i++) {
        bool is_late = true;
        for (const IkTree *tree = group->trees; tree < later; tree++)
            if (ik_place_of(tree->bones, later->bones.at[i]) != NO_INDEX) is_late = false;
        const Bone *bone = &rig->bones[later->bones.at[i]];
        if (is_late && !bone->inherits_rotation) return bone;
    }
    return NULL;
}

static void check_overlaps(const Rig *rig, const IkGroup *group, Diag *diag) {
    FOR_EACH (const IkTree, tree, group->trees, group->tree_count) {
        const IkGoal *other = goal_left_behind(rig, group, tree);
        if (other)
            diag_error(
                diag, tree->goals[0].constraint->place,
                "its chain overlaps that of %s, and Blender's answer then depends on its order of "
                "evaluation; set the Chain Lengths so that they share no bone, or start at the same one",
                other->constraint->place);
        const Bone *stays = late_bone_that_stays(rig, group, tree);
        if (stays)
            diag_error(
                diag, tree->goals[0].constraint->place,
                "its chain runs through another's, so bone \"%s\" must inherit rotation; switch that on, "
                "or shorten the chains until they share no bone",
                stays->name);
    }
}

// A bound on the work of finding a group, far above what any solver takes.
static bool is_full(const IkGroup *group) {
    return group->bones.count > 4 * RIG_IK_LONG_JOINTS || group->tree_count > RIG_IK_LONG_JOINTS;
}

static void add_goal(const Rig *rig, Arena *arena, IkGroup **groups, IkGoal goal, Diag *diag) {
    // in this order, a chain that overlaps earlier ones has its root among their bones
    IkGroup *group = groups[goal.root] ? groups[goal.root] : ARENA_NEW(arena, IkGroup, 1);
    if (is_full(group)) {
        diag_error(diag, goal.constraint->place, "too many IK chains share bones; lower their Chain Lengths");
        return;
    }
    IkTree *tree = tree_for(rig, arena, group, goal);
    ARENA_PUSH(arena, tree->goals, tree->goal_count, goal);
    add_chain(rig, arena, &tree->bones, goal);
    add_chain(rig, arena, &group->bones, goal);
    for (size_t i = 0; i < group->bones.count; i++)
        groups[group->bones.at[i]] = group;
}

IkGroup **ik_find_groups(const Rig *rig, Arena *arena, Diag *diag) {
    IkGroup **groups = ARENA_NEW(arena, IkGroup *, rig->bone_count);
    IkGoal *goals = NULL;
    size_t count = 0;
    for (int bone = 0; bone < (int)rig->bone_count; bone++) {
        for (size_t i = 0; i < rig->bones[bone].constraint_count; i++) {
            IkGoal goal = {.constraint = &rig->bones[bone].constraints[i], .owner = bone};
            if (ik_is_at_work(goal.constraint) && find_chain(rig, &goal, diag))
                ARENA_PUSH(arena, goals, count, goal);
        }
    }
    if (count == 0) return groups;

    qsort(goals, count, sizeof *goals, compare_goals);
    for (size_t i = 0; i < count; i++)
        add_goal(rig, arena, groups, goals[i], diag);
    for (int bone = 0; bone < (int)rig->bone_count; bone++) {
        if (!groups[bone] || groups[bone]->bones.at[0] != bone) continue;
        check_overlaps(rig, groups[bone], diag);
    }
    return groups;
}
