// A mesh straight from Blender's glTF exporter, with Y up. Its nodes have Blender's own names, which no
// importer has touched yet. A piece is placed relative to its bone's node, so the file may be in any pose.
#include <math.h>
#include <string.h>

#include "mesh/reading.h"

// An armature that is scaled up more than this stands in a scene whose unit is less than a metre.
static const double largest_placing_scale = 10;
static const rig_affine z_up = {{1, 0, 0}, {0, 0, 1}, {0, -1, 0}, {0, 0, 0}};

typedef struct {
    const json_t *json;
    int parent;
    bool is_joint, is_reached;
    int bone;        // that carries it
    rig_affine rest; // in rig space
} TreeNode;

typedef struct {
    Reading *reading;
    TreeNode *nodes;
    int *order; // parents first
    size_t count;
    rig_affine to_rig; // from the file's world
    bool *has_node;    // for each bone, and then each socket
} Tree;

static void reach(Tree *tree, const json_t *indices, int parent) {
    for (size_t i = 0; i < json_array_size(indices); i++) {
        int at = glb_index(&tree->reading->glb, "nodes", json_array_get(indices, i));
        if (at < 0 || tree->nodes[at].is_reached) continue;
        TreeNode *node = &tree->nodes[at];
        node->json = glb_item(&tree->reading->glb, "nodes", json_array_get(indices, i));
        node->parent = parent;
        node->is_reached = true;
        tree->order[tree->count++] = at;
    }
}

static void read_tree(Tree *tree) {
    const Glb *glb = &tree->reading->glb;
    reach(tree, json_object_get(glb_main_scene(glb), "nodes"), NO_INDEX);
    for (size_t i = 0; i < tree->count; i++)
        reach(tree, json_object_get(tree->nodes[tree->order[i]].json, "children"), tree->order[i]);
    const json_t *skins = glb_list(glb, "skins");
    for (size_t i = 0; i < json_array_size(skins); i++) {
        const json_t *joints = json_object_get(json_array_get(skins, i), "joints");
        for (size_t k = 0; k < json_array_size(joints); k++) {
            int at = glb_index(glb, "nodes", json_array_get(joints, k));
            if (at >= 0) tree->nodes[at].is_joint = true;
        }
    }
}

static const char *armature_of(const Tree *tree, const TreeNode *node) {
    while (node->is_joint && node->parent >= 0)
        node = &tree->nodes[node->parent];
    return glb_name(node->json);
}

static bool could_be(const Tree *tree, const TreeNode *node, const Bone *bone) {
    bool is_armatures = !bone->is_object || bone->length > 0; // an instance's copy of a bone is an object
    return is_armatures == node->is_joint && strcmp(bone->blender_name, glb_name(node->json)) == 0 &&
           (bone->armature == NO_INDEX ||
            strcmp(tree->reading->rig->bones[bone->armature].blender_name, armature_of(tree, node)) == 0);
}

// Of the copies that instances make, it is the one under the same bone, or else the nearest.
static int bone_of(const Tree *tree, const TreeNode *node) {
    const Rig *rig = tree->reading->rig;
    int found = NO_INDEX;
    double least = INFINITY;
    for (size_t i = 0; i < rig->bone_count; i++) {
        const Bone *bone = &rig->bones[i];
        if (!could_be(tree, node, bone)) continue;
        double gap = rig_vec3_length(rig_vec3_sub(affine_of_frame(&bone->rest).origin, node->rest.origin));
        if (node->bone != NO_INDEX &&
            (bone->parent == node->bone || bone->parent == rig->bones[node->bone].parent))
            gap = -1 / (1 + gap);
        if (gap < least) least = gap, found = (int)i;
    }
    return found;
}

// A joint keeps Blender's local axes, and an object's are turned to Y up, as its vertices are.
static void tie_node(Tree *tree, TreeNode *node) {
    const Rig *rig = tree->reading->rig;
    const TreeNode *parent = node->parent < 0 ? NULL : &tree->nodes[node->parent];
    node->bone = parent ? parent->bone : NO_INDEX;
    node->rest = affine_product(parent ? parent->rest : tree->to_rig, glb_node_matrix(node->json));
    int bone = bone_of(tree, node);
    int socket = node->is_joint ? NO_INDEX : names_find(&tree->reading->sockets, glb_name(node->json));
    if (bone == NO_INDEX && socket == NO_INDEX) return;
    tree->has_node[bone != NO_INDEX ? (size_t)bone : rig->bone_count + (size_t)socket] = true;
    node->bone = bone != NO_INDEX ? bone : rig->sockets[socket].bone;
    node->rest = affine_of_frame(bone != NO_INDEX ? &rig->bones[bone].rest : &rig->sockets[socket].rest);
    if (!node->is_joint) node->rest = affine_product(node->rest, z_up);
}

static void read_joints(Tree *tree, ModelPiece *piece, const json_t *skin) {
    Reading *reading = tree->reading;
    const Glb *glb = &reading->glb;
    const json_t *joints = json_object_get(skin, "joints");
    const json_t *binds = glb_item(glb, "accessors", json_object_get(skin, "inverseBindMatrices"));
    for (size_t i = 0; i < json_array_size(joints); i++) {
        int at = glb_index(glb, "nodes", json_array_get(joints, i));
        rig_affine bind = affine_identity;
        if (at < 0 || !tree->nodes[at].is_reached || (binds && !glb_stored_matrix(glb, binds, i, &bind))) {
            diag_error(reading->diag, NULL, "the skin of \"%s\" is damaged", piece->name);
            return;
        }
        ARENA_PUSH(reading->arena, piece->joints, piece->joint_count,
                   (ModelJoint){tree->nodes[at].bone, affine_product(tree->nodes[at].rest, bind)});
    }
}

static bool read_piece(Tree *tree, const TreeNode *node) {
    Reading *reading = tree->reading;
    if (!glb_item(&reading->glb, "meshes", json_object_get(node->json, "mesh"))) return false;
    const json_t *skin = glb_item(&reading->glb, "skins", json_object_get(node->json, "skin"));
    ModelPiece piece = {.name = glb_name(node->json),
                        .bone = skin ? NO_INDEX : node->bone,
                        .rest = skin ? affine_identity : node->rest};
    read_joints(tree, &piece, skin);
    Kin kin = {0};
    for (const TreeNode *each = node; each; each = each->parent < 0 ? NULL : &tree->nodes[each->parent])
        if (!each->is_joint) ARENA_PUSH(reading->arena, kin.lineage, kin.lineage_count, glb_name(each->json));
    add_piece(reading, piece, node->json, kin);
    bool moves = piece.bone != NO_INDEX;
    for (size_t i = 0; i < piece.joint_count; i++)
        moves |= piece.joints[i].bone != NO_INDEX;
    return moves;
}

static bool is_skinned_to(const Model *model, int bone) {
    FOR_EACH (const ModelPiece, piece, model->pieces, model->piece_count)
        for (size_t i = 0; i < piece->joint_count; i++)
            if (piece->joints[i].bone == bone) return true;
    return false;
}

// Blender's exporter writes a B-Bone as one joint, on which a mesh would stay straight.
static bool has_segments(const Tree *tree) {
    const Rig *rig = tree->reading->rig;
    for (size_t i = 0; i < rig->bone_count; i++) {
        const Bone *bone = &rig->bones[i];
        bool is_segment =
            bone->constraint_count && strcmp(bone->constraints[0].spec->type, "BBONE_SEGMENT") == 0;
        if (!is_segment || tree->has_node[i] || bone->parent == NO_INDEX ||
            !is_skinned_to(tree->reading->model, bone->parent))
            continue;
        diag_error(
            tree->reading->diag, NULL,
            "the B-Bone \"%s\" has no joints for its segments; write the mesh with `rigc export --mesh`",
            rig->bones[bone->parent].name);
        return false;
    }
    return true;
}

// A node that was renamed would stand still, and nothing else would show it.
static void warn_of_missing_nodes(const Tree *tree) {
    const Rig *rig = tree->reading->rig;
    Text names = {0};
    for (size_t i = 0; i < rig->bone_count + rig->socket_count; i++) {
        const Socket *socket = i < rig->bone_count ? NULL : &rig->sockets[i - rig->bone_count];
        const char *name = socket ? socket->name : rig->bones[i].name;
        bool is_needed =
            socket ? socket->is_rider && !tree->has_node[socket->bone] : !text_ends_with(name, " (source)");
        if (is_needed && !tree->has_node[i]) text_format(&names, "%s\"%s\"", names.length ? ", " : "", name);
    }
    if (names.length)
        diag_warning(tree->reading->diag, NULL, "no node has the name of these, so they move nothing: %s",
                     names.bytes);
    text_free(&names);
}

// Rig space is in metres, and the map gives its frame in Blender's units.
static rig_affine placement_in_metres(const Rig *rig) {
    rig_affine world = affine_of_frame(&rig->world);
    double scale = cbrt(fabs(rig_affine_volume(&world)));
    bool is_armatures = false;
    for (size_t i = 0; i < rig->bone_count; i++)
        is_armatures |= !rig->bones[i].is_object && rig->bones[i].armature == NO_INDEX;
    double unit = is_armatures && scale < largest_placing_scale ? 1 : 1 / scale;
    return affine_product((rig_affine){{unit, 0, 0}, {0, unit, 0}, {0, 0, unit}, {0, 0, 0}}, world);
}

void tie_by_names(Reading *reading) {
    const Rig *rig = reading->rig;
    size_t node_count = json_array_size(glb_list(&reading->glb, "nodes"));
    Tree tree = {.reading = reading,
                 .nodes = ARENA_NEW(reading->arena, TreeNode, node_count),
                 .order = ARENA_NEW(reading->arena, int, node_count),
                 .has_node = ARENA_NEW(reading->arena, bool, rig->bone_count + rig->socket_count)};
    rig_affine to_file = affine_product(affine_y_up, affine_of_frame(&rig->world));
    rig_affine_invert(&tree.to_rig, &to_file);
    reading->model->placement = affine_product(affine_y_up, placement_in_metres(rig));

    read_tree(&tree);
    for (size_t i = 0; i < tree.count; i++)
        tie_node(&tree, &tree.nodes[tree.order[i]]);
    bool moves = false;
    for (size_t i = 0; i < tree.count; i++)
        moves |= read_piece(&tree, &tree.nodes[tree.order[i]]);
    if (!moves)
        diag_error(reading->diag, NULL,
                   "none of its meshes hangs on a bone or an object of the map, so it is of another rig");
    else if (has_segments(&tree))
        warn_of_missing_nodes(&tree);
}
