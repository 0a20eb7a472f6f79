#include "cli/compilation.h"

#include <math.h>
#include <string.h>

#include "analysis/chains.h"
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

static const char *culprit_place(Compilation *compilation, const CheckResult *result) {
    return arena_format(&compilation->arena, "%s \"%s\"", culprit_noun(result),
                        culprit_name(result, compilation->rig));
}

void report_mismatch(Compilation *compilation, bool tolerated) {
    Diag *diag = &compilation->diag;
    const CheckResult *result = &compilation->check;
    const char *place = culprit_place(compilation, result);
    if (result->sequence) {
        (tolerated ? diag_warning : diag_error)(diag, place,
                                                "it does not give the values that Blender plays");
        diag_note(diag, "if you changed its curves in the map, delete their \"test_samples\"");
        return;
    }
    if (result->output) {
        (tolerated ? diag_warning
                   : diag_error)(diag, place, "it gives %.7g where %.7g is expected, within %.2g",
                                 result->output_value, result->output_expected, result->output_tolerance);
        return;
    }
    if (result->own_check) {
        (tolerated ? diag_warning : diag_error)(diag, place, "it misses the check \"%s\" by %.4g mm",
                                                result->own_check->name, result->position_error * 1000);
        diag_note(diag,
                  "a check's place is in rig space and metres; `rigc eval` shows where the rig puts it");
        return;
    }
    bool by_ik = compilation->program->bones[result->bone].ik_reach > 0;
    (tolerated ? diag_warning
               : diag_error)(diag, place, "%s",
                             by_ik ? "the IK chain that moves it does not reproduce Blender's solution "
                                     "within 0.2% of its length and 0.2 degrees"
                                   : "it does not reproduce the test poses within 0.1 mm and 0.01 degrees");
    diag_note(diag, "%s",
              by_ik ? advice_on_chains(compilation->program)
              : !compilation->rig->is_exported
                  ? "`rigc eval` shows where the rig puts it; a test pose holds each bone's pose times the "
                    "inverse of its rest"
                  : "if the map was edited, export it again; if the rig is hundreds of units across, set "
                    "the scene's unit scale in Blender");
}

void report_float_fault(Compilation *compilation, bool tolerated) {
    const CheckResult *fault = compilation->float_fault;
    const Rig *rig = compilation->rig;
    if (!fault) return;
    (tolerated ? diag_warning
               : diag_error)(&compilation->diag, culprit_place(compilation, fault),
                             "the rig holds only in double, so its C refuses to build with -DRIG_FLOAT");
    if (fault->sequence) return;
    Text controls = {0};
    for (size_t i = 0; i < rig->control_count; i++)
        text_format(&controls, "%s %s=%.9g", i ? "" : ", at", rig->controls[i].name, fault->controls[i]);
    const char *where = text_finish(&controls, &compilation->arena);
    if (fault->output)
        diag_note(&compilation->diag, "float gives %.7g for %.7g%s", fault->output_value,
                  fault->output_expected, where);
    else
        diag_note(&compilation->diag, "float is off by up to %.4g mm and %.4g degrees%s",
                  fault->position_error * 1000, fault->angle_error * 180 / M_PI, where);
}

void report_redrawn_poses(Compilation *compilation) {
    const Rig *rig = compilation->rig;
    if (!rig->redrawn_count) return;
    CheckResult result =
        check_program(compilation->program, (PoseList){.at = rig->redrawn_poses, .count = rig->redrawn_count},
                      &compilation->arena);
    fprintf(stderr,
            "%s: note: test poses: %zu %s redrawn; the worst gap to Blender among those is %.3g mm and %.3g "
            "degrees\n",
            utf8_printable(&compilation->arena, compilation->diag.file), rig->redrawn_count,
            rig->redrawn_count == 1 ? "was" : "were", result.position_gap * 1000,
            result.angle_gap * 180 / M_PI);
}

bool compilation_check(Compilation *compilation, bool tolerated) {
    Diag *diag = &compilation->diag;
    compile_through(compilation, STAGE_CHECK);
    bool fails = check_has_culprit(&compilation->check);
    if (fails) {
        report_mismatch(compilation, tolerated);
        note_lines(diag, compilation->check.lines);
    } else if (!compilation->check.passes) {
        diag_warning(diag, NULL, "the map has no test poses or checks, so nothing shows that it is right");
    }
    report_float_fault(compilation, true);
    return !fails || tolerated;
}

double *default_controls(const Rig *rig, Arena *arena) {
    double *controls = ARENA_NEW(arena, double, rig->control_count);
    for (size_t i = 0; i < rig->control_count; i++)
        controls[i] = rig->controls[i].default_value;
    return controls;
}
