// The emitters of declarations and tables, as opposed to code. Each writes what follows its file's banner.
#ifndef EMIT_DECLARATIONS_H
#define EMIT_DECLARATIONS_H

#include "analysis/tables.h"
#include "emit/names.h"

// x.h
void emit_header(Text *out, const Program *program, const AssetNames *names);

// The end of x.c: <asset>_rig and its tables.
void emit_def(Text *out, const Program *program, const rig_def *def, const AssetNames *names, Arena *arena);

// x.poses.c
void emit_poses(Text *out, const rig_poses *poses, const AssetNames *names);

// A row for each member of a group and for each of its links.
size_t part_row_count(const Rig *rig);

// Reals with commas between them.
void add_reals(Text *out, const double *numbers, size_t count);

#endif
