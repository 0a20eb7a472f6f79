// A generated function: a named set of IR outputs, and where in C each goes. It will hold only the operations
// that those outputs need.
#ifndef EMIT_FUNCTION_H
#define EMIT_FUNCTION_H

#include "ir/schedule.h"

typedef struct {
    const char *type, *name; // "const rig_real *", "controls"
} Parameter;

// How one of the graph's inputs is read.
typedef struct {
    const char *name, *source; // "in_lift", "controls[X_CONTROL_LIFT]"
    size_t parameter;
} Load;

// The statement that takes one group of outputs: their values stand between the two texts, with commas.
typedef struct {
    const char *before, *after; // "rig_put_rigid(&deform[X_BONE_ARM], ", ")"
    size_t parameter;
} Store;

typedef enum { IN_POSE_FILE, IN_BATCH_FILE, IN_MODEL_FILE } FunctionFile;

enum { MAX_PARAMETERS = 4, NO_PARAMETER = MAX_PARAMETERS };

typedef struct {
    const char *name; // has the asset's in it, so that several rigs can be compiled as one file
    FunctionFile file;
    bool is_public;
    bool returns_status;                  // the local `status`, which starts as RIG_OK
    bool may_take_shortcut;               // as in shortcut.h; its only inputs are controls
    bool is_rare;                         // kept out of line
    const char *opening;                  // statements before all others, or NULL
    bool lanes;                           // each value is a vector of instances
    Parameter parameters[MAX_PARAMETERS]; // those not used are zeroed
    const Load *loads;                    // by input
    IrOutputs outputs;
    Store *stores; // by group

    // NULL, or by group: NULL, or the solver whose inputs its values are. `before` and `after` are then
    // the `results` and `then` of spell_solver_block.
    const IrCall **storing_solvers;

    IrCounts counts; // as planned, so that bundled angles still count as trigonometry
    IrSchedule schedule;
} CFunction;

// Adds a group of outputs, which belongs to a scope of the graph. The values are copied.
void function_store(CFunction *function, Arena *arena, size_t scope, Store store, const IrValue *values,
                    size_t count);

#endif
