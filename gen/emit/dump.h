// What each stage leaves, as text for developers. Value n of the graph is written %n.
#ifndef EMIT_DUMP_H
#define EMIT_DUMP_H

#include "emit/emit.h"

void dump_rig(Text *out, const Rig *rig);
void dump_program(Text *out, const Program *program);
void dump_plan(Text *out, const Plan *plan);
void dump_schedules(Text *out, const Plan *plan);
void dump_files(Text *out, const Emitted *emitted);

#endif
