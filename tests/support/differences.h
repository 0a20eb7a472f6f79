// Holds a rig's exact derivatives against central differences of its poses and outputs, in double.
#ifndef TESTS_SUPPORT_DIFFERENCES_H
#define TESTS_SUPPORT_DIFFERENCES_H

#include "rigc_def.h"

// Of `rig` it reads the controls' ranges, the bones' heads and IK reaches, the counts, and the two functions.
typedef struct {
    const rig_def *rig;
    rig_status (*velocities)(const rig_real *controls, const rig_real *rates, rig_twist *twists);
    rig_status (*jacobian)(const rig_real *controls, rig_real *outputs, rig_real *jacobian); // or NULL
} Differentiable;

typedef struct {
    int compared, kinks;
    double worst;     // the error of a derivative; relative where that is above 1
    const char *name; // of the worst bone or output
} Agreement;

typedef struct {
    Agreement plain, by_ik, outputs;
    int poses, flagged; // the second counts poses whose status disowns their derivatives
} Agreements;

// At random poses, each with random rates for all controls. The same on every run.
Agreements compare_with_differences(Differentiable subject, int poses);

// As one line of JSON.
void print_agreements(const char *asset, Agreements found);

#endif
