#include <math.h>
#include <string.h>

#include "cli/command.h"
#include "cli/compilation.h"
#include "cli/pose.h"
#include "support/name_table.h"

enum { MOST_STEPS = 10000000 };

static const Option options[] = {
    {"--json", NULL, "print JSON, with the full deformations and the sockets", 0},
    {"--sweep", "SPEC", "CONTROL=FROM:TO:STEPS prints CSV of STEPS poses, both ends included", 0},
    {0},
};

typedef struct {
    const char *control;
    double from, to, steps;
} Sweep;

typedef struct {
    const char **names; // of the controls to set
    double *numbers;
    size_t count;
    Sweep sweep; // its control is NULL without --sweep
} Request;

// Cuts the number after the last `separator` off `text`.
static bool cut_number(char *text, char separator, double *number) {
    char *at = strrchr(text, separator);
    if (at) *at = '\0';
    return at && parse_number(at + 1, number);
}

static bool parse_sweep(const char *spec, Sweep *sweep, Arena *arena) {
    char *text = arena_copy(arena, spec, strlen(spec));
    sweep->control = text;
    return cut_number(text, ':', &sweep->steps) && cut_number(text, ':', &sweep->to) &&
           cut_number(text, '=', &sweep->from) && sweep->steps >= 1 && sweep->steps <= MOST_STEPS &&
           sweep->steps == floor(sweep->steps);
}

static Status parse_request(const Arguments *arguments, Request *request) {
    request->count = arguments->operand_count - 1;
    request->names = ARENA_NEW(arguments->arena, const char *, request->count);
    request->numbers = ARENA_NEW(arguments->arena, double, request->count);
    for (size_t i = 0; i < request->count; i++) {
        request->names[i] = parse_assignment(arguments, arguments->operands[i + 1], &request->numbers[i]);
        if (!request->names[i]) return STATUS_USAGE;
    }
    const char *spec = option_value(arguments, "--sweep");
    if (spec && option_value(arguments, "--json"))
        return usage_error(arguments, "give --sweep or --json, not both");
    if (spec && !parse_sweep(spec, &request->sweep, arguments->arena))
        return usage_error(arguments, "--sweep takes CONTROL=FROM:TO:STEPS, with 1 to %d steps, not \"%s\"",
                           MOST_STEPS, spec);
    return STATUS_OK;
}

static int find_control(Compilation *compilation, const NameTable *controls, const char *name) {
    int control = names_find(controls, name);
    if (control >= 0) return control;
    const char *hint = names_suggest(&compilation->arena, name, controls->names, controls->count);
    diag_error(&compilation->diag, NULL, "unknown control \"%s\"%s", name,
               *hint ? hint : "; `rigc info` lists them");
    return control;
}

static void print_sweep(PoseNumbers *pose, size_t control, Sweep sweep, Arena *arena) {
    pose_print_csv_header(pose, control, arena);
    for (long step = 0; step < (long)sweep.steps && !ferror(stdout); step++) {
        double along = step ? (double)step / (sweep.steps - 1) : 0;
        pose->controls[control] = sweep.from * (1 - along) + sweep.to * along;
        pose_evaluate(pose);
        pose_print_csv_row(pose, control);
    }
}

static bool evaluate(Compilation *compilation, const Request *request, bool as_json) {
    Arena *arena = &compilation->arena;
    const Rig *rig = compilation->program->rig;
    NameTable controls = {0};
    for (size_t i = 0; i < rig->control_count; i++)
        names_add(&controls, arena, rig->controls[i].name);

    PoseNumbers pose = pose_new(compilation->program, arena);
    for (size_t i = 0; i < request->count; i++) {
        int control = find_control(compilation, &controls, request->names[i]);
        if (control >= 0) pose.controls[control] = request->numbers[i];
    }
    int swept =
        request->sweep.control ? find_control(compilation, &controls, request->sweep.control) : NO_INDEX;
    if (compilation->diag.error_count) return false;

    if (swept != NO_INDEX) {
        print_sweep(&pose, (size_t)swept, request->sweep, arena);
    } else {
        pose_evaluate(&pose);
        (as_json ? pose_print_json : pose_print_table)(&pose, arena);
    }
    return true;
}

static Status run(const Arguments *arguments) {
    Request request = {0};
    if (parse_request(arguments, &request) != STATUS_OK) return STATUS_USAGE;
    Compilation compilation;
    bool ok = compile_map(&compilation, arguments->operands[0], arguments->operands[0]) &&
              evaluate(&compilation, &request, option_value(arguments, "--json") != NULL);
    compilation_free(&compilation);
    return ok ? STATUS_OK : STATUS_FAILED;
}

const Command eval_command = {
    .name = "eval",
    .usage = "MAP.json [CONTROL=NUMBER...] [--json | --sweep CONTROL=FROM:TO:STEPS]",
    .summary = "Print a rig's pose for given controls",
    .details = "Controls that are not given keep their defaults. Positions are in rig space, in metres.\n",
    .options = options,
    .first_operand = "a map",
    .takes_more_operands = true,
    .run = run,
};
