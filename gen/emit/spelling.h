// IR values as C expressions. Brackets keep the graph's order of operations, and so its rounding.
#ifndef EMIT_SPELLING_H
#define EMIT_SPELLING_H

#include "ir/node.h"
#include "support/text.h"

typedef struct {
    Text *out;
    const Ir *ir;
    bool lanes;
    const char **identifiers; // by value; one without is written out where it is used
    const char *table_suffix; // of the identifiers of shared tables
} Speller;

const char *spell_type(const Speller *speller, IrValue value);

// A value as an argument: its identifier, or its expression if it has none.
void spell_value(const Speller *speller, IrValue value);

// The right-hand side of a value's own statement.
void spell_definition(const Speller *speller, IrValue value);

// The statements that leave the results of a call in the array that its identifier names.
void spell_solver_call(const Speller *speller, IrValue call);

// The block that calls a solver, which writes to the array that `results` gives. If a statement `then` reads
// that array, the block holds both.
void spell_solver_block(const Speller *speller, const IrCall *site, const char *results, const char *then);

// The definition of a call's shared table.
void spell_shared_table(Text *out, const IrCall *call, const char *suffix);

// The statement that leaves a value in a slot of `carry`, and the expression that takes it out again.
void spell_carry_store(const Speller *speller, IrValue value, int slot);
void spell_carry_load(const Speller *speller, IrValue value, int slot);

#endif
