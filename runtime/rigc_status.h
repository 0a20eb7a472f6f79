/* What a rig used as a machine's model takes and gives. docs/model.md describes the functions. */
#ifndef RIGC_STATUS_H
#define RIGC_STATUS_H

#include "rigc_types.h"

/* RIG_OK, or a set of these bits. */
typedef unsigned rig_status;
enum {
    RIG_OK = 0,
    RIG_NOT_FINITE = 1,    /* a control, a rate or a goal is infinite or a NaN */
    RIG_OUT_OF_DOMAIN = 2, /* a driver has no value, and gave 0 */
    RIG_CANNOT_CLOSE = 4,  /* an IK chain does not reach its goal */
    RIG_SINGULAR = 8,      /* an aim has no direction or is about to flip, or a chain is straight or folded */
    RIG_NOT_CONVERGED = 16, /* a solve did not meet its goals */
    RIG_NO_DERIVATIVE = 32  /* a derivative is not exact here */
};

/* In rig space: of a bone's head in metres, and of its rotation in radians, each per unit of time. */
typedef struct {
    rig_vec3 linear, angular;
} rig_twist;

typedef struct {
    int output;
    rig_real value;
} rig_goal;

#endif
