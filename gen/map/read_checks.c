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
    if (found != 1) node_error(object->node, "expected exactly one of \"head\", \"tail\" and \"socket\"");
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

void read_checks(Reader *reader, Node list) {
    Rig *rig = reader->rig;
    size_t most = MAP_MAX_CHECK_NUMBERS / (rig->control_count + 1);
    rig->check_count = node_list_size(list, most < MAP_MAX_ITEMS ? most : MAP_MAX_ITEMS);
    rig->checks = ARENA_NEW(reader->arena, OwnCheck, rig->check_count);
    for (size_t i = 0; i < rig->check_count; i++) {
        OwnCheck *check = &rig->checks[i];
        Object object;
        if (!object_open(&object, node_item(&list, i))) continue;
        check->name =
            node_name(object_optional(&object, "name"), arena_format(reader->arena, "checks[%zu]", i));
        check->controls = read_check_controls(reader, object_optional(&object, "controls"));
        read_subject(reader, &object, check);
        read_place(object_required(&object, "at"), check);
        Node tolerance = object_optional(&object, "tolerance");
        check->tolerance = node_number(tolerance, DEFAULT_TOLERANCE);
        if (check->tolerance < LEAST_TOLERANCE)
            node_error(tolerance, "expected a length in metres, of %g or more", LEAST_TOLERANCE);
        object_close(&object);
    }
}
