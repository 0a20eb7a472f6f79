// The functions that a rig gets.
#ifndef EMIT_PLAN_H
#define EMIT_PLAN_H

#include "analysis/expected.h"
#include "emit/function.h"
#include "emit/names.h"
#include "lower/program.h"

typedef struct {
    const Program *program;
    const AssetNames *names;
    CFunction **functions; // in the order that they are written
    size_t function_count;

    const CFunction *pose, *matrices; // laid out as the program's; the second may be NULL
    const CFunction *outputs;         // likewise; NULL if the rig has none
    const CFunction *rays;            // likewise
    const CFunction *packed_batch;
    const CFunction *outputs_batch, *jacobian_batch; // either may be NULL
    int *packed_sources;                             // RIGID_SIZE a bone, as in rig_batch_def

    size_t packed_count;

    const CFunction *velocities;
    const IrValue *jacobian; // unpolished; set with the model's functions

    // set by the check stage
    PoseList poses;            // to embed
    const char *float_refusal; // why the C must not build in float, or NULL
} Plan;

Plan plan_functions(const Program *program, Arena *arena);

// Adds a function of the controls and of a second parameter, as yet without outputs.
CFunction *plan_function(Plan *plan, CFunction shape, Parameter second, Arena *arena);

// Adds a function on vectors that stores `row_size` values for each output, and then the status.
const CFunction *plan_batch_by_output(Plan *plan, const char *what, const IrValue *values, size_t row_size,
                                      Faults faults, Arena *arena);

// Makes a function set these bits in the status that it returns.
void plan_status(const Plan *plan, CFunction *function, Faults faults, Arena *arena);

#endif
