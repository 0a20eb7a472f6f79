// What the steps of model_read share.
#ifndef MESH_READING_H
#define MESH_READING_H

#include "mesh/glb.h"
#include "mesh/model.h"
#include "support/name_table.h"

typedef struct {
    const Rig *rig;
    Arena *arena;
    Diag *diag;
    Glb glb;
    Model *model;
    NameTable bones, sockets;
    int *swatches; // meshes that are not drawn, and only bring materials along
    size_t swatch_count;
} Reading;

// The objects that a piece answers to, by Blender's names.
typedef struct {
    const char *instancer; // hides it too; may be NULL
    const char **lineage;  // itself and what it hangs on, nearest first
    size_t lineage_count;
} Kin;

static const rig_affine affine_identity = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}};
static const rig_affine affine_y_up = {{1, 0, 0}, {0, 0, -1}, {0, 1, 0}, {0, 0, 0}}; // from Blender's axes

static inline rig_affine affine_product(rig_affine a, rig_affine b) {
    rig_affine_mul(&a, &a, &b);
    return a;
}

// Of a node of the shipped file, where the swatches follow the pieces.
static inline size_t shipped_mesh(const Reading *reading, size_t node) {
    const Model *model = reading->model;
    return (size_t)(node < model->piece_count ? model->pieces[node].mesh
                                              : reading->swatches[node - model->piece_count]);
}

// The exporter's tie on a scene or a node, for the caller to release, or NULL.
json_t *exporters_tie(const json_t *item);

// These two set the placement, and add the pieces.
void tie_as_exported(Reading *reading, const json_t *scene_tie);
void tie_by_names(Reading *reading);

// Takes a piece that has its name, bone, rest and joints, and fills in the rest from its glTF node.
void add_piece(Reading *reading, ModelPiece piece, const json_t *node, Kin kin);

// With the variants. Call it once the pieces are there.
void read_materials(Reading *reading);

// Rewrites the glTF as the model's `glb`.
void ship_model(Reading *reading);

#endif
