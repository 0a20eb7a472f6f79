// The emitters of code, as opposed to declarations and tables.
#ifndef EMIT_CODE_H
#define EMIT_CODE_H

#include "emit/emit.h"
#include "emit/names.h"

// Follows the banner and the includes of x.c: the operation counts, the includes that the code needs,
// <asset>_evaluate and, if the program has matrices, the static function matrices_of_<asset>. Every static
// name has the asset's in it, so that several rigs can be compiled as one file.
void emit_evaluate(Text *out, const Program *program, const AssetNames *names, const EmitOptions *options,
                   Arena *arena);

// All of x.batch.h and x.batch.c but their banners.
void emit_batch(Text *header, Text *source, const Program *program, const AssetNames *names,
                const EmitOptions *options, Arena *arena);

#endif
