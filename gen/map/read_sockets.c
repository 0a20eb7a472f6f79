// Sockets, and riders, which are sockets that also answer to a bone's look-up.
#include "map/reader.h"

static Socket read_socket(Reader *reader, Object *object, const char *name) {
    Socket socket = {.name = name};
    socket.blender_name = node_name(object_optional(object, "blender_name"), name);
    socket.bone = node_reference(object_required(object, "bone"), "bone", &reader->bones);
    socket.rest = read_frame(object_optional(object, "rest"));
    return socket;
}

void read_sockets(Reader *reader, Node list) {
    Rig *rig = reader->rig;
    declare_names(&list, "socket", &reader->sockets);
    for (size_t i = 0; i < reader->sockets.count; i++) {
        Socket socket = {.name = reader->sockets.names[i]};
        Object object;
        if (object_open_named(&object, &list, i, "socket", socket.name)) {
            socket = read_socket(reader, &object, socket.name);
            object_close(&object);
        }
        ARENA_PUSH(reader->arena, rig->sockets, rig->socket_count, socket);
    }
}

// An Empty may be listed both as a socket and as a rider.
static void add_rider(Reader *reader, Node node, Socket rider) {
    Rig *rig = reader->rig;
    int twin = names_find(&reader->sockets, rider.name);
    rider.is_rider = true;
    if (names_find(&reader->bones, rider.name) >= 0) {
        node_error(node, "a bone has the same name");
    } else if (twin < 0) {
        names_add(&reader->sockets, reader->arena, rider.name);
        ARENA_PUSH(reader->arena, rig->sockets, rig->socket_count, rider);
    } else if (rig->sockets[twin].bone == rider.bone) {
        rig->sockets[twin].is_rider = true;
    } else {
        node_error(node, "a socket on another bone has the same name");
    }
}

void read_riders(Reader *reader, Node list) {
    NameTable names = {0};
    declare_names(&list, "rider", &names);
    for (size_t i = 0; i < names.count; i++) {
        Object object;
        if (!object_open_named(&object, &list, i, "rider", names.names[i])) continue;
        Socket rider = read_socket(reader, &object, names.names[i]);
        object_close(&object);
        if (*rider.name) add_rider(reader, object.node, rider);
    }
}
