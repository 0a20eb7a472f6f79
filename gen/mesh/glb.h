// The binary glTF container, and the numbers in it.
#ifndef MESH_GLB_H
#define MESH_GLB_H

#include <jansson.h>

#include "rigc_affine.h"
#include "support/diag.h"
#include "support/text.h"

typedef struct {
    json_t *json;
    const char *binary;
    size_t binary_size;
    Text file;
} Glb;

// Reports why it cannot. Free it whatever the result.
bool glb_read(Glb *glb, const char *path, Diag *diag);
void glb_free(Glb *glb);

// The JSON's "asset" comes first, so that the file's first bytes say what wrote it.
void glb_write(const Glb *glb, Text *out);

// One of the top-level lists, such as "nodes".
json_t *glb_list(const Glb *glb, const char *list);

// The index that `index` holds, if the list has such an item. Otherwise -1.
int glb_index(const Glb *glb, const char *list, const json_t *index);

// That item, or NULL.
json_t *glb_item(const Glb *glb, const char *list, const json_t *index);

const json_t *glb_main_scene(const Glb *glb);

// An item's name, or "".
const char *glb_name(const json_t *item);

// Replaces those of `numbers` that the list has.
void glb_numbers(const json_t *list, double *numbers, size_t count);

// 16 numbers by columns. Anything else gives the identity.
rig_affine glb_matrix(const json_t *list);
json_t *glb_matrix_json(const rig_affine *matrix);

// Relative to its parent.
rig_affine glb_node_matrix(const json_t *node);

// False if the accessor does not hold such a matrix.
bool glb_stored_matrix(const Glb *glb, const json_t *accessor, size_t index, rig_affine *matrix);

#endif
