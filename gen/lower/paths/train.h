// Bones that travel along one path together, as a track's links do. Each is first lowered by itself, for what
// reads it. A train then takes its deformations from one call over a table, and the rest of that work is
// never emitted.
#ifndef LOWER_PATHS_TRAIN_H
#define LOWER_PATHS_TRAIN_H

#include "lower/constraints/constraint.h"

// A bone's pose as curve * (its frame on the path) * own.
typedef struct Wagon {
    const Constraint *constraint; // NULL for a bone that is none
    const Vec3 *controls;         // as moving_controls gives them
    Pose curve;
    Transform own;
    Vec3 shift; // what the whole train shares: x and y across the path, and a place along it, as path_spot
                // takes it

    double ahead;          // a follower's own fraction
    const double *corners; // or else a face's, each laid out as `shift` is
    bool uses_radius;      // for those
} Wagon;

// Says that the constraint at work gives this pose. It counts only if nothing else then moves the bone.
void offer_wagon(const Solve *solve, Wagon wagon);

// For each bone the motion that its train gives it, or NULL.
const Anchor **lower_trains(Lowering *lowering);

#endif
