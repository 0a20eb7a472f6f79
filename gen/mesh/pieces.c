// What a piece takes from its glTF mesh, and from the rig's parts and outputs.
#include <string.h>

#include "mesh/reading.h"

enum { JOINTS_A_SET = 4 };

// Rows are numbered as in rig_def: each member of a group, and then the parts linked to it.
static int part_row(const Rig *rig, const char *name) {
    int row = 0;
    for (size_t g = 0; g < rig->part_groups.group_count; g++) {
        const PartGroup *group = &rig->part_groups.groups[g];
        FOR_EACH (const Part, part, group->parts, group->part_count)
            for (size_t i = 0; i <= part->link_count; i++, row++)
                if (strcmp(i ? part->links[i - 1] : part->name, name) == 0) return row;
    }
    return NO_INDEX;
}

static bool drives(const Output *output, OutputKind kind, const char *owner) {
    return output->kind == kind && owner && strcmp(output->owner, owner) == 0;
}

static void read_shape_keys(Reading *reading, ModelPiece *piece, const json_t *mesh) {
    const Rig *rig = reading->rig;
    const json_t *names = json_object_get(json_object_get(mesh, "extras"), "targetNames");
    const json_t *primitive = json_array_get(json_object_get(mesh, "primitives"), 0);
    piece->shape_key_count = json_array_size(json_object_get(primitive, "targets"));
    piece->shape_keys = ARENA_NEW(reading->arena, ModelShapeKey, piece->shape_key_count);
    for (size_t k = 0; k < piece->shape_key_count; k++) {
        double weight = json_number_value(json_array_get(json_object_get(mesh, "weights"), k));
        piece->shape_keys[k] = (ModelShapeKey){NO_INDEX, weight};
    }
    for (size_t i = 0; i < rig->output_count; i++) {
        const Output *output = &rig->outputs[i];
        if (!drives(output, OUTPUT_SHAPE_KEY, piece->name)) continue;
        size_t k = 0;
        for (; k < piece->shape_key_count; k++) {
            const char *name = json_string_value(json_array_get(names, k));
            if (name && strcmp(name, output->item) == 0) break;
        }
        if (k < piece->shape_key_count)
            piece->shape_keys[k].output = (int)i;
        else
            diag_warning(reading->diag, NULL, "\"%s\" has no shape key \"%s\" here, so it keeps its shape",
                         piece->name, output->item);
    }
}

static void read_primitives(Reading *reading, ModelPiece *piece, const json_t *mesh) {
    const json_t *primitives = json_object_get(mesh, "primitives");
    piece->primitive_count = json_array_size(primitives);
    piece->materials = ARENA_NEW(reading->arena, int, piece->primitive_count);
    piece->influences = piece->joint_count ? JOINTS_A_SET : 0;
    for (size_t i = 0; i < piece->primitive_count; i++) {
        const json_t *primitive = json_array_get(primitives, i);
        const json_t *attributes = json_object_get(primitive, "attributes");
        piece->materials[i] = glb_index(&reading->glb, "materials", json_object_get(primitive, "material"));
        while (piece->joint_count &&
               json_object_get(attributes,
                               arena_format(reading->arena, "JOINTS_%zu", piece->influences / JOINTS_A_SET)))
            piece->influences += JOINTS_A_SET;
    }
}

void add_piece(Reading *reading, ModelPiece piece, const json_t *node, Kin kin) {
    const Rig *rig = reading->rig;
    const json_t *mesh = glb_item(&reading->glb, "meshes", json_object_get(node, "mesh"));
    piece.name = arena_format(reading->arena, "%s", piece.name);
    piece.mesh = glb_index(&reading->glb, "meshes", json_object_get(node, "mesh"));
    piece.part = NO_INDEX;
    for (size_t i = 0; i < kin.lineage_count && piece.part == NO_INDEX; i++)
        piece.part = part_row(rig, kin.lineage[i]);
    for (size_t i = 0; i < rig->output_count; i++)
        if (drives(&rig->outputs[i], OUTPUT_HIDDEN, piece.name) ||
            drives(&rig->outputs[i], OUTPUT_HIDDEN, kin.instancer))
            ARENA_PUSH(reading->arena, piece.hidden_by, piece.hidden_by_count, (int)i);
    read_primitives(reading, &piece, mesh);
    read_shape_keys(reading, &piece, mesh);
    if (piece.primitive_count)
        ARENA_PUSH(reading->arena, reading->model->pieces, reading->model->piece_count, piece);
}
