// The steps that exact solutions are made of. Each solves one freedom, within its limits, in straight-line
// code whose result is finite for any input.
#ifndef LOWER_IK_STEPS_H
#define LOWER_IK_STEPS_H

#include "lower/ik/freedom.h"

// What the steps of one solution share.
typedef struct {
    const Lowering *lowering;
    Ir *ir;
    double size;        // ik_tree_size
    IrValue least_bend; // IK_LEAST_BEND
    IrValue jumps;      // a condition: hinges meet spheres and cylinders on the other branch
    IrValue is_stopped; // a condition: a step fell short, for want of reach or at a limit
    IrValue slack;      // 1, falling to 0 where the two branches of a step meet
} Steps;

typedef enum { SURFACE_PLANE, SURFACE_CYLINDER, SURFACE_SPHERE } SurfaceKind;

// All the places to which some freedoms can take a point, or a surface that holds them.
typedef struct {
    SurfaceKind kind;
    Vec3 centre, normal; // a plane has no centre and a sphere no normal; a cylinder's is its axis
    Vec3 through;        // the point
} Surface;

// Takes `point` as near to `goal` as the freedom can.
void step_aim(Steps *steps, Freedom *freedom, Vec3 point, Vec3 goal);

// Solves a hinge or a slide so that it takes `point` onto the surface, or as near as it can. With `backward`
// it is the reverse of its motion that does. Of two solutions it takes the one on the side of `start`, the
// point that was on such a surface in the starting pose. Gives where `point` arrives.
Vec3 step_meet(Steps *steps, Freedom *freedom, Surface surface, Vec3 point, Vec3 start, bool backward);

// Gives a ball this turn, in its axes.
void step_turn_ball(Steps *steps, Freedom *ball, Quat turn);

bool freedom_is_limited(const Freedom *freedom);

#endif
