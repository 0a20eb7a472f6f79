#include <math.h>

#include "map/reader.h"

static int read_control_index(Node node, const Path *path) {
    double index = node_number(node, 0);
    if (index >= 0 && index < (double)path->control_count && index == floor(index)) return (int)index;
    node_error(node, "the path has no control point %g; its %zu count from 0", index, path->control_count);
    return 0;
}

static void read_control_point(Reader *reader, Node node, PathControl *control) {
    static const char *const handles[] = {"FREE", "AUTO", "VECTOR", NULL};
    Object object;
    if (!object_open(&object, node)) return;
    Node at = object_required(&object, "at");
    if (node_is_list_of(at, 3))
        for (size_t i = 0; i < 3; i++)
            control->at[i] = read_value(reader, node_item(&at, i), 0);
    control->handle = (Handle)node_choice(object_optional(&object, "handle"), handles, HANDLE_FREE);
    object_close(&object);
}

static void read_control_points(Reader *reader, Node list, Path *path) {
    path->control_count = node_list_size(list, MAP_MAX_ITEMS);
    path->controls = ARENA_NEW(reader->arena, PathControl, path->control_count);
    for (size_t i = 0; i < path->control_count; i++) {
        Node item = node_item(&list, i);
        read_control_point(reader, item, &path->controls[i]);
        bool may_be_handle = i % 3 != 1 && path->control_count % 3 == 0 && path->control_count > 3;
        if (path->controls[i].handle != HANDLE_FREE && !may_be_handle)
            node_error(item, "only the first and the last of a Bezier point's three can be a handle");
    }
}

static void read_hook(Reader *reader, Node node, const Path *path, PathHook *hook) {
    Object object;
    if (!object_open(&object, node)) return;
    hook->target = read_constraint_target(reader, object_required(&object, "target"));
    hook->inverse = read_frame(object_optional(&object, "matrix_inverse"));
    hook->strength = read_value(reader, object_optional(&object, "strength"), 1);
    Node list = object_required(&object, "controls");
    hook->control_count = node_list_size(list, MAP_MAX_ITEMS);
    hook->controls = ARENA_NEW(reader->arena, int, hook->control_count);
    for (size_t i = 0; i < hook->control_count; i++)
        hook->controls[i] = read_control_index(node_item(&list, i), path);
    object_close(&object);
}

static void read_weights(Node list, const Path *path, PathPoint *point) {
    point->weight_count = node_list_size(list, MAP_MAX_OPERANDS);
    point->weights = ARENA_NEW(list.arena, PathWeight, point->weight_count);
    for (size_t i = 0; i < point->weight_count; i++) {
        Node pair = node_item(&list, i);
        if (!node_is_list_of(pair, 2)) continue;
        point->weights[i].control = read_control_index(node_item(&pair, 0), path);
        point->weights[i].weight = node_number(node_item(&pair, 1), 0);
        if (fabs(point->weights[i].weight) > 100) node_error(pair, "a weight lies within -100 and 100");
    }
}

static void read_rotation(Node node, double *q) {
    q[3] = 1;
    node_numbers(node, q, 4);
    double size = sqrt(q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3]);
    if (size < 1e-9) node_error(node, "a quaternion cannot be all zeros");
    for (int i = 0; i < 4 && size > 0; i++)
        q[i] /= size;
}

static void read_point(Node node, const Path *path, PathPoint *point) {
    Object object;
    if (!object_open(&object, node)) return;
    if (path->control_count) {
        read_weights(object_required(&object, "weights"), path, point);
        point->tilt = node_number(object_optional(&object, "tilt"), 0);
    } else {
        node_numbers(object_required(&object, "at"), point->at, 3);
        read_rotation(object_optional(&object, "rotation"), point->rotation);
    }
    point->radius = node_number(object_optional(&object, "radius"), 1);
    object_close(&object);
}

static bool has_length(const Path *path) {
    for (size_t i = 1; i < path->point_count; i++)
        for (int axis = 0; axis < 3; axis++)
            if (path->control_count || fabs(path->points[i].at[axis] - path->points[0].at[axis]) > 1e-9)
                return true;
    return false;
}

static void read_twist(Object *object, Path *path) {
    static const char *const twists[] = {"UNKNOWN", "Z_UP", "MINIMUM", "MINIMUM_CLOSED", NULL};
    Node twist = object_optional(object, "twist"), ends = object_optional(object, "ends");
    path->twist = (Twist)node_choice(twist, twists, TWIST_UNKNOWN);
    if (path->twist == TWIST_MINIMUM_CLOSED && !path->is_closed)
        node_error(twist, "this needs a closed path");
    for (size_t i = 0; i < COUNT_OF(path->ends) && ends.json && node_is_list_of(ends, COUNT_OF(path->ends));
         i++)
        path->ends[i] = read_control_index(node_item(&ends, i), path);
}

static void read_path(Reader *reader, Object *object, Path *path) {
    path->is_closed = node_flag(object_optional(object, "closed"), false);
    read_control_points(reader, object_optional(object, "controls"), path);
    if (path->control_count) read_twist(object, path);
    Node hooks = object_optional(object, "hooks");
    path->hook_count = node_list_size(hooks, MAP_MAX_OPERANDS);
    path->hooks = ARENA_NEW(reader->arena, PathHook, path->hook_count);
    for (size_t i = 0; i < path->hook_count; i++)
        read_hook(reader, node_item(&hooks, i), path, &path->hooks[i]);

    Node points = object_required(object, "points");
    path->point_count = node_list_size(points, MAP_MAX_ITEMS);
    path->points = ARENA_NEW(reader->arena, PathPoint, path->point_count);
    for (size_t i = 0; i < path->point_count; i++)
        read_point(node_item(&points, i), path, &path->points[i]);
    if (points.json && !has_length(path)) node_error(points, "a path needs two points that lie apart");
}

void read_paths(Reader *reader, Node list) {
    declare_names(&list, "path", &reader->paths);
    reader->rig->path_count = reader->paths.count;
    reader->rig->paths = ARENA_NEW(reader->arena, Path, reader->paths.count);
    for (size_t i = 0; i < reader->rig->path_count; i++) {
        Path *path = &reader->rig->paths[i];
        path->name = reader->paths.names[i];
        Object object;
        if (!object_open_named(&object, &list, i, "path", path->name)) continue;
        read_path(reader, &object, path);
        object_close(&object);
    }
}

void read_constraint_path(Reader *reader, Object *object, Constraint *constraint) {
    if (!constraint->spec->needs_path) return;
    int path = node_reference(object_required(object, "path"), "path", &reader->paths);
    if (path != NO_INDEX) constraint->path = &reader->rig->paths[path];
    if (!constraint->spec->needs_corners) return;

    Node list = object_required(object, "corners");
    constraint->corner_count = node_list_size(list, MAP_MAX_OPERANDS);
    double *corners = ARENA_NEW(reader->arena, double, 3 * constraint->corner_count);
    for (size_t i = 0; i < constraint->corner_count; i++)
        node_numbers(node_item(&list, i), &corners[3 * i], 3);
    constraint->corners = corners;
    if (list.json && constraint->corner_count < 3) node_error(list, "a face needs three corners or more");
}
