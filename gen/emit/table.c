#include "emit/table.h"

void add_table_real(Text *out, double number) {
    bool is_small_whole = number > -1e6 && number < 1e6 && number == (int)number;
    (is_small_whole ? add_number : add_real)(out, number);
}

void add_table_string(Text *out, const char *string) {
    text_add(out, "RIG_TEXT(");
    add_c_string(out, string);
    text_add(out, ")");
}

const char *table_name(const TableWriter *writer, const char *table) {
    return arena_format(writer->arena, "table_%s_of_%s", table, writer->names->lower);
}

const char *table_open(TableWriter *writer, const char *type, const char *table, const char *about) {
    const char *name = table_name(writer, table);
    text_add(writer->out, "\n/* ");
    add_comment_text(writer->out, about);
    text_format(writer->out, " */\nstatic const %s %s[] = {\n", type, name);
    return name;
}

void table_close(TableWriter *writer) {
    text_add(writer->out, "};\n");
}

void row_open(TableWriter *writer, const char *index) {
    text_add(writer->out, "    ");
    if (index) text_format(writer->out, "[%s] = ", index);
    text_add(writer->out, "{");
    writer->gap = "";
}

void row_break(TableWriter *writer) {
    writer->gap = ",\n        ";
}

void row_close(TableWriter *writer) {
    text_add(writer->out, "},\n");
}

static void start_field(TableWriter *writer, const char *field) {
    text_format(writer->out, "%s.%s = ", writer->gap, field);
    writer->gap = ", ";
}

void row_field(TableWriter *writer, const char *field, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    start_field(writer, field);
    text_add(writer->out, arena_vformat(writer->arena, format, arguments));
    va_end(arguments);
}

void row_string(TableWriter *writer, const char *field, const char *string) {
    start_field(writer, field);
    add_table_string(writer->out, string);
}

void row_real(TableWriter *writer, const char *field, double number) {
    start_field(writer, field);
    add_table_real(writer->out, number);
}

void row_bone(TableWriter *writer, const char *field, int bone) {
    row_field(writer, field, "%s", bone == NO_INDEX ? "-1" : writer->names->bones[bone].constant);
}

static void add_reals(Text *out, const double *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (i > 0) text_add(out, ", ");
        add_table_real(out, numbers[i]);
    }
}

static void row_list(TableWriter *writer, const char *field, const double *numbers, size_t count) {
    row_break(writer);
    start_field(writer, field);
    text_add(writer->out, "{");
    add_reals(writer->out, numbers, count);
    text_add(writer->out, "}");
}

void row_vector(TableWriter *writer, const char *field, rig_vec3 vector) {
    row_list(writer, field, (double[]){vector.x, vector.y, vector.z}, 3);
}

void row_rest(TableWriter *writer, rig_rigid rest) {
    row_list(writer, "rest.q", (double[]){rest.q.x, rest.q.y, rest.q.z, rest.q.w}, 4);
    row_vector(writer, "rest.t", rest.t);
}

void table_reals(TableWriter *writer, const double *numbers, size_t count) {
    text_add(writer->out, "    ");
    add_reals(writer->out, numbers, count);
    text_add(writer->out, ",\n");
}

void table_floats(TableWriter *writer, const float *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        text_add(writer->out, i ? ", " : "    ");
        if (numbers[i] == 0 || numbers[i] == 1)
            text_add(writer->out, numbers[i] == 0 ? "0" : "1");
        else
            add_float(writer->out, numbers[i]);
    }
    text_add(writer->out, ",\n");
}
