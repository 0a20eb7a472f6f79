// A person's own checks. Each has one key that says what is measured.
#include <string.h>

#include "map/reader.h"

typedef enum { SUBJECT_HEAD, SUBJECT_TAIL, SUBJECT_SOCKET, SUBJECT_COUNT } Subject;
static const char *const subject_keys[SUBJECT_COUNT] = {"head", "tail", "socket"};

// Metres. The least is far above float's smallest number, which the self-test divides by.
static const double DEFAULT_TOLERANCE = 1e-4, LEAST_TOLERANCE = 1e-12;

static const double *read_check_controls(Reader *reader, Node node) {
    const Rig *rig = reader->rig;
    double *values = ARENA_NEW(reader->arena, double, rig->control_count);
    for (size_t i = 0; i < rig->control_count; i++)
        values[i] = rig->controls[i].default_value;
    size_t count = 0;
    const char **names = node_sorted_keys(node, MAP_MAX_ITEMS, &count);
    for (size_t i = 0; i < count; i++) {
        int control = names_find(&reader->controls, names[i]);
        if (control < 0)
            node_unknown(node, "control", names[i], &reader->controls);
        else
            values[control] = node_number(node_member(&node, names[i]), 0);
    }
    return values;
}

// A rider's head and tail are its origin, as an object's are.
static void read_point(Reader *reader, Node node, Subject subject, OwnCheck *check) {
    const Rig *rig = reader->rig;
    int socket =
        json_is_string(node.json) ? names_find(&reader->sockets, json_string_value(node.json)) : NO_INDEX;
    if (subject == SUBJECT_SOCKET || (socket != NO_INDEX && rig->sockets[socket].is_rider)) {
        socket = node_reference(node, "socket", &reader->sockets);
        if (socket == NO_INDEX) return;
        check->bone = rig->sockets[socket].bone;
        memcpy(check->rest, rig->sockets[socket].rest.origin, sizeof check->rest);
        return;
    }
    check->bone = node_reference(node, "bone", &reader->bones);
    if (check->bone == NO_INDEX) return;
    const Bone *bone = &rig->bones[check->bone];
    for (size_t i = 0; i < 3; i++)
        check->rest[i] =
            bone->rest.origin[i] + (subject == SUBJECT_TAIL ? bone->length * bone->rest.axis[1][i] : 0);
}

static void read_subject(Reader *reader, Object *object, OwnCheck *check) {
    int found = 0;
    for (Subject subject = 0; subject < SUBJECT_COUNT; subject++) {
        Node node = object_optional(object, subject_keys[subject]);
        if (node.json) read_point(reader, node, subject, check);
        found += node.json != NULL;
    }
    if (found != 1)
        node_error(object->node, "expected exactly one of \"head\", \"tail\", \"socket\" and \"output\"");
}

static void read_place(Node node, OwnCheck *check) {
    if (!node_is_list_of(node, 3)) return;
    for (size_t i = 0; i < 3; i++) {
        Node coordinate = node_item(&node, i);
        check->is_measured[i] = !json_is_null(coordinate.json);
        if (check->is_measured[i]) check->place[i] = node_number(coordinate, 0);
    }
    if (!check->is_measured[0] && !check->is_measured[1] && !check->is_measured[2])
        node_error(node, "all three are null, so nothing would be checked");
}

static double read_tolerance(Object *object, double fallback, const char *expected) {
    Node node = object_optional(object, "tolerance");
    double tolerance = node_number(node, fallback);
    if (json_is_number(node.json) && tolerance < LEAST_TOLERANCE)
        node_error(node, "expected %s, of %g or more", expected, LEAST_TOLERANCE);
    return tolerance;
}

static void read_check(Reader *reader, Object *object, const char *default_name) {
    Rig *rig = reader->rig;
    const char *name = node_name(object_optional(object, "name"), default_name);
    const double *controls = read_check_controls(reader, object_optional(object, "controls"));
    if (json_object_get(object->node.json, "output")) {
        OutputCheck check = {.name = name, .controls = controls};
        check.output = node_reference(object_required(object, "output"), "output", &reader->outputs);
        check.value = node_number(object_required(object, "value"), 0);
        check.tolerance = read_tolerance(object, 0, "a number in the output's unit");
        ARENA_PUSH(reader->arena, rig->output_checks, rig->output_check_count, check);
    } else {
        OwnCheck check = {.name = name, .controls = controls};
        read_subject(reader, object, &check);
        read_place(object_required(object, "at"), &check);
        check.tolerance = read_tolerance(object, DEFAULT_TOLERANCE, "a length in metres");
        ARENA_PUSH(reader->arena, rig->checks, rig->check_count, check);
    }
    object_close(object);
}

void read_checks(Reader *reader, Node list) {
    size_t most = MAP_MAX_CHECK_NUMBERS / (reader->rig->control_count + 1);
    size_t count = node_list_size(list, most < MAP_MAX_ITEMS ? most : MAP_MAX_ITEMS);
    for (size_t i = 0; i < count; i++) {
        Object object;
        if (object_open(&object, node_item(&list, i)))
            read_check(reader, &object, arena_format(reader->arena, "checks[%zu]", i));
    }
}
