// A rig's mesh as an engine gets it: flat pieces, each tied to bones, parts and outputs by index.
#ifndef MESH_MODEL_H
#define MESH_MODEL_H

#include "map/rig.h"
#include "rigc_affine.h"
#include "support/diag.h"

// A skinned vertex v goes to the weighted sum of deformation[bone] * bind * v. NO_INDEX stands still.
typedef struct {
    int bone;
    rig_affine bind;
} ModelJoint;

// A glTF morph target.
typedef struct {
    int output;    // that gives its weight, or NO_INDEX
    double weight; // otherwise
} ModelShapeKey;

// A rigid piece's matrix in rig space is deformation[bone] * rest. A skinned one has joints instead.
typedef struct {
    const char *name; // of Blender's object; instances repeat it
    int mesh;         // in the glTF
    int bone;         // or NO_INDEX
    rig_affine rest;
    ModelJoint *joints;
    size_t joint_count;
    size_t influences; // the most joints that one vertex may have
    int part;          // a row of rig_def's parts, or NO_INDEX
    int *hidden_by;    // outputs, any of which hides it unless it is 0
    size_t hidden_by_count;
    ModelShapeKey *shape_keys;
    size_t shape_key_count;
    int *materials; // one for each primitive; NO_INDEX for none
    size_t primitive_count;
    bool is_scenery;
} ModelPiece;

// Colours are linear.
enum {
    MATERIAL_COLOUR,
    MATERIAL_ALPHA = 3,
    MATERIAL_METALLIC,
    MATERIAL_ROUGHNESS,
    MATERIAL_EMISSION_COLOUR,
    MATERIAL_EMISSION_STRENGTH = 9,
    MATERIAL_VALUE_COUNT
};

typedef struct {
    const char *name;
    double values[MATERIAL_VALUE_COUNT];
    int outputs[MATERIAL_VALUE_COUNT]; // each takes the place of its value, unless it is NO_INDEX
    int node, primitive; // one place in the glTF that shows it; the node is NO_INDEX if none does
} ModelMaterial;

typedef struct {
    const char *name;
    int *materials; // for each material, the one that is drawn in its place
} ModelVariant;

typedef struct {
    rig_affine placement; // from rig space to the scene, which is Blender's world in metres, with Y up
    ModelPiece *pieces;
    ModelMaterial *materials; // as the glTF numbers them
    ModelVariant *variants;   // those that the mesh has all materials for
    size_t piece_count, material_count, variant_count;
    int default_variant; // or NO_INDEX

    // The file to ship. Its node i is named "piece<i>": the pieces, and then nodes that only bring materials
    // along. Its extras.rigc holds all of the above.
    const char *glb;
    size_t glb_size;
} Model;

static inline rig_affine affine_of_frame(const Frame *frame) {
    const double(*a)[3] = frame->axis, *o = frame->origin;
    return (rig_affine){{a[0][0], a[0][1], a[0][2]},
                        {a[1][0], a[1][1], a[1][2]},
                        {a[2][0], a[2][1], a[2][2]},
                        {o[0], o[1], o[2]}};
}

// Takes a .glb that the exporter tied to the rig, or one from Blender's glTF exporter, which it ties by
// Blender's names. `diag` is that file's. Reports why it cannot, and then returns NULL.
const Model *model_read(const char *path, const Rig *rig, Arena *arena, Diag *diag);

// Whether the exporter wrote this file.
bool model_is_tied(const char *path);

#endif
