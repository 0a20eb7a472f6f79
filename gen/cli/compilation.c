#include "cli/compilation.h"

#include <string.h>

#include "support/utf8.h"

bool compile_map(Compilation *compilation, const char *path, const char *shown_as) {
    *compilation = (Compilation){.path = path, .diag = {.file = shown_as, .stream = stderr}};
    return compile_through(compilation, STAGE_POLISH);
}

Emitted compilation_emit(Compilation *compilation) {
    compile_through(compilation, STAGE_EMIT);
    Emitted emitted = compilation->emitted;
    compilation->emitted = (Emitted){0};
    return emitted;
}

void print_lines(const char *lines) {
    for (size_t length = 0; *lines; lines += length ? length : 1) {
        length = *lines == '\n' ? 1 : utf8_printable_length(lines);
        fwrite(length ? lines : "?", 1, length ? length : 1, stdout);
    }
    fflush(stdout);
}

void note_lines(Diag *diag, const char *lines) {
    while (lines && *lines) {
        size_t length = strcspn(lines, "\n");
        diag_note(diag, "%.*s", (int)length, lines);
        lines += length + (lines[length] == '\n');
    }
}

void report_mismatch(Compilation *compilation, int worst_bone, bool tolerated) {
    Diag *diag = &compilation->diag;
    const char *place =
        arena_format(&compilation->arena, "bone \"%s\"", compilation->program->rig->bones[worst_bone].name);
    bool by_ik = compilation->program->bones[worst_bone].ik_reach > 0;
    (tolerated ? diag_warning
               : diag_error)(diag, place, "%s",
                             by_ik ? "the IK chain that moves it does not reproduce Blender's solution "
                                     "within 0.2% of its length and 0.2 degrees"
                                   : "it does not reproduce the test poses within 0.1 mm and 0.01 degrees");
    diag_note(diag, "%s",
              by_ik ? "lock or limit the chain's spare axes, bend it at rest, give it a pole, or keep its "
                      "target within reach"
                    : "if the map was edited, export it again; if the rig is hundreds of units across, set "
                      "the scene's unit scale in Blender");
}

bool compilation_check(Compilation *compilation, bool tolerated) {
    Diag *diag = &compilation->diag;
    if (!compilation->program->rig->pose_count) {
        diag_warning(diag, NULL, "the map has no test poses, so nothing shows that it matches Blender");
        return true;
    }
    compile_through(compilation, STAGE_CHECK);
    CheckResult result = compilation->check;
    if (!result.passes) {
        report_mismatch(compilation, result.worst_bone, tolerated);
        note_lines(diag, compilation->check_lines.bytes);
    }
    return result.passes || tolerated;
}

double *default_controls(const Rig *rig, Arena *arena) {
    double *controls = ARENA_NEW(arena, double, rig->control_count);
    for (size_t i = 0; i < rig->control_count; i++)
        controls[i] = rig->controls[i].default_value;
    return controls;
}
