// A schedule as one C function, or as one that calls its parts in turn.
#include <stdlib.h>
#include <string.h>

#include "emit/writer.h"

static const char *const FIXED_NAMES[] = {"controls", "deform", "matrices", "out",
                                          "carry",    "in",     "table",    "lane"};

void write_solver_includes(Text *out, const Ir *ir, IrOutputs outputs) {
    uint32_t *uses = ir_use_counts(ir, outputs.values, outputs.group_count * outputs.group_size);
    for (IrValue value = 0; value < ir->node_count; value++) {
        if (!uses[value] || ir->nodes[value].op != OP_CALL) continue;
        Text line = {0};
        text_format(&line, "#include \"%s\"\n", ir->calls[(size_t)ir->nodes[value].number].solver->header);
        if (!strstr(out->bytes, line.bytes)) text_add(out, line.bytes);
        text_free(&line);
    }
    free(uses);
}

static const char *role_of(const IrNode *node) {
    static const char *const roles[OP_COUNT] = {
        [OP_SIN] = "sin",     [OP_COS] = "cos",       [OP_SQRT] = "root",     [OP_DIV] = "ratio",
        [OP_MIN] = "limited", [OP_MAX] = "limited",   [OP_ROUND] = "turns",   [OP_REDUCE] = "wrapped",
        [OP_ATAN2] = "angle", [OP_CALL] = "solution", [OP_RESULT] = "solved", [OP_SELECT] = "choice",
    };
    if (node->role) return node->role;
    if (ir_ops[node->op].is_condition) return "test";
    return roles[node->op] ? roles[node->op] : "term";
}

static const char *scope_stem(const Writer *writer, size_t scope) {
    const Rig *rig = writer->program->rig;
    if (scope < rig->bone_count) return writer->names->bones[scope].stem;
    return name_stem(rig->properties[scope - rig->bone_count].name, writer->arena);
}

static const char *value_type(const Writer *writer, bool is_condition) {
    if (writer->plan->lanes) return is_condition ? "rig_mask" : "rig_lanes";
    return is_condition ? "bool" : "rig_real";
}

static void write_table(Text *out, const IrCall *call) {
    enum { PER_LINE = 4 };
    text_add(out, "        static const rig_real table[] = {");
    for (size_t i = 0; i < call->table_count; i++) {
        text_add(out, i % PER_LINE ? " " : "\n            ");
        add_real(out, call->table[i]);
        text_add(out, ",");
    }
    text_add(out, "\n        };\n");
}

// The inputs are assigned one by one, since an initialiser may compile to a call of memset.
static void write_solver_call(Writer *writer, const IrCall *call, const char *results) {
    Text *out = writer->out;
    const char *type = value_type(writer, false), *table = call->table_count ? "table" : "NULL";
    text_format(out, "    %s %s[%zu];\n    {\n", type, results, call->out_count);
    if (call->table_count) write_table(out, call);
    text_format(out, "        %s in[%zu];\n", type, call->in_count);
    if (writer->plan->lanes)
        text_format(out, "        rig_real lane[%zu];\n", call->in_count + call->out_count);
    for (size_t i = 0; i < call->in_count; i++) {
        text_format(out, "        in[%zu] = ", i);
        write_value(writer, call->in[i]);
        text_add(out, ";\n");
    }
    if (writer->plan->lanes) {
        text_format(out, "        rig_lanes_solve(%s, %s, in, %zu, %s, %zu, lane);\n    }\n",
                    call->solver->name, table, call->in_count, results, call->out_count);
    } else {
        text_format(out, "        %s(%s, in, %s);\n    }\n", call->solver->name, table, results);
    }
}

static void write_statement(Writer *writer, NameScope *locals, IrValue value) {
    const Ir *ir = writer->program->ir;
    const IrNode *node = &ir->nodes[value];
    bool is_condition = ir_ops[node->op].is_condition;
    const char *name = writer->identifiers[value] = scope_identifier(
        locals, arena_format(writer->arena, "%s_%s", scope_stem(writer, node->scope), role_of(node)));
    explain_scope(writer, node->scope);
    if (node->op == OP_CALL) {
        write_solver_call(writer, &ir->calls[(size_t)node->number], name);
        return;
    }
    text_format(writer->out, "    const %s %s = ", value_type(writer, is_condition), name);
    write_definition(writer, value);
    text_add(writer->out, ";\n");

    int slot = writer->schedule.placements[value].carry_slot;
    if (slot < 0) return;
    if (!is_condition) {
        text_format(writer->out, "    carry[%d] = %s;\n", slot, name);
    } else if (writer->plan->lanes) {
        text_format(writer->out,
                    "    carry[%d] = rig_lanes_select(%s, rig_lanes_splat(1), rig_lanes_splat(0));\n", slot,
                    name);
    } else {
        text_format(writer->out, "    carry[%d] = rig_select(%s, 1, 0);\n", slot, name);
    }
    writer->reads_carry = true;
}

// Reading every control before the first store spares the compiler any doubt about aliasing.
static void write_control_loads(Writer *writer) {
    bool reads_any = false;
    for (size_t i = 0; i < writer->program->rig->control_count; i++) {
        if (!writer->control_is_read[i]) continue;
        writer->control_is_read[i] = false;
        reads_any = true;
        const char *name = writer->control_identifiers[i], *constant = writer->names->controls[i].constant;
        if (writer->plan->lanes) {
            text_format(writer->out, "    const rig_lanes %s = rig_lanes_load(controls, %s);\n", name,
                        constant);
        } else {
            text_format(writer->out, "    const rig_real %s = controls[%s];\n", name, constant);
        }
    }
    if (!reads_any) text_add(writer->out, "    (void)controls;\n");
}

static void write_part_body(Writer *writer, NameScope *locals) {
    const IrPart *part = &writer->schedule.parts[writer->part];
    Text *out = writer->out, body = {0};
    writer->out = &body;
    writer->reads_carry = writer->writes_output = false;
    for (size_t i = 0; i < part->step_count; i++) {
        IrStep step = part->steps[i];
        if (step.is_output) {
            explain_scope(writer, step.index);
            writer->plan->write_outputs(writer, step.index);
        } else {
            write_statement(writer, locals, step.index);
        }
    }
    writer->out = out;
    write_control_loads(writer);
    if (!writer->writes_output) text_format(out, "    (void)%s;\n", writer->plan->output);
    if (!writer->reads_carry && writer->schedule.part_count > 1) text_add(out, "    (void)carry;\n");
    text_add(out, "\n");
    text_add_bytes(out, body.bytes, body.length);
    text_free(&body);
}

static void write_parts(Writer *writer, NameScope *locals, const char *parameters) {
    const FunctionPlan *plan = writer->plan;
    for (writer->part = 0; writer->part < writer->schedule.part_count; writer->part++) {
        text_format(writer->out, "\nRIG_PART void part%u_of_%s(%s, %s *carry) {\n", writer->part + 1,
                    plan->name, parameters, value_type(writer, false));
        write_part_body(writer, locals);
        text_add(writer->out, "}\n");
    }
}

static void write_part_calls(const Writer *writer) {
    const FunctionPlan *plan = writer->plan;
    size_t slots = writer->schedule.carry_count;
    text_format(writer->out, "    %s carry[%zu]; /* values that one part leaves for a later one */\n",
                value_type(writer, false), slots ? slots : 1);
    for (size_t part = 0; part < writer->schedule.part_count; part++)
        text_format(writer->out, "    part%zu_of_%s(controls, %s, carry);\n", part + 1, plan->name,
                    plan->output);
}

void write_function(Text *out, const Program *program, const AssetNames *names, const FunctionPlan *plan) {
    const Rig *rig = program->rig;
    Arena scratch = {0};
    Writer writer = {.out = out, .program = program, .names = names, .arena = &scratch, .plan = plan};
    writer.schedule = ir_schedule(program->ir, plan->outputs, plan->order, &scratch);
    writer.identifiers = ARENA_NEW(&scratch, const char *, ir_size(program->ir));
    writer.control_identifiers = ARENA_NEW(&scratch, const char *, rig->control_count);
    writer.control_is_read = ARENA_NEW(&scratch, bool, rig->control_count);
    writer.scope_is_explained = ARENA_NEW(&scratch, bool, rig->bone_count + rig->property_count);

    NameScope locals = {.arena = &scratch};
    for (size_t i = 0; i < COUNT_OF(FIXED_NAMES); i++)
        scope_reserve(&locals, FIXED_NAMES[i]);
    for (size_t i = 0; i < rig->control_count; i++)
        writer.control_identifiers[i] =
            scope_identifier(&locals, arena_format(&scratch, "in_%s", names->controls[i].stem));

    const char *parameters =
        arena_format(&scratch, "const rig_real *controls, %s *%s", plan->output_type, plan->output);
    bool is_split = writer.schedule.part_count > 1;
    if (is_split) write_parts(&writer, &locals, parameters);
    text_format(out, "\n%svoid %s(%s) {\n", plan->qualifiers, plan->name, parameters);
    if (is_split) {
        write_part_calls(&writer);
    } else {
        write_part_body(&writer, &locals);
    }
    text_add(out, "}\n");
    arena_free(&scratch);
}
