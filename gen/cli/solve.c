#include "analysis/derivatives.h"
#include "cli/command.h"
#include "cli/compilation.h"
#include "rigc_model.h"
#include "support/name_table.h"
#include "support/utf8.h"

static const Option options[] = {
    {"--hold", "SETTING", "CONTROL=NUMBER keeps that control at that value; may be repeated", 0},
    {"--from", "SETTING", "CONTROL=NUMBER starts that control there, and not at its default; may be repeated",
     0},
    {0},
};

// The runtime's solver takes a plain function.
static struct {
    const Program *program;
    Derivatives jacobian;
    double *values;
} subject;

static rig_status jacobian_of_graph(const double *controls, double *outputs, double *jacobian) {
    const Rig *rig = subject.program->rig;
    ir_evaluate(subject.program->ir, controls, subject.values);
    for (size_t i = 0; i < rig->output_count; i++)
        outputs[i] = subject.values[subject.program->outputs[i]];
    for (size_t i = 0; i < rig->output_count * rig->control_count; i++)
        jacobian[i] = subject.values[subject.jacobian.values[i]];
    return status_of_faults(subject.jacobian.faults, subject.values);
}

static rig_model model_of(const Program *program, Arena *arena) {
    const Rig *rig = program->rig;
    subject.program = program;
    subject.jacobian = derive_jacobian(program, NULL, arena);
    subject.values = ARENA_NEW(arena, double, ir_size(program->ir));
    rig_freedom *freedoms = ARENA_NEW(arena, rig_freedom, rig->control_count);
    for (size_t i = 0; i < rig->control_count; i++)
        freedoms[i] =
            (rig_freedom){rig->controls[i].min, rig->controls[i].max, rig->controls[i].type == CONTROL_FLOAT};
    bool *can_move = ARENA_NEW(arena, bool, rig->output_count * rig->control_count);
    for (size_t i = 0; i < rig->output_count * rig->control_count; i++)
        can_move[i] = subject.jacobian.values[i] != IR_ZERO;
    return (rig_model){(int)rig->control_count, (int)rig->output_count, freedoms, can_move,
                       jacobian_of_graph};
}

typedef struct {
    const Arguments *arguments;
    Compilation compilation;
    rig_goal *goals;
    size_t goal_count;
    double *controls;
    bool *is_free;
    bool is_misused;
} Request;

// The index of the name in NAME=NUMBER, or a negative one after a message.
static int read_setting(Request *request, const char *word, const char *kind, const NameTable *known,
                        double *number) {
    const char *name = parse_assignment(request->arguments, word, number);
    request->is_misused |= !name;
    int index = name ? names_find(known, name) : NO_INDEX;
    if (index >= 0 || !name) return index;
    const char *hint = names_suggest(&request->compilation.arena, name, known->names, known->count);
    diag_error(&request->compilation.diag, NULL, "unknown %s \"%s\"%s", kind, name,
               *hint ? hint : "; `rigc info` lists them");
    return index;
}

static void read_request(Request *request) {
    const Arguments *arguments = request->arguments;
    const Rig *rig = request->compilation.rig;
    Arena *arena = &request->compilation.arena;
    NameTable controls = {0}, outputs = {0};
    request->controls = default_controls(rig, arena);
    request->is_free = ARENA_NEW(arena, bool, rig->control_count);
    for (size_t i = 0; i < rig->control_count; i++) {
        names_add(&controls, arena, rig->controls[i].name);
        request->is_free[i] = true;
    }
    for (size_t i = 0; i < rig->output_count; i++)
        names_add(&outputs, arena, rig->outputs[i].name);

    double number = 0;
    for (size_t i = 1; i < arguments->operand_count; i++) {
        int output = read_setting(request, arguments->operands[i], "output", &outputs, &number);
        ARENA_PUSH(arena, request->goals, request->goal_count, (rig_goal){output, number});
    }
    FOR_EACH (const GivenOption, given, arguments->options, arguments->option_count) {
        int control = read_setting(request, given->value, "control", &controls, &number);
        if (control < 0) continue;
        request->controls[control] = number;
        request->is_free[control] = given->option != &options[0];
    }
}

static void explain_failure(Request *request, rig_status status) {
    Diag *diag = &request->compilation.diag;
    const Rig *rig = request->compilation.rig;
    ir_evaluate(subject.program->ir, request->controls, subject.values);
    diag_error(diag, NULL,
               "found no possible pose that meets the goals; the controls printed give the nearest");
    FOR_EACH (const rig_goal, goal, request->goals, request->goal_count)
        diag_note(diag, "%s is %.9g there, for a goal of %.9g", rig->outputs[goal->output].name,
                  subject.values[subject.program->outputs[goal->output]], goal->value);
    if (status & RIG_CANNOT_CLOSE) diag_note(diag, "an IK chain does not reach its goal there");
    if (status & RIG_OUT_OF_DOMAIN) diag_note(diag, "a driver has no value there");
    if (status & RIG_NO_DERIVATIVE) diag_note(diag, "the derivatives are not exact there");
}

static Status solve(Request *request) {
    const Rig *rig = request->compilation.rig;
    Arena *arena = &request->compilation.arena;
    read_request(request);
    if (request->is_misused) return STATUS_USAGE;
    if (request->compilation.diag.error_count) return STATUS_FAILED;

    rig_model model = model_of(request->compilation.program, arena);
    double *work = ARENA_NEW(arena, double, RIG_MODEL_WORK_SIZE(rig->control_count, rig->output_count));
    rig_status status = rig_meet_goals(&model, request->goals, request->goal_count, request->is_free,
                                       request->controls, work);
    for (size_t i = 0; i < rig->control_count; i++)
        printf("%s=%.12g\n", utf8_printable(arena, rig->controls[i].name), request->controls[i] + 0.0);
    if (!(status & (RIG_NOT_CONVERGED | RIG_CANNOT_CLOSE | RIG_OUT_OF_DOMAIN))) return STATUS_OK;
    explain_failure(request, status);
    return STATUS_FAILED;
}

static Status run(const Arguments *arguments) {
    if (arguments->operand_count < 2) return usage_error(arguments, "a goal is required, as OUTPUT=NUMBER");
    Request request = {.arguments = arguments};
    bool compiles = compile_map(&request.compilation, arguments->operands[0], arguments->operands[0]);
    Status status = compiles ? solve(&request) : STATUS_FAILED;
    compilation_free(&request.compilation);
    return status;
}

const Command solve_command = {
    .name = "solve",
    .usage = "MAP.json OUTPUT=NUMBER... [--hold CONTROL=NUMBER] [--from CONTROL=NUMBER]",
    .summary = "Find the controls that give some outputs",
    .details =
        "Prints every control as `rigc eval` takes it. Those that it moves stay within their ranges. If the\n"
        "goals cannot be met, it prints the nearest pose that it found, and fails.\n",
    .options = options,
    .first_operand = "a map",
    .takes_more_operands = true,
    .run = run,
};
