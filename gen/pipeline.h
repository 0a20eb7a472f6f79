// One map on its way through the compiler. pipeline.c lists the stages.
#ifndef PIPELINE_H
#define PIPELINE_H

#include "analysis/self_check.h"
#include "emit/emit.h"

typedef enum {
    STAGE_READ,
    STAGE_LOWER,
    STAGE_POLISH,
    STAGE_PLAN,
    STAGE_BUNDLE,
    STAGE_CHECK,
    STAGE_DERIVE,
    STAGE_SHORTEN,
    STAGE_SCHEDULE,
    STAGE_EMIT,
    STAGE_COUNT
} Stage;

// Set `diag`, and either `path` or a `rig` that has been read; zero the rest. `options` count from
// STAGE_PLAN.
typedef struct {
    const char *path;
    EmitOptions options;
    Diag diag;
    Arena arena;
    Stage next;

    // what the stages leave, in their order
    const Rig *rig;
    Ir *ir;
    Program *program;
    Plan plan;
    CheckResult check;              // a failure stops nothing here; the command decides
    const CheckResult *float_fault; // NULL unless the rig holds in double alone
    Emitted emitted;
} Compilation;

// Runs the stages that have not run, up to and including `last`. False once one has reported an error.
bool compile_through(Compilation *compilation, Stage last);

void compilation_free(Compilation *compilation);

const char *stage_name(Stage stage);

// Describes what the last stage to run has left.
void dump_stage(Text *out, const Compilation *compilation);

#endif
