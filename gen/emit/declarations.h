// The emitters of declarations and tables, as opposed to code. Each writes what follows its file's banner.
#ifndef EMIT_DECLARATIONS_H
#define EMIT_DECLARATIONS_H

#include "emit/plan.h"
#include "emit/table.h"

// What a program gets by including x.h.
typedef enum { OFFER_POSING, OFFER_SELFTEST, OFFER_ALL } HeaderOffer;

// x.h
void emit_header(Text *out, const Plan *plan, HeaderOffer offer, Arena *arena);

// The comment that opens it: the controls, and how to call the rig.
void add_guide(Text *out, const Plan *plan, Arena *arena);

// The end of x.c: <asset>_defaults, and <asset>_rig with its tables.
void emit_def(Text *out, const Plan *plan, Arena *arena);
void add_sequence_tables(TableWriter *writer, const Rig *rig);

// x.poses.c, after its #include.
void emit_poses(Text *out, const Plan *plan, Arena *arena);

// A row for each member of a group and for each of its links.
size_t part_row_count(const Rig *rig);

#endif
