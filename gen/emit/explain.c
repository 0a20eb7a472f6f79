// The comments that lead from generated code back to the rig.
#include "emit/writer.h"

static void add_variables(Text *out, const Rig *rig, const Value *driver) {
    const char *separator = "   where ";
    for (size_t i = 0; i < driver->operand_count; i++) {
        const Value *variable = driver->operands[i];
        if (variable->kind != VALUE_CONTROL && variable->kind != VALUE_PROPERTY) continue;
        text_add(out, separator);
        add_comment_text(out, driver->variable_names[i]);
        text_add(out, " = ");
        add_comment_text(out, variable->kind == VALUE_CONTROL ? rig->controls[variable->index].name
                                                              : rig->properties[variable->index].name);
        separator = ", ";
    }
}

static void explain_driver(Writer *writer, const Value *value) {
    static const char *const kinds[] = {"the sum", "the average", "the least", "the greatest"};
    if (!value || value->kind < VALUE_EXPRESSION) return;
    Text *out = writer->out;
    text_add(out, "    /* ");
    add_comment_text(out, value->place);
    text_add(out, " = ");
    if (value->kind == VALUE_EXPRESSION) {
        add_comment_text(out, value->expression->text);
        add_variables(out, writer->program->rig, value);
    } else {
        text_format(out, "%s of its variables", kinds[value->kind - VALUE_SUM]);
    }
    text_add(out, value->curve ? ", through its curve */\n" : " */\n");
}

static void explain_constraint(Writer *writer, const Constraint *constraint) {
    text_add(writer->out, "    /* ");
    add_comment_text(writer->out, constraint->place);
    if (constraint->target && constraint->target->bone != NO_INDEX) {
        text_add(writer->out, constraint->target->rest ? ", with a pin on \"" : ", with target \"");
        add_comment_text(writer->out, writer->program->rig->bones[constraint->target->bone].name);
        text_add(writer->out, "\"");
    }
    text_add(writer->out, " */\n");
    explain_driver(writer, constraint->influence);
    for (size_t i = 0; i < constraint->spec->setting_count; i++)
        if (constraint->spec->settings[i].kind == SETTING_VALUE)
            explain_driver(writer, constraint->settings[i].value);
}

void explain_scope(Writer *writer, size_t scope) {
    const Rig *rig = writer->program->rig;
    if (!writer->plan->comments || writer->scope_is_explained[scope]) return;
    writer->scope_is_explained[scope] = true;
    if (scope >= rig->bone_count) {
        explain_driver(writer, rig->properties[scope - rig->bone_count].value);
        return;
    }
    const Bone *bone = &rig->bones[scope];
    for (int i = 0; i < CHANNEL_COUNT * 4; i++)
        explain_driver(writer, bone->channels[i / 4][i % 4]);
    for (size_t i = 0; i < bone->constraint_count; i++)
        explain_constraint(writer, &bone->constraints[i]);
}
