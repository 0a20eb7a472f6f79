#include "analysis/pose_choice.h"

#include <math.h>

// Ten times what the self-test lets pass, in metres and roughly in radians. Less would not show a stuck bone.
static const double LEAST_MOVEMENT = 1e-3;

// How far a bone's deformation is from its parent's: at its head, and in any entry of the 3x3.
static double bone_movement(const Rig *rig, const TestPose *pose, size_t index) {
    static const double identity[MATRIX_SIZE] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0};
    const Bone *bone = &rig->bones[index];
    const double *own = pose->deforms + index * MATRIX_SIZE;
    const double *above = bone->parent == NO_INDEX ? identity : pose->deforms + bone->parent * MATRIX_SIZE;
    double most = 0;
    for (size_t row = 0; row < MATRIX_SIZE; row += 4) {
        double shift = own[row + 3] - above[row + 3];
        for (size_t i = 0; i < 3; i++) {
            most = fmax(most, fabs(own[row + i] - above[row + i]));
            shift += (own[row + i] - above[row + i]) * bone->rest.origin[i];
        }
        most = fmax(most, fabs(shift));
    }
    return most;
}

// The movers are the bones, and then the outputs.
static size_t mover_count(const Rig *rig) {
    return rig->bone_count + rig->output_count;
}

// An output moves from its value in the first pose.
static double movement(const Rig *rig, const TestPose *pose, size_t mover) {
    size_t output = mover - rig->bone_count;
    double amount = mover < rig->bone_count ? bone_movement(rig, pose, mover)
                                            : fabs(pose->outputs[output] - rig->poses[0].outputs[output]);
    return amount >= LEAST_MOVEMENT ? amount : 0;
}

typedef struct {
    const Rig *rig;
    double *farthest, *reached; // each mover's movement, in any pose and in the chosen ones
    bool *is_chosen;
} Choice;

// Setting one more bone moving counts for more than moving all the others farther.
static double gain(const Choice *choice, size_t pose) {
    const Rig *rig = choice->rig;
    double sum = 0;
    for (size_t i = 0; i < mover_count(rig); i++) {
        double further = movement(rig, &rig->poses[pose], i) - choice->reached[i];
        if (further <= 0) continue;
        sum += further / choice->farthest[i] + (choice->reached[i] == 0 ? (double)mover_count(rig) : 0);
    }
    return sum;
}

static void raise_to(double *movements, const Rig *rig, size_t pose) {
    for (size_t i = 0; i < mover_count(rig); i++)
        movements[i] = fmax(movements[i], movement(rig, &rig->poses[pose], i));
}

// Of equals the last, since a map's random mixes follow its plain poses.
static void choose_one(Choice *choice) {
    size_t best = 0;
    double best_gain = -1;
    for (size_t pose = 0; pose < choice->rig->pose_count; pose++) {
        double its_gain = choice->is_chosen[pose] ? -2 : gain(choice, pose);
        if (its_gain < best_gain) continue;
        best = pose;
        best_gain = its_gain;
    }
    choice->is_chosen[best] = true;
    raise_to(choice->reached, choice->rig, best);
}

// One that could move and does not yet, as messages name it; or NULL.
static const char *still_mover(const Choice *choice, Arena *arena) {
    const Rig *rig = choice->rig;
    for (size_t i = 0; i < mover_count(rig); i++) {
        if (choice->farthest[i] == 0 || choice->reached[i] > 0) continue;
        return i < rig->bone_count
                   ? arena_format(arena, "bone \"%s\"", rig->bones[i].name)
                   : arena_format(arena, "output \"%s\"", rig->outputs[i - rig->bone_count].name);
    }
    return NULL;
}

PoseList choose_poses(const Rig *rig, size_t most, Arena *arena, Diag *diag) {
    if (most >= rig->pose_count) return (PoseList){rig->poses, rig->pose_count};
    Choice choice = {rig, ARENA_NEW(arena, double, mover_count(rig)),
                     ARENA_NEW(arena, double, mover_count(rig)), ARENA_NEW(arena, bool, rig->pose_count)};
    for (size_t pose = 0; pose < rig->pose_count; pose++)
        raise_to(choice.farthest, rig, pose);
    size_t count = 0;
    for (; count < most; count++)
        choose_one(&choice);

    const char *still = still_mover(&choice, arena);
    for (; still_mover(&choice, arena); count++)
        choose_one(&choice);
    if (still)
        diag_error(diag, still, "so few test poses leave it still; --poses %zu moves every bone", count);

    TestPose *chosen = ARENA_NEW(arena, TestPose, count), *next = chosen;
    for (size_t pose = 0; pose < rig->pose_count; pose++)
        if (choice.is_chosen[pose]) *next++ = rig->poses[pose];
    return (PoseList){chosen, count};
}
