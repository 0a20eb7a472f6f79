// Ties the files of one run together, so that a set in which a kill or a merge has mixed two runs does not
// compile.
#ifndef EMIT_STAMP_H
#define EMIT_STAMP_H

#include "emit/emit.h"

// The first file is the header, which all the others include. `name` is the set's, in upper case.
void stamp_files(Emitted *emitted, const char *name);

// What a copy of any file of this runtime starts with.
const char *runtime_copy_start(RuntimeFiles runtime, Arena *arena);

#endif
