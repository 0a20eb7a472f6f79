// How an IK chain is solved, and what can be asked of its solution. A fork counts as one chain.
#ifndef LOWER_IK_CHAIN_H
#define LOWER_IK_CHAIN_H

#include "ir/ir.h"
#include "map/rig.h"

typedef enum {
    IK_ITERATED,
    IK_GUARDED, // exact while every risk is within its bound, and iterated elsewhere
    IK_EXACT,
    IK_FIXED, // no control reaches it, so the compiler has solved it
} IkMethod;

// Positive measures of a pose, which grow as Blender's iteration gets less likely to end on the exact
// solution.
typedef enum {
    IK_RISK_TRAVEL,   // how far the joints are from where they started
    IK_RISK_SINGULAR, // how nearly the chain is straight or folded
    IK_RISK_MISS,     // how far the tip stays from its goal
    IK_RISK_JUMP,     // how near the goal is to where the chain changes branch
    IK_RISK_COUNT
} IkRisk;

// The numbers that fit an exact solution to Blender's iteration. Apart from the bounds, 0 does nothing.
enum {
    IK_BOUNDS,                                 // by risk, for a guard; infinite for one that it does not test
    IK_LEAST_BEND = IK_BOUNDS + IK_RISK_COUNT, // the squared sine of the bend that a straightened chain keeps
    IK_JUMP_NORMAL,                     // the chain takes its other branch where this vector, times its
    IK_JUMP_LEVEL = IK_JUMP_NORMAL + 3, // `errand`, is above this level
    IK_FIT_SIZE
};

typedef struct {
    IkMethod method;
    double fit[IK_FIT_SIZE];
    bool is_exact_in_range; // a guard that iterates only where a control is beyond its range
    const char *reason;     // why it iterates, and where; NULL if it never does
    const char *jump;       // where it changes to its other branch, or NULL
} IkChoice;

typedef struct IkChain {
    const Constraint *constraint; // a fork's first
    IkChoice choice;
    const char *form; // the exact solution's freedoms, in words; NULL if there is none
    size_t exact_operations, step_operations, most_steps; // the last two are the iteration's

    // A condition. An exact solution is out of reach or held by a limit; an iterated one misses its position.
    IrValue cannot_close;
    IrValue is_open;  // the same, but never for a miss that the joints cannot help, as when a bone only aims
    IrValue iterates; // a condition

    // if it has a form
    IrValue slack; // the squared sine of its least bend
    IrValue risks[IK_RISK_COUNT];
    IrValue errand[3]; // from where the tip starts to its goal, in chain lengths
} IkChain;

#endif
