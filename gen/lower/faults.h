// The conditions that set the bits of a rig_status.
#ifndef LOWER_FAULTS_H
#define LOWER_FAULTS_H

#include "ir/derivative.h"
#include "lower/program.h"

// Those of the inputs, drivers, aims and chains that the cone's values come from. The cone must not be
// polished. It adds to the graph.
Faults find_faults(const Program *program, IrCone cone, Arena *arena);

// Leaves out one that can never hold.
void add_fault(Faults *faults, Fault fault, Arena *arena);

// From the graph's values in one pose.
rig_status status_of_faults(Faults faults, const double *values);

// The rig_status, as a real.
IrValue status_as_number(Ir *ir, Faults faults);

// Its bone's, or else the one after all properties.
size_t fault_scope(const Rig *rig, const Fault *fault);

// "RIG_SINGULAR"
const char *status_bit_name(rig_status bit);

#endif
