#include "emit/shortcut.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "emit/table.h"
#include "ir/derivative.h"
#include "ir/node.h"
#include "ir/passes.h"

// The second copy costs flash, so a large function goes without.
enum { MOST_OPERATIONS = 800, OPERATIONS_A_TEST = 2 };
static const double MOST_LEFT = 0.85; // of the operations
static const double WIDEST = 1e9;

typedef struct {
    double middle, reach;
} Span;

static double in_few_digits(double number) {
    char digits[32];
    snprintf(digits, sizeof digits, "%.4g", number);
    return strtod(digits, NULL);
}

// A little wider than declared, so that rounding puts neither end outside.
static Span span_of(const Control *control) {
    double low = fmin(fmax(control->min, -WIDEST), WIDEST), high = fmax(fmin(control->max, WIDEST), low);
    double middle = in_few_digits((low + high) / 2);
    return (Span){middle, in_few_digits(fmax(high - middle, middle - low) * 1.002 + fabs(middle) * 2e-4)};
}

static IrRange *box_of(const Rig *rig, Arena *arena) {
    IrRange *box = ARENA_NEW(arena, IrRange, rig->control_count);
    for (size_t i = 0; i < rig->control_count; i++) {
        Span span = span_of(&rig->controls[i]);
        box[i] = (IrRange){span.middle - span.reach * 1.001, span.middle + span.reach * 1.001, false};
    }
    return box;
}

// The statement that hands on to `whole`. `tests` counts the controls that it reads.
static const char *detour_to(const Plan *plan, const CFunction *whole, size_t *tests, Arena *arena) {
    const Ir *ir = plan->program->ir;
    IrCone cone = ir_cone(ir, whole->outputs.values, whole->outputs.value_count, arena);
    Text out = {0};
    text_add(&out, "    /* Within the declared ranges, most guards cannot fire. */\n    if (");
    for (size_t i = 0; i < cone.count; i++) {
        const IrNode *node = &ir->nodes[cone.values[i]];
        if (node->op != OP_INPUT) continue;
        Span span = span_of(&plan->program->rig->controls[(size_t)node->number]);
        text_format(&out, "%s!rig_is_near(%s, ", (*tests)++ ? "\n        || " : "",
                    whole->loads[(size_t)node->number].source);
        add_real(&out, span.middle);
        text_add(&out, ", ");
        add_real(&out, span.reach);
        text_add(&out, ")");
    }
    text_format(&out, ")\n        return %s(", whole->name);
    for (size_t i = 0; i < MAX_PARAMETERS && whole->parameters[i].name; i++)
        text_format(&out, "%s%s", i ? ", " : "", whole->parameters[i].name);
    text_add(&out, ");\n\n");
    return text_finish(&out, arena);
}

// Without the faults that cannot happen.
static CFunction pruned(const Plan *plan, const CFunction *whole, Arena *arena) {
    Ir *ir = plan->program->ir;
    size_t count = whole->outputs.value_count;
    IrValue *values = memcpy(ARENA_NEW(arena, IrValue, count), whole->outputs.values, count * sizeof *values);
    ir_prune(ir, box_of(plan->program->rig, arena), values, count);

    CFunction quick = *whole;
    quick.outputs = (IrOutputs){0};
    quick.stores = NULL;
    for (size_t i = 0; i < whole->outputs.group_count; i++) {
        IrGroup group = whole->outputs.groups[i];
        if (values[group.first] != IR_FALSE)
            function_store(&quick, arena, group.scope, whole->stores[i], &values[group.first], group.count);
    }
    quick.counts = ir_count(ir, quick.outputs.values, quick.outputs.value_count);
    return quick;
}

static void add_shortcut(Plan *plan, CFunction *function, Arena *arena) {
    const Ir *ir = plan->program->ir;
    size_t before = ir_count(ir, function->outputs.values, function->outputs.value_count).total, tests = 0;
    if (before > MOST_OPERATIONS) return;
    CFunction *whole = ARENA_NEW(arena, CFunction, 1), quick = pruned(plan, function, arena);
    *whole = *function;
    whole->name = arena_format(arena, "anywhere_for_%s", function->name);
    whole->is_public = false;
    whole->is_rare = true;
    quick.opening = detour_to(plan, whole, &tests, arena);
    if (!tests || (double)(quick.counts.total + OPERATIONS_A_TEST * tests) > MOST_LEFT * (double)before)
        return;

    *function = quick;
    ARENA_PUSH(arena, plan->functions, plan->function_count, whole);
    size_t at = plan->function_count - 1;
    for (; plan->functions[at - 1] != function; at--)
        plan->functions[at] = plan->functions[at - 1];
    plan->functions[at] = function;
    plan->functions[at - 1] = whole;
}

void plan_shortcuts(Plan *plan, Arena *arena) {
    for (size_t i = plan->function_count; i-- > 0;)
        if (plan->functions[i]->may_take_shortcut) add_shortcut(plan, plan->functions[i], arena);
}
