// A mesh from gen/blender/mesh/, whose nodes name their bones in their extras.
#include <stdlib.h>

#include "mesh/reading.h"

static const double same_rest = 1e-5; // metres, and likewise for each axis

json_t *exporters_tie(const json_t *item) {
    const char *text = json_string_value(json_object_get(json_object_get(item, "extras"), "rigc"));
    return text ? json_loads(text, 0, NULL) : NULL;
}

static double gap_between(rig_affine a, rig_affine b) {
    return rig_vec3_length(rig_vec3_sub(a.x, b.x)) + rig_vec3_length(rig_vec3_sub(a.y, b.y)) +
           rig_vec3_length(rig_vec3_sub(a.z, b.z)) + rig_vec3_length(rig_vec3_sub(a.origin, b.origin));
}

// The pieces are baked at rest, so a bone that has moved since would tear them off.
static bool is_of_this_rig(Reading *reading, json_t *rests) {
    const char *name = NULL;
    json_t *rest = NULL;
    json_object_foreach(rests, name, rest) {
        int bone = names_find(&reading->bones, name);
        if (bone >= 0 &&
            gap_between(glb_matrix(rest), affine_of_frame(&reading->rig->bones[bone].rest)) < same_rest)
            continue;
        diag_error(reading->diag, NULL,
                   "the mesh is of another version of the rig: the map %s \"%s\"; export both again",
                   bone < 0 ? "has no bone" : "has another rest frame for", name);
        return false;
    }
    return true;
}

static int bone_named(Reading *reading, const json_t *name) {
    if (!json_is_string(name)) return NO_INDEX;
    int bone = names_find(&reading->bones, json_string_value(name));
    if (bone < 0) diag_error(reading->diag, NULL, "the map has no bone \"%s\"", json_string_value(name));
    return bone;
}

// Each joint's name is its place in the tie's list.
static void read_joints(Reading *reading, ModelPiece *piece, const json_t *node, const json_t *bones) {
    const Glb *glb = &reading->glb;
    const json_t *joints = json_object_get(glb_item(glb, "skins", json_object_get(node, "skin")), "joints");
    piece->joint_count = json_array_size(joints);
    piece->joints = ARENA_NEW(reading->arena, ModelJoint, piece->joint_count);
    for (size_t i = 0; i < piece->joint_count; i++) {
        size_t place = strtoul(glb_name(glb_item(glb, "nodes", json_array_get(joints, i))), NULL, 10);
        piece->joints[i] = (ModelJoint){bone_named(reading, json_array_get(bones, place)), affine_identity};
    }
}

static void read_piece(Reading *reading, const json_t *node, const json_t *tie) {
    ModelPiece piece = {.name = glb_name(tie),
                        .bone = bone_named(reading, json_object_get(tie, "bone")),
                        .rest = glb_matrix(json_object_get(tie, "rest")),
                        .is_scenery = json_is_true(json_object_get(tie, "is_scenery"))};
    read_joints(reading, &piece, node, json_object_get(tie, "joints"));
    Kin kin = {.instancer = json_string_value(json_object_get(tie, "instancer"))};
    const json_t *lineage = json_object_get(tie, "lineage");
    for (size_t i = 0; json_is_string(json_array_get(lineage, i)); i++)
        ARENA_PUSH(reading->arena, kin.lineage, kin.lineage_count,
                   json_string_value(json_array_get(lineage, i)));
    add_piece(reading, piece, node, kin);
}

void tie_as_exported(Reading *reading, const json_t *scene_tie) {
    if (!is_of_this_rig(reading, json_object_get(scene_tie, "rests"))) return;
    reading->model->placement =
        affine_product(affine_y_up, glb_matrix(json_object_get(scene_tie, "placement")));
    const json_t *nodes = glb_list(&reading->glb, "nodes");
    for (size_t i = 0; i < json_array_size(nodes); i++) {
        const json_t *node = json_array_get(nodes, i);
        int mesh = glb_index(&reading->glb, "meshes", json_object_get(node, "mesh"));
        if (mesh < 0) continue;
        json_t *tie = exporters_tie(node);
        if (tie)
            read_piece(reading, node, tie);
        else
            ARENA_PUSH(reading->arena, reading->swatches, reading->swatch_count, mesh);
        json_decref(tie);
    }
}
