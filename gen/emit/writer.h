// Scheduled IR as C statements, for one instance or for a vector of them.
#ifndef EMIT_WRITER_H
#define EMIT_WRITER_H

#include "emit/emit.h"
#include "emit/names.h"
#include "ir/schedule.h"

typedef struct Writer Writer;

// One generated function. It has the parameters `controls` and `output`.
typedef struct {
    const char *name;
    const char *qualifiers; // before `void`; ends in a space, or is empty
    const char *output_type, *output;
    bool lanes; // values are rig_lanes rather than rig_real
    bool comments;
    IrOutputs outputs; // a group a bone
    IrOrder order;
    void (*write_outputs)(Writer *writer, size_t bone);
    const void *context; // for write_outputs
} FunctionPlan;

struct Writer {
    Text *out;
    const Program *program;
    const AssetNames *names;
    Arena *arena;
    const FunctionPlan *plan;
    IrSchedule schedule;
    uint32_t part;
    const char **identifiers; // by value
    const char **control_identifiers;
    bool *control_is_read, *scope_is_explained;
    bool reads_carry, writes_output;
};

// The #include lines for the solvers that the outputs call.
void write_solver_includes(Text *out, const Ir *ir, IrOutputs outputs);

void write_function(Text *out, const Program *program, const AssetNames *names, const FunctionPlan *plan);

// A value as an argument: its identifier, or its expression if it has none.
void write_value(Writer *writer, IrValue value);

// Ends a call that stores these outputs, each after a comma.
void write_arguments(Writer *writer, const IrValue *values, size_t count);

// The right-hand side of a value's statement.
void write_definition(Writer *writer, IrValue value);

// Comments with the drivers and constraints of a bone or property, the first time that it comes up.
void explain_scope(Writer *writer, size_t scope);

#endif
