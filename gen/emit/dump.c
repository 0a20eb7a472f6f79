#include "emit/dump.h"

#include <stdlib.h>

#include "emit/explain.h"

static void dump_driver(Text *out, const Rig *rig, const Value *value) {
    if (!is_driver(value)) return;
    text_add(out, "  ");
    explain_driver(out, rig, value);
    text_add(out, "\n");
}

void dump_rig(Text *out, const Rig *rig) {
    for (size_t i = 0; i < rig->control_count; i++)
        text_format(out, "control %zu \"%s\", %g to %g\n", i, rig->controls[i].name, rig->controls[i].min,
                    rig->controls[i].max);
    for (size_t i = 0; i < rig->property_count; i++) {
        text_format(out, "property %zu \"%s\"\n", i, rig->properties[i].name);
        dump_driver(out, rig, rig->properties[i].value);
    }
    for (size_t i = 0; i < rig->bone_count; i++) {
        const Bone *bone = &rig->bones[i];
        text_format(out, "bone %zu \"%s\", parent %d, head %g %g %g\n", i, bone->name, bone->parent,
                    bone->rest.origin[0], bone->rest.origin[1], bone->rest.origin[2]);
        for (int channel = 0; channel < CHANNEL_COUNT * 4; channel++)
            dump_driver(out, rig, bone->channels[channel / 4][channel % 4]);
        for (size_t c = 0; c < bone->constraint_count; c++) {
            text_format(out, "  %s: ", bone->constraints[c].spec->type);
            explain_constraint(out, rig, &bone->constraints[c]);
            text_add(out, "\n");
        }
    }
}

static void dump_values(Text *out, const Ir *ir, const IrValue *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        double number;
        if (ir_is_const(ir, values[i], &number))
            text_format(out, " %.17g", number);
        else
            text_format(out, " %%%u", values[i]);
    }
}

static void dump_node(Text *out, const Program *program, IrValue value) {
    const Ir *ir = program->ir;
    const IrNode *node = &ir->nodes[value];
    text_format(out, "  %%%u = %s", value, ir_ops[node->op].name);
    if (node->op == OP_CALL) text_format(out, " %s", ir->calls[(size_t)node->number].solver->name);
    if (node->op == OP_INPUT || node->op == OP_RESULT) text_format(out, " #%g", node->number);
    size_t count;
    const IrValue *operands = ir_operands(ir, value, &count);
    dump_values(out, ir, operands, count);
    text_format(out, "  ; %s %s, %.4g to %.4g%s\n", scope_name(program->rig, node->scope),
                node->role ? node->role : "-", node->range.low, node->range.high,
                node->range.maybe_nan ? " or NaN" : "");
}

static void dump_needed_nodes(Text *out, const Program *program, const IrValue *roots, size_t root_count) {
    uint32_t *uses = ir_use_counts(program->ir, roots, root_count);
    for (IrValue value = 0; value < ir_size(program->ir); value++)
        if (uses[value] && !ir_is_const(program->ir, value, NULL)) dump_node(out, program, value);
    free(uses);
}

void dump_program(Text *out, const Program *program) {
    OutputSets sets = program_output_sets(program);
    FOR_EACH (const OutputSet, set, sets.at, sets.count) {
        text_format(out, "%s: %zu operations\n", set->name,
                    ir_count(program->ir, set->values, set->count).total);
        dump_needed_nodes(out, program, set->values, set->count);
        for (size_t first = 0; first < set->count; first += set->row_size) {
            text_format(out, "  %s[%zu] =", set->name, first / set->row_size);
            dump_values(out, program->ir, &set->values[first], set->row_size);
            text_add(out, "\n");
        }
    }
}

static void dump_store(Text *out, const Ir *ir, const CFunction *function, size_t index) {
    const IrGroup *group = &function->outputs.groups[index];
    text_format(out, "  %s", function->stores[index].before);
    dump_values(out, ir, &function->outputs.values[group->first], group->count);
    text_format(out, "%s\n", function->stores[index].after);
}

void dump_plan(Text *out, const Plan *plan) {
    for (size_t i = 0; i < plan->function_count; i++) {
        const CFunction *function = plan->functions[i];
        text_format(out, "%s:\n", function->name);
        dump_needed_nodes(out, plan->program, function->outputs.values, function->outputs.value_count);
        for (size_t group = 0; group < function->outputs.group_count; group++)
            dump_store(out, plan->program->ir, function, group);
    }
}

static void dump_schedule(Text *out, const Program *program, const CFunction *function) {
    const IrStep *steps = function->schedule.steps;
    FOR_EACH (const IrStep, step, steps, function->schedule.step_count) {
        if (step == steps || step[-1].chunk != step->chunk || step[-1].round != step->round)
            text_format(out, "%s, chunk %u, round %u:\n", function->name, step->chunk + 1, step->round + 1);
        if (step->is_output)
            dump_store(out, program->ir, function, step->index);
        else
            dump_node(out, program, step->index);
    }
}

void dump_schedules(Text *out, const Plan *plan) {
    for (size_t i = 0; i < plan->function_count; i++)
        dump_schedule(out, plan->program, plan->functions[i]);
}

void dump_files(Text *out, const Emitted *emitted) {
    for (size_t i = 0; i < emitted->count; i++)
        text_format(out, "%s:\n%s\n", emitted->files[i].name, emitted->files[i].text.bytes);
}
