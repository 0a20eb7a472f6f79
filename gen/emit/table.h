// Constant tables as C: a row an item, each value under its field's name.
#ifndef EMIT_TABLE_H
#define EMIT_TABLE_H

#include "emit/names.h"
#include "rigc_types.h"

// Set the first three, and zero the rest.
typedef struct {
    Text *out;
    const AssetNames *names;
    Arena *arena;
    const char *gap; // what comes before the next value
} TableWriter;

// It has the asset's name in it, so that several rigs can be compiled as one file.
const char *table_name(const TableWriter *writer, const char *table);

// C has no empty arrays, so a table without rows must be left out. `about` becomes its comment, and may hold
// users' text. Returns the table's name.
const char *table_open(TableWriter *writer, const char *type, const char *table, const char *about);
void table_close(TableWriter *writer);

// A struct. `index` is the constant that numbers it, or NULL.
void row_open(TableWriter *writer, const char *index);
void row_break(TableWriter *writer); // the next field starts a line
void row_close(TableWriter *writer);

// `format` gives C.
void row_field(TableWriter *writer, const char *field, const char *format, ...) PRINTF_LIKE(3, 4);
void row_string(TableWriter *writer, const char *field, const char *string);
void row_real(TableWriter *writer, const char *field, double number);
void row_bone(TableWriter *writer, const char *field, int bone);

// These start lines.
void row_vector(TableWriter *writer, const char *field, rig_vec3 vector);
void row_rest(TableWriter *writer, rig_rigid rest);

// A line of a flat table.
void table_reals(TableWriter *writer, const double *numbers, size_t count);
void table_floats(TableWriter *writer, const float *numbers, size_t count);

// As add_real, but a small whole number stays plain.
void add_table_real(Text *out, double number);

// A string in a section of its own.
void add_table_string(Text *out, const char *string);

#endif
