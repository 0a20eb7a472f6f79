#include <string.h>

#include "map/reader.h"

static const char *const spaces[] = {"WORLD",  "POSE", "LOCAL", "LOCAL_WITH_PARENT", "LOCAL_OWNER_ORIENT",
                                     "CUSTOM", NULL};

static const ConstraintSpec *read_type(Reader *reader, Node node) {
    const char *type = node_name(node, NULL);
    if (!type) return NULL;
    for (size_t i = 0; reader->catalog(i); i++)
        if (strcmp(reader->catalog(i)->type, type) == 0) return reader->catalog(i);

    // let the list of choices word the message
    const char **types = NULL;
    size_t count = 0;
    for (size_t i = 0; reader->catalog(i); i++)
        ARENA_PUSH(reader->arena, types, count, reader->catalog(i)->type);
    ARENA_PUSH(reader->arena, types, count, NULL);
    node_choice(node, types, 0);
    return NULL;
}

static Setting read_setting(Reader *reader, Node node, const SettingSpec *spec) {
    switch (spec->kind) {
    case SETTING_FLAG: return (Setting){.flag = node_flag(node, spec->default_value != 0)};
    case SETTING_CHOICE:
        return (Setting){.choice = node_choice(node, spec->choices, (int)spec->default_value)};
    case SETTING_VALUE: return (Setting){.value = read_value(reader, node, spec->default_value)};
    case SETTING_CURVE: return (Setting){.curve = read_curve(node)};
    case SETTING_TARGETS: return (Setting){.targets = read_target_list(reader, node)};
    default: break;
    }
    Frame *frame = ARENA_NEW(reader->arena, Frame, 1);
    *frame = read_frame(node);
    return (Setting){.frame = frame};
}

static void read_common_settings(Reader *reader, Object *object, Constraint *constraint) {
    bool needs_target = constraint->spec && constraint->spec->needs_target;
    Node target = needs_target ? object_required(object, "target") : object_optional(object, "target");
    constraint->target = read_constraint_target(reader, target);
    constraint->pole_target = read_constraint_target(reader, object_optional(object, "pole_target"));
    constraint->space_target = read_constraint_target(reader, object_optional(object, "space_target"));

    Node owner_space = object_optional(object, "owner_space");
    constraint->owner_space = (Space)node_choice(owner_space, spaces, SPACE_WORLD);
    if (constraint->owner_space == SPACE_LOCAL_OWNER_ORIENT)
        node_error(owner_space, "LOCAL_OWNER_ORIENT is a space for targets only");
    constraint->target_space =
        (Space)node_choice(object_optional(object, "target_space"), spaces, SPACE_WORLD);
    constraint->influence = read_value(reader, object_optional(object, "influence"), 1);
}

static void read_constraint(Reader *reader, Node node, Constraint *constraint) {
    Object object;
    if (!object_open(&object, node)) return;
    Node type = object_required(&object, "type");
    object.node.name = node_name(object_optional(&object, "name"), json_string_value(type.json));
    if (object.node.name) object.node.noun = "constraint";
    constraint->place = node_place(&object.node);

    const ConstraintSpec *spec = constraint->spec = read_type(reader, type);
    read_common_settings(reader, &object, constraint);
    if (!spec) return;
    read_constraint_path(reader, &object, constraint);
    constraint->name = arena_format(reader->arena, "%s", object.node.name);
    Setting *settings = ARENA_NEW(reader->arena, Setting, spec->setting_count);
    for (size_t i = 0; i < spec->setting_count; i++)
        settings[i] =
            read_setting(reader, object_optional(&object, spec->settings[i].name), &spec->settings[i]);
    constraint->settings = settings;
    object_close(&object);
}

void read_constraints(Reader *reader, Node list, Bone *bone) {
    bone->constraint_count = node_list_size(list, MAP_MAX_OPERANDS);
    bone->constraints = ARENA_NEW(reader->arena, Constraint, bone->constraint_count);
    for (size_t i = 0; i < bone->constraint_count; i++)
        read_constraint(reader, node_item(&list, i), &bone->constraints[i]);
}
