// Outputs: named numbers beside the bones.
#include "map/reader.h"

static const char *const kinds[] = {"number", "shape_key", "hidden", "material", "light", "modifier", NULL};

// Returns its value.
static const Value *read_output(Reader *reader, Object *object, Output *output) {
    output->unit = read_unit(object_optional(object, "unit"), output->name);
    output->kind = (OutputKind)node_choice(object_optional(object, "kind"), kinds, OUTPUT_NUMBER);
    Node (*key)(Object *, const char *) = output->kind == OUTPUT_NUMBER ? object_optional : object_required;
    output->owner = node_name(key(object, "owner"), NULL);
    output->item = node_name(key(object, "item"), NULL);
    node_string(object_optional(object, "source"), NULL); // the exporter's business
    const Value *value = read_value(reader, object_required(object, "value"), 0);
    object_close(object);
    return value;
}

void read_outputs(Reader *reader, Node list) {
    Rig *rig = reader->rig;
    declare_names(&list, "output", &reader->outputs);
    rig->output_count = reader->outputs.count;
    rig->outputs = ARENA_NEW(reader->arena, Output, rig->output_count);
    for (size_t i = 0; i < rig->output_count; i++) {
        Output *output = &rig->outputs[i];
        *output = (Output){.name = reader->outputs.names[i], .property = (int)rig->property_count};
        Property property = {.name = output->name};
        Object object;
        if (object_open_named(&object, &list, i, "output", output->name))
            property.value = read_output(reader, &object, output);
        ARENA_PUSH(reader->arena, rig->properties, rig->property_count, property);
    }
}
