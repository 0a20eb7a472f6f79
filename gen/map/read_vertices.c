// Lists of weighted targets, and the targets on a mesh's vertices that are made of them.
#include "map/reader.h"

static const Target *read_part(Reader *reader, Node node) {
    if (!json_object_get(node.json, "vertices")) return read_constraint_target(reader, node);
    node_error(node, "this target cannot be made of \"vertices\"");
    return NULL;
}

const TargetList *read_target_list(Reader *reader, Node node) {
    TargetList *list = ARENA_NEW(reader->arena, TargetList, 1);
    list->count = node_list_size(node, MAP_MAX_OPERANDS);
    list->at = ARENA_NEW(reader->arena, WeightedTarget, list->count);
    for (size_t i = 0; i < list->count; i++) {
        Object object;
        if (!object_open(&object, node_item(&node, i))) continue;
        list->at[i].target = read_part(reader, object_required(&object, "target"));
        list->at[i].weight = read_value(reader, object_optional(&object, "weight"), 1);
        object_close(&object);
    }
    return list;
}

const Vertices *read_vertices(Reader *reader, Object *target, Node points) {
    Vertices *vertices = ARENA_NEW(reader->arena, Vertices, 1);
    Node normal = object_optional(target, "normal");
    size_t count = vertices->point_count = json_array_size(points.json) == 3 && !normal.json ? 3 : 1;
    if (!node_is_list_of(points, count)) points.json = NULL;
    for (size_t i = 0; i < count; i++) {
        Node point = node_item(&points, i);
        vertices->points[i] = read_target_list(reader, point);
        if (json_is_array(point.json) && !json_array_size(point.json))
            node_error(point, "the list cannot be empty");
    }
    vertices->normal = read_part(reader, normal);
    if (count == 3 || normal.json)
        vertices->mesh = read_part(reader, object_required(target, "mesh"));
    else
        object_forbid(target, "mesh", "it counts only with three \"vertices\", or with a \"normal\"");
    return vertices;
}
