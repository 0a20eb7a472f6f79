#include "cli/compilation.h"

#include <string.h>

#include "emit/check.h"
#include "map/map.h"

bool compile_map(Compilation *compilation, const char *path, const char *shown_as) {
    *compilation = (Compilation){.diag = {.file = shown_as, .stream = stderr}, .ir = ir_new(true)};
    const Rig *rig = map_read_file(path, lower_constraint_catalog, &compilation->arena, &compilation->diag);
    if (rig) compilation->program = lower_rig(rig, compilation->ir, &compilation->arena, &compilation->diag);
    return compilation->program != NULL;
}

void compilation_free(Compilation *compilation) {
    ir_free(compilation->ir);
    arena_free(&compilation->arena);
}

void note_lines(Diag *diag, const char *lines) {
    while (lines && *lines) {
        size_t length = strcspn(lines, "\n");
        diag_note(diag, "%.*s", (int)length, lines);
        lines += length + (lines[length] == '\n');
    }
}

bool compilation_check(Compilation *compilation, bool tolerated) {
    Diag *diag = &compilation->diag;
    if (!compilation->program->rig->pose_count) {
        diag_warning(diag, NULL, "the map has no test poses, so nothing shows that it matches Blender");
        return true;
    }
    Text lines = {0};
    bool passes = check_program(compilation->program, &lines, &compilation->arena);
    if (!passes) {
        (tolerated ? diag_warning : diag_error)(diag, NULL, "the rig does not reproduce its test poses");
        note_lines(diag, lines.bytes);
    }
    text_free(&lines);
    return passes || tolerated;
}

double *default_controls(const Rig *rig, Arena *arena) {
    double *controls = ARENA_NEW(arena, double, rig->control_count);
    for (size_t i = 0; i < rig->control_count; i++)
        controls[i] = rig->controls[i].default_value;
    return controls;
}
