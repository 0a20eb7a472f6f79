#include "map/reader.h"
#include "support/text.h"

static const char *const units[] = {"deg", "m", "rad", "1", NULL};
static const char *const types[] = {"float", "int", "bool", NULL};

const char *read_unit(Node node, const char *name) {
    enum { DEGREES, METRES, RADIANS, PLAIN };
    int implied = text_ends_with(name, "_deg") ? DEGREES : text_ends_with(name, "_m") ? METRES : PLAIN;
    return units[node_choice(node, units, implied)];
}

static void read_control(Object *object, Control *control) {
    control->unit = read_unit(object_optional(object, "unit"), control->name);
    control->type = (ControlType)node_choice(object_optional(object, "type"), types, CONTROL_FLOAT);
    size_t errors_before = object->node.diag->error_count;
    control->min = node_number(object_optional(object, "min"), 0);
    control->max = node_number(object_optional(object, "max"), 1);
    if (control->min > control->max && object->node.diag->error_count == errors_before)
        node_error(object->node, "its min, %g, is above its max, %g", control->min, control->max);
    control->default_value = node_number(object_optional(object, "default"), 0);
    control->source = node_string(object_optional(object, "source"), NULL);
    object_close(object);
}

void read_controls(Reader *reader, Node list) {
    Rig *rig = reader->rig;
    declare_names(&list, "control", &reader->controls);
    for (size_t i = 0; i < reader->controls.count; i++) {
        Control control = {.name = reader->controls.names[i]};
        Object object;
        if (object_open_named(&object, &list, i, "control", control.name)) read_control(&object, &control);
        ARENA_PUSH(reader->arena, rig->controls, rig->control_count, control);
    }
}

int find_or_add_control(Reader *reader, const char *name) {
    int found = names_find(&reader->controls, name);
    if (found >= 0) return found;
    Rig *rig = reader->rig;
    names_add(&reader->controls, reader->arena, name);
    ARENA_PUSH(reader->arena, rig->controls, rig->control_count,
               (Control){.name = name, .unit = "1", .max = 1});
    return (int)rig->control_count - 1;
}
