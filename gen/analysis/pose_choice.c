#include "analysis/pose_choice.h"

#include <math.h>

// Ten times what the self-test lets pass, in metres and roughly in radians. Less would not show a stuck bone.
static const double LEAST_MOVEMENT = 1e-3;

// How far a bone's deformation is from its parent's: at its head, and in any entry of the 3x3.
static double movement(const Rig *rig, const TestPose *pose, size_t index) {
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
    return most < LEAST_MOVEMENT ? 0 : most;
}

typedef struct {
    const Rig *rig;
    double *farthest, *reached; // each bone's movement, in any pose and in the chosen ones
    bool *is_chosen;
} Choice;

// Setting one more bone moving counts for more than moving all the others farther.
static double gain(const Choice *choice, size_t pose) {
    const Rig *rig = choice->rig;
    double sum = 0;
    for (size_t bone = 0; bone < rig->bone_count; bone++) {
        double further = movement(rig, &rig->poses[pose], bone) - choice->reached[bone];
        if (further <= 0) continue;
        sum += further / choice->farthest[bone] + (choice->reached[bone] == 0 ? (double)rig->bone_count : 0);
    }
    return sum;
}

static void raise_to(double *movements, const Rig *rig, size_t pose) {
    for (size_t bone = 0; bone < rig->bone_count; bone++)
        movements[bone] = fmax(movements[bone], movement(rig, &rig->poses[pose], bone));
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

static const Bone *still_bone(const Choice *choice) {
    for (size_t bone = 0; bone < choice->rig->bone_count; bone++)
        if (choice->farthest[bone] > 0 && choice->reached[bone] == 0) return &choice->rig->bones[bone];
    return NULL;
}

PoseList choose_poses(const Rig *rig, size_t most, Arena *arena, Diag *diag) {
    if (most >= rig->pose_count) return (PoseList){rig->poses, rig->pose_count};
    Choice choice = {rig, ARENA_NEW(arena, double, rig->bone_count),
                     ARENA_NEW(arena, double, rig->bone_count), ARENA_NEW(arena, bool, rig->pose_count)};
    for (size_t pose = 0; pose < rig->pose_count; pose++)
        raise_to(choice.farthest, rig, pose);
    size_t count = 0;
    for (; count < most; count++)
        choose_one(&choice);

    const Bone *still = still_bone(&choice);
    for (; still_bone(&choice); count++)
        choose_one(&choice);
    if (still)
        diag_error(diag, arena_format(arena, "bone \"%s\"", still->name),
                   "so few test poses leave it still; --poses %zu moves every bone", count);

    TestPose *chosen = ARENA_NEW(arena, TestPose, count), *next = chosen;
    for (size_t pose = 0; pose < rig->pose_count; pose++)
        if (choice.is_chosen[pose]) *next++ = rig->poses[pose];
    return (PoseList){chosen, count};
}
