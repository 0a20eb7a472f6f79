// The comment that opens x.h.
#include <string.h>

#include "emit/declarations.h"
#include "support/utf8.h"

enum { NAME, UNIT, MIN, MAX, DEFAULT, COLUMN_COUNT };
enum { WIDEST_COLUMN = 56 };

typedef struct {
    const char *cells[COLUMN_COUNT];
} Row;

static const char *number_text(double number, Arena *arena) {
    Text text = {0};
    add_number(&text, number);
    return text_finish(&text, arena);
}

static Row control_row(const Control *control, Arena *arena) {
    static const char *const types[] = {[CONTROL_FLOAT] = "", [CONTROL_INT] = "int", [CONTROL_BOOL] = "bool"};
    Text name = {0};
    add_comment_text(&name, arena_format(arena, "\"%s\"", control->name));
    Row row = {
        {text_finish(&name, arena), strcmp(control->unit, "1") ? control->unit : types[control->type]}};
    row.cells[MIN] = number_text(control->min, arena);
    row.cells[MAX] = number_text(control->max, arena);
    row.cells[DEFAULT] = number_text(control->default_value, arena);
    return row;
}

static int width_of(const char *cell) {
    return (int)utf8_count(cell, strlen(cell));
}

static void add_row(Text *out, const Row *row, const int *widths) {
    text_add(out, " *  ");
    for (int column = 0; column < COLUMN_COUNT; column++) {
        int padding = widths[column] - width_of(row->cells[column]);
        if (padding < 0) padding = 0;
        if (column <= UNIT)
            text_format(out, "  %s%*s", row->cells[column], padding, "");
        else
            text_format(out, "  %*s%s", padding, "", row->cells[column]);
    }
    text_add(out, "\n");
}

static void add_control_table(Text *out, const Rig *rig, Arena *arena) {
    size_t row_count = rig->control_count + 1;
    Row *rows = ARENA_NEW(arena, Row, row_count);
    rows[0] = (Row){{"control", "unit", "min", "max", "default"}};
    for (size_t i = 0; i < rig->control_count; i++)
        rows[i + 1] = control_row(&rig->controls[i], arena);

    int widths[COLUMN_COUNT] = {0};
    for (size_t i = 0; i < row_count * COLUMN_COUNT; i++) {
        int width = width_of(rows[i / COLUMN_COUNT].cells[i % COLUMN_COUNT]);
        if (width > widths[i % COLUMN_COUNT] && width <= WIDEST_COLUMN) widths[i % COLUMN_COUNT] = width;
    }
    text_add(out, "The controls. Their ranges are for sliders: they are never clamped on the way in.\n *\n");
    for (size_t i = 0; i < row_count; i++)
        add_row(out, &rows[i], widths);
}

static void add_example(Text *out, const Rig *rig, const AssetNames *names, Arena *arena) {
    if (rig->control_count > 0)
        text_format(out,
                    " *    rig_real controls[%s_CONTROL_COUNT];\n"
                    " *    for (int i = 0; i < %s_CONTROL_COUNT; i++) controls[i] = %s_defaults[i];\n"
                    " *    controls[%s] = %s;\n",
                    names->upper, names->upper, names->lower, names->controls[0].constant,
                    number_text(rig->controls[0].max, arena));
    text_format(out, " *    rig_rigid deform[%s_BONE_COUNT];\n *    %s_evaluate(%s, deform);\n", names->upper,
                names->lower, rig->control_count ? "controls" : "NULL");
    if (rig->bone_count > 0)
        text_format(out, " *    rig_vec3 posed = rig_rigid_apply(deform[%s], point_at_rest);\n",
                    names->bones[rig->bone_count - 1].constant);
}

void add_guide(Text *out, const Plan *plan, Arena *arena) {
    const Rig *rig = plan->program->rig;
    text_add(out, "/* ");
    if (rig->control_count > 0)
        add_control_table(out, rig, arena);
    else
        text_add(out, "The rig has no controls.\n");
    text_add(
        out,
        " *\n * To pose it, and to find where a point on a bone has gone, in rig space and metres:\n *\n");
    add_example(out, rig, plan->names, arena);
    text_add(out, " */\n");
}
