// Values, and the targets that variables and constraints read.
#include <float.h>
#include <math.h>

#include "map/reader.h"

static const char *const components[] = {
    "LOC_X",    "LOC_Y",    "LOC_Z",    "ROT_X",     "ROT_Y",    "ROT_Z",    "ROT_W",
    "SCALE_X",  "SCALE_Y",  "SCALE_Z",  "SCALE_AVG", "X_AXIS_X", "X_AXIS_Y", "X_AXIS_Z",
    "Y_AXIS_X", "Y_AXIS_Y", "Y_AXIS_Z", "Z_AXIS_X",  "Z_AXIS_Y", "Z_AXIS_Z", NULL};
static const char *const variable_spaces[] = {"WORLD_SPACE", "TRANSFORM_SPACE", "LOCAL_SPACE",
                                              "POSE_SPACE",  "RIG_SPACE",       NULL};
static const char *const evaluators[] = {"simple", "python", NULL};

// The index of the only one of `keys` that the object has; otherwise reports it and gives -1.
static int which_form(Node node, const char *const *keys, size_t count, const char *noun) {
    int form = -1;
    for (size_t i = 0; i < count; i++) {
        if (!json_object_get(node.json, keys[i])) continue;
        if (form >= 0) {
            node_error(node, "a %s cannot have both \"%s\" and \"%s\"", noun, keys[form], keys[i]);
            return -1;
        }
        form = (int)i;
    }
    if (form >= 0) return form;

    Text all = {0};
    for (size_t i = 0; i < count; i++)
        text_format(&all, "%s\"%s\"", i ? ", " : "", keys[i]);
    node_error(node, "missing key: a %s needs one of %s", noun, all.bytes);
    text_free(&all);
    return -1;
}

static Target read_target(Reader *reader, Node node, bool in_variable) {
    enum { ON_BONE, ON_SOCKET, FIXED, ON_VERTICES };
    static const char *const forms[] = {"bone", "socket", "frame", "vertices"};
    Target target = {.bone = NO_INDEX};
    Object object;
    size_t form_count = in_variable ? ON_VERTICES : COUNT_OF(forms);
    int form = object_open(&object, node) ? which_form(node, forms, form_count, "target") : -1;
    if (form < 0) return target;

    Node subject = object_optional(&object, forms[form]);
    if (form == ON_BONE) {
        target.bone = node_reference(subject, "bone", &reader->bones);
        const Value *along = read_value(reader, object_optional(&object, "head_tail"), 0);
        target.follows_curve = !in_variable && node_flag(object_optional(&object, "use_bbone_shape"), false);
        if (target.follows_curve || along->kind != VALUE_NUMBER || along->number != 0)
            target.head_tail = along;
    } else if (form == ON_SOCKET) {
        int socket = node_reference(subject, "socket", &reader->sockets);
        if (socket >= 0)
            target = (Target){.bone = reader->rig->sockets[socket].bone,
                              .rest = &reader->rig->sockets[socket].rest};
    } else {
        Frame *frame = ARENA_NEW(reader->arena, Frame, 1);
        target.rest = frame;
        if (form == ON_VERTICES) target.vertices = read_vertices(reader, &object, subject);
        if (form == FIXED) *frame = read_frame(subject);
        if (form == FIXED && !in_variable)
            target.bone = node_reference(object_optional(&object, "on"), "bone", &reader->bones);
    }
    if (in_variable) {
        Node space = object_optional(&object, "space");
        target.space = (VariableSpace)node_choice(space, variable_spaces, VARIABLE_WORLD_SPACE);
        if (form != ON_BONE && target.space != VARIABLE_WORLD_SPACE && target.space != VARIABLE_RIG_SPACE)
            node_error(space, "a %s can be read only in WORLD_SPACE or RIG_SPACE", forms[form]);
    }
    object_close(&object);
    return target;
}

const Target *read_constraint_target(Reader *reader, Node node) {
    if (!node.json) return NULL;
    Target *target = ARENA_NEW(reader->arena, Target, 1);
    *target = read_target(reader, node, false);
    return target;
}

static void read_channel_variable(Reader *reader, Object *object, Node bone, Value *value) {
    const char *keys[CHANNEL_COUNT + 1] = {0};
    for (size_t i = 0; i < CHANNEL_COUNT; i++)
        keys[i] = channel_specs[i].key;
    value->index = node_reference(bone, "bone", &reader->bones);
    int channel = node_choice(object_required(object, "channel"), keys, -1);
    Node index_node = object_required(object, "index");
    double index = node_number(index_node, 0);
    if (channel < 0) return;

    size_t size = channel_specs[channel].size;
    if (index < 0 || index >= (double)size || index != floor(index)) {
        node_error(index_node, "expected a whole number from 0 to %zu", size - 1);
        return;
    }
    value->channel = (Channel)channel;
    if (value->index != NO_INDEX) reader->channels_read[value->index] |= 1U << channel;
    value->channel_index = (int)index;
}

static void read_transform_variable(Reader *reader, Object *object, Node target, Value *value) {
    static const char *const modes[] = {ROTATION_MODE_NAMES, "AUTO",          "SWING_TWIST_X",
                                        "SWING_TWIST_Y",     "SWING_TWIST_Z", NULL};
    value->targets[0] = read_target(reader, target, true);
    value->component = (Component)node_choice(object_required(object, "component"), components, 0);

    // a variable has no AXIS_ANGLE, so the later modes are listed one place early
    int mode = node_choice(object_optional(object, "rotation_mode"), modes, ROTATION_AUTO - 1);
    value->rotation_mode = (RotationMode)(mode < ROTATION_AXIS_ANGLE ? mode : mode + 1);
}

static void read_target_pair(Reader *reader, Node list, Value *value) {
    if (!node_is_list_of(list, 2)) return;
    for (size_t i = 0; i < 2; i++)
        value->targets[i] = read_target(reader, node_item(&list, i), true);
}

// The map does not say which constants and driven properties are ints in Blender.
static NumberType type_of_variable(const Rig *rig, const Value *value) {
    if (value->kind == VALUE_CONTROL && value->index != NO_INDEX)
        return rig->controls[value->index].type == CONTROL_FLOAT ? NUMBER_FLOAT : NUMBER_INT;
    if (value->kind == VALUE_NUMBER)
        return value->number == floor(value->number) ? NUMBER_EITHER : NUMBER_FLOAT;
    return value->kind == VALUE_PROPERTY || value->kind >= VALUE_EXPRESSION ? NUMBER_EITHER : NUMBER_FLOAT;
}

static void read_expression(Reader *reader, Object *object, Node source, Value *value) {
    Node variables = object_optional(object, "variables");
    size_t errors_before = source.diag->error_count;
    value->variable_names = node_sorted_keys(variables, MAP_MAX_OPERANDS, &value->operand_count);
    bool names_are_known = source.diag->error_count == errors_before;
    value->operands = ARENA_NEW(reader->arena, const Value *, value->operand_count);
    NumberType *types = ARENA_NEW(reader->arena, NumberType, value->operand_count);
    for (size_t i = 0; i < value->operand_count; i++) {
        value->operands[i] = read_value(reader, node_member(&variables, value->variable_names[i]), 0);
        types[i] = type_of_variable(reader->rig, value->operands[i]);
    }

    Evaluator evaluator =
        (Evaluator)(EVALUATOR_SIMPLE + node_choice(object_optional(object, "evaluator"), evaluators, -1));
    const char *text = node_string(source, NULL);
    if (!text || !names_are_known || reader->term_count > MAP_MAX_TERMS) return;
    value->expression = expr_parse(text, (ExprVariables){value->variable_names, value->operand_count, types},
                                   evaluator, reader->arena, source.diag, value->place);
    reader->term_count += value->expression ? value->expression->node_count : 0;
    if (reader->term_count > MAP_MAX_TERMS)
        node_error(source, "the map's expressions have too many terms; the limit is %d in all",
                   MAP_MAX_TERMS);
}

static void read_operands(Reader *reader, Node list, Value *value) {
    value->operand_count = node_list_size(list, MAP_MAX_OPERANDS);
    value->operands = ARENA_NEW(reader->arena, const Value *, value->operand_count);
    for (size_t i = 0; i < value->operand_count; i++)
        value->operands[i] = read_value(reader, node_item(&list, i), 0);
}

// A property without hard limits has the largest doubles for them.
static double read_hard_limit(Node node) {
    double number = json_number_value(node.json);
    return fabs(number) > FLT_MAX ? copysign(FLT_MAX, number) : node_number(node, 0);
}

bool read_hard_range(Node node, double range[2]) {
    if (!node_is_list_of(node, 2)) return false;
    for (size_t i = 0; i < 2; i++)
        range[i] = read_hard_limit(node_item(&node, i));
    if (range[0] > range[1]) node_error(node, "the minimum is above the maximum");
    return true;
}

static void read_driver_result(Object *object, Value *value) {
    value->curve = read_curve(object_optional(object, "curve"));
    value->integer = node_flag(object_optional(object, "integer"), false);
    value->has_range = read_hard_range(object_optional(object, "range"), value->range);
}

static void read_computed_value(Reader *reader, Object *object, Value *value) {
    // in the order of ValueKind
    static const char *const forms[] = {"property",   "bone", "transform", "distance", "rotation_difference",
                                        "expression", "sum",  "average",   "min",      "max"};
    int form = which_form(object->node, forms, COUNT_OF(forms), "value");
    if (form < 0) return;
    value->kind = (ValueKind)(VALUE_PROPERTY + form);
    value->place = node_place(&object->node);
    Node subject = object_optional(object, forms[form]);
    switch (value->kind) {
    case VALUE_PROPERTY: value->index = node_reference(subject, "property", &reader->properties); break;
    case VALUE_CHANNEL: read_channel_variable(reader, object, subject, value); break;
    case VALUE_TRANSFORM: read_transform_variable(reader, object, subject, value); break;
    case VALUE_DISTANCE:
    case VALUE_ROTATION_DIFFERENCE: read_target_pair(reader, subject, value); break;
    case VALUE_EXPRESSION: read_expression(reader, object, subject, value); break;
    default: read_operands(reader, subject, value); break;
    }
    if (value->kind >= VALUE_EXPRESSION) read_driver_result(object, value);
    object_close(object);
}

static const Value *constant_value(Reader *reader, double number) {
    static const Value zero = {.number = 0}, one = {.number = 1};
    if (number == 0 || number == 1) return number == 0 ? &zero : &one;
    Value *value = ARENA_NEW(reader->arena, Value, 1);
    value->number = number;
    return value;
}

const Value *read_value(Reader *reader, Node node, double fallback) {
    if (!node.json || json_is_number(node.json)) return constant_value(reader, node_number(node, fallback));
    Value *value = ARENA_NEW(reader->arena, Value, 1);
    if (json_is_string(node.json)) {
        value->kind = VALUE_CONTROL;
        value->index = node_reference(node, "control", &reader->controls);
    } else if (!json_is_object(node.json)) {
        node_wrong_type(node, "a number, a control's name or a driver");
    } else if (reader->value_depth == MAP_MAX_VALUE_DEPTH) {
        node_error(node, "values are nested too deeply; the limit is %d levels", MAP_MAX_VALUE_DEPTH);
    } else {
        Object object;
        object_open(&object, node);
        reader->value_depth++;
        read_computed_value(reader, &object, value);
        reader->value_depth--;
    }
    return value;
}
