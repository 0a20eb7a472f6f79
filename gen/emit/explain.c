#include "emit/explain.h"

#include "emit/names.h"

const char *scope_name(const Rig *rig, size_t scope) {
    if (scope >= rig->bone_count + rig->property_count) return "input";
    return scope < rig->bone_count ? rig->bones[scope].name : rig->properties[scope - rig->bone_count].name;
}

bool is_driver(const Value *value) {
    return value && value->kind >= VALUE_EXPRESSION;
}

static void add_variables(Text *out, const Rig *rig, const Value *driver) {
    const char *separator = ", where ";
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

void explain_driver(Text *out, const Rig *rig, const Value *driver) {
    static const char *const kinds[] = {"the sum", "the average", "the least", "the greatest"};
    add_comment_text(out, driver->place);
    text_add(out, " = ");
    if (driver->kind == VALUE_EXPRESSION) {
        add_comment_text(out, driver->expression->text);
        add_variables(out, rig, driver);
    } else {
        text_format(out, "%s of its variables", kinds[driver->kind - VALUE_SUM]);
    }
    if (driver->curve) text_add(out, ", through its curve");
}

void explain_constraint(Text *out, const Rig *rig, const Constraint *constraint) {
    const Target *target = constraint->target;
    add_comment_text(out, constraint->place);
    if (!target || target->bone == NO_INDEX) return;
    text_add(out, target->rest ? ", with a pin on \"" : ", with target \"");
    add_comment_text(out, rig->bones[target->bone].name);
    text_add(out, "\"");
}
