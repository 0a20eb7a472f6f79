#include "emit/comments.h"

#include "emit/explain.h"

typedef enum { DRIVER_FOLDED, DRIVER_HAS_STATEMENT, DRIVER_SHOWN } DriverState;

struct Commentary {
    const Program *program;
    const CFunction *function;
    const IrStep *last;
    bool shows_properties; // the folded ones, at its top
    DriverState *states;   // by driver
    bool *is_introduced;   // by scope

    // lists of the drivers that leave no statement of their own, each entry an index plus one
    size_t *first_folded, *next_folded; // by scope, and by driver
};

Commentary *commentary_new(const Plan *plan, const CFunction *function, Arena *arena) {
    const Program *program = plan->program;
    size_t bone_count = program->rig->bone_count;
    Commentary *c = ARENA_NEW(arena, Commentary, 1);
    *c = (Commentary){.program = program,
                      .function = function,
                      .shows_properties = function == plan->pose || function == plan->matrices};
    c->states = ARENA_NEW(arena, DriverState, program->driver_count);
    c->next_folded = ARENA_NEW(arena, size_t, program->driver_count);
    c->first_folded = ARENA_NEW(arena, size_t, bone_count + program->rig->property_count + 1);
    c->is_introduced = ARENA_NEW(arena, bool, bone_count);

    const IrSchedule *schedule = &function->schedule;
    FOR_EACH (const IrStep, step, schedule->steps, schedule->step_count) {
        if (step->is_output) continue;
        for (const IrNote *note = program->ir->nodes[step->index].notes; note; note = note->next)
            c->states[note->number] = DRIVER_HAS_STATEMENT;
    }
    for (size_t i = program->driver_count; i-- > 0;) {
        if (c->states[i] != DRIVER_FOLDED) continue;
        size_t *first = &c->first_folded[program->drivers[i].scope];
        c->next_folded[i] = *first;
        *first = i + 1;
    }
    return c;
}

static void show_driver(Text *out, Commentary *c, size_t index) {
    if (c->function->file != IN_POSE_FILE || c->states[index] == DRIVER_SHOWN) return;
    text_add(out, c->states[index] == DRIVER_FOLDED ? "    /* Folded in: " : "    /* ");
    explain_driver(out, c->program->rig, c->program->drivers[index].driver);
    text_add(out, " */\n");
    c->states[index] = DRIVER_SHOWN;
}

static void show_folded_drivers(Text *out, Commentary *c, size_t scope) {
    for (size_t *entry = &c->first_folded[scope]; *entry; *entry = c->next_folded[*entry - 1])
        show_driver(out, c, *entry - 1);
}

static void show_folded_properties(Text *out, Commentary *c) {
    const Rig *rig = c->program->rig;
    for (size_t i = 0; i < rig->property_count - rig->output_count; i++)
        show_folded_drivers(out, c, rig->bone_count + i);
}

static void head_bone(Text *out, Commentary *c, size_t index) {
    const Bone *bone = &c->program->rig->bones[index];
    text_add(out, "\n    /* == ");
    add_comment_text(out, bone->name);
    text_add(out, " == */\n");
    for (size_t i = 0;
         i < bone->constraint_count && c->function->file == IN_POSE_FILE && !c->is_introduced[index]; i++) {
        text_add(out, "    /* ");
        explain_constraint(out, c->program->rig, &bone->constraints[i]);
        text_add(out, " */\n");
    }
    c->is_introduced[index] = true;
}

void comment_on_place(Text *out, Commentary *commentary, const IrStep *step) {
    const IrStep *last = commentary->last;
    size_t bone_count = commentary->program->rig->bone_count;
    commentary->last = step;
    if (!last && commentary->shows_properties) show_folded_properties(out, commentary);

    bool starts_round = !last || last->chunk != step->chunk || last->round != step->round;
    if (starts_round && commentary->function->schedule.order == ORDER_IN_ROUNDS)
        text_format(out, "\n    /* ======== Round %u ======== */\n", step->round + 1);
    bool is_bone = step->scope < bone_count;
    if (is_bone && (starts_round || last->scope != step->scope)) head_bone(out, commentary, step->scope);
}

void comment_on_drivers(Text *out, Commentary *commentary, const IrStep *step) {
    if (step->is_output) {
        show_folded_drivers(out, commentary, step->scope);
        return;
    }
    for (const IrNote *note = commentary->program->ir->nodes[step->index].notes; note; note = note->next)
        show_driver(out, commentary, note->number);
}

void comment_on_function(Text *out, const CFunction *function, bool with_legend) {
    IrCounts n = function->counts;
    text_format(out,
                "\n/* %zu operations: %zu add, %zu multiply, %zu divide, %zu root, %zu trigonometric, "
                "%zu compare or select, %zu call, %zu other.",
                n.total, n.adds, n.multiplies, n.divides, n.roots, n.trigonometry, n.comparisons, n.calls,
                n.others);
    if (with_legend) {
        text_add(out, "\n * A bone's qx, qy, qz, qw and tx, ty, tz take its rest pose to its posed one, in "
                      "rig space; own_ ones "
                      "leave out the motion that it rides on. Numbers without a note are a driver's own, or "
                      "rest geometry "
                      "multiplied out.");
        if (function->schedule.order == ORDER_IN_ROUNDS)
            text_add(out,
                     "\n * Each round takes every bone a step further, so that a processor overlaps them. "
                     "`rigc gen --tune size` writes each bone in one piece.");
    }
    text_add(out, " */\n");
}
