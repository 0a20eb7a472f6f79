// Gives the glTF a flat tree whose names mean nothing to any importer, and the model as its extras.
#include "mesh/reading.h"

static json_t *indices_json(const int *indices, size_t count) {
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(list, json_integer(indices[i]));
    return list;
}

static json_t *piece_json(const ModelPiece *piece) {
    json_t *joints = json_array(), *keys = json_array();
    FOR_EACH (const ModelJoint, joint, piece->joints, piece->joint_count)
        json_array_append_new(
            joints, json_pack("{si so}", "bone", joint->bone, "bind", glb_matrix_json(&joint->bind)));
    for (size_t i = 0; i < piece->shape_key_count; i++)
        json_array_append_new(keys, json_integer(piece->shape_keys[i].output));
    return json_pack("{ss si so so si so so so sb}", "name", piece->name, "bone", piece->bone, "rest",
                     glb_matrix_json(&piece->rest), "joints", joints, "part", piece->part, "hidden_by",
                     indices_json(piece->hidden_by, piece->hidden_by_count), "shape_keys", keys, "materials",
                     indices_json(piece->materials, piece->primitive_count), "is_scenery", piece->is_scenery);
}

static json_t *material_json(const ModelMaterial *material) {
    json_t *values = json_array();
    for (size_t i = 0; i < MATERIAL_VALUE_COUNT; i++)
        json_array_append_new(values, json_real(material->values[i]));
    return json_pack("{ss so so}", "name", material->name, "values", values, "outputs",
                     indices_json(material->outputs, MATERIAL_VALUE_COUNT));
}

static json_t *model_json(const Model *model) {
    json_t *pieces = json_array(), *materials = json_array(), *variants = json_array();
    for (size_t i = 0; i < model->piece_count; i++)
        json_array_append_new(pieces, piece_json(&model->pieces[i]));
    for (size_t i = 0; i < model->material_count; i++)
        json_array_append_new(materials, material_json(&model->materials[i]));
    FOR_EACH (const ModelVariant, each, model->variants, model->variant_count)
        json_array_append_new(variants, json_pack("{ss so}", "name", each->name, "materials",
                                                  indices_json(each->materials, model->material_count)));
    return json_pack("{so so so so si}", "placement", glb_matrix_json(&model->placement), "pieces", pieces,
                     "materials", materials, "variants", variants, "default_variant", model->default_variant);
}

// Gives its index, as JSON.
static json_t *add_node(json_t *nodes, const char *kind, const rig_affine *matrix) {
    size_t index = json_array_size(nodes);
    json_array_append_new(nodes, json_pack("{so so}", "name", json_sprintf("%s%d", kind, (int)index),
                                           "matrix", glb_matrix_json(matrix)));
    return json_integer((json_int_t)index);
}

// A skin of its own for each piece, whose joints stand where they bind. Gives the joints' parent.
static json_t *add_skin(json_t *nodes, json_t *skins, size_t node, const ModelPiece *piece) {
    json_t *joints = json_array();
    for (size_t i = 0; i < piece->joint_count; i++)
        json_array_append_new(joints, add_node(nodes, "joint", &piece->joints[i].bind));
    json_object_set_new(json_array_get(nodes, node), "skin",
                        json_integer((json_int_t)json_array_size(skins)));
    json_array_append_new(skins, json_pack("{sO}", "joints", joints));
    json_t *parent = add_node(nodes, "joints", &affine_identity);
    json_object_set_new(json_array_get(nodes, json_array_size(nodes) - 1), "children", joints);
    return parent;
}

// glTF allows no empty list.
static void set_list(json_t *object, const char *key, json_t *list) {
    json_object_set_new(object, key, list);
    if (json_array_size(list) == 0) json_object_del(object, key);
}

static void replace_tree(Reading *reading) {
    const Model *model = reading->model;
    json_t *top = reading->glb.json, *nodes = json_array(), *skins = json_array(), *children = json_array();
    for (size_t i = 0; i < model->piece_count + reading->swatch_count; i++) {
        const rig_affine *rest = i < model->piece_count ? &model->pieces[i].rest : &affine_identity;
        json_array_append_new(children, add_node(nodes, "piece", rest));
        json_object_set_new(json_array_get(nodes, i), "mesh",
                            json_integer((json_int_t)shipped_mesh(reading, i)));
    }
    for (size_t i = 0; i < model->piece_count; i++)
        if (model->pieces[i].joint_count)
            json_array_append_new(children, add_skin(nodes, skins, i, &model->pieces[i]));
    json_t *root = add_node(nodes, "rig", &model->placement);
    set_list(json_array_get(nodes, json_array_size(nodes) - 1), "children", children);
    set_list(top, "nodes", nodes);
    set_list(top, "skins", skins);
    json_object_set_new(top, "scenes", json_pack("[{s[o]}]", "nodes", root));
    json_object_set_new(top, "scene", json_integer(0));
    json_object_del(top, "animations");
    json_object_del(top, "cameras");
}

void ship_model(Reading *reading) {
    json_t *top = reading->glb.json;
    replace_tree(reading);
    json_t *asset = json_pack("{ss ss}", "generator", "Generated by rigc.", "version", "2.0");
    json_object_update_missing(asset, json_object_get(top, "asset"));
    json_object_set_new(top, "asset", asset);
    json_object_set_new(top, "extras", json_pack("{so}", "rigc", model_json(reading->model)));
    Text file = {0};
    glb_write(&reading->glb, &file);
    reading->model->glb_size = file.length;
    reading->model->glb = text_finish(&file, reading->arena);
}
