#include "map/reader.h"

const char *const bone_kinds[] = {"bone", "object", NULL};
const char *const bone_rotation_modes[] = {ROTATION_MODE_NAMES, "AXIS_ANGLE", NULL};
const char *const inherit_scales[] = {"FULL", "FIX_SHEAR", "ALIGNED", "AVERAGE", "NONE", "NONE_LEGACY", NULL};

// A key that only one kind of bone has is an error on the other, and reads as absent.
static Node key_if(bool applies, Object *object, const char *key) {
    if (applies) return object_optional(object, key);
    object_forbid(object, key, "this kind of bone has no such setting; see its \"kind\"");
    return (Node){.arena = object->node.arena, .diag = object->node.diag};
}

static void read_channels(Reader *reader, Object *object, Bone *bone) {
    for (size_t c = 0; c < CHANNEL_COUNT; c++) {
        const ChannelSpec *spec = &channel_specs[c];
        Node list = key_if(bone->is_object || !spec->objects_only, object, spec->key);
        if (!node_is_list_of(list, spec->size)) list.json = NULL;
        for (size_t i = 0; i < spec->size; i++)
            bone->channels[c][i] = read_value(reader, node_item(&list, i), spec->rest[i]);
    }
}

static void read_ik_joint(Node node, IkJoint *joint) {
    Object object;
    if (!object_open(&object, node)) return;
    Node locks = object_optional(&object, "lock");
    if (!node_is_list_of(locks, 3)) locks.json = NULL;
    Node limits = object_optional(&object, "limits");
    if (!node_is_list_of(limits, 3)) limits.json = NULL;
    for (size_t i = 0; i < 3; i++) {
        joint->lock[i] = node_flag(node_item(&locks, i), false);
        Node limit = node_item(&limits, i);
        joint->limited[i] = limit.json && !json_is_null(limit.json);
        if (joint->limited[i]) node_numbers(limit, joint->limits[i], 2);
    }
    node_numbers(object_optional(&object, "stiffness"), joint->stiffness, 3);
    joint->stretch = node_number(object_optional(&object, "stretch"), 0);
    object_close(&object);
}

// A bone's armature is its nearest ancestor that is an object. The key, where given, must agree.
static int read_armature(Reader *reader, Node node, const Bone *bone) {
    const Bone *bones = reader->rig->bones;
    int above = bone->parent;
    if (above != NO_INDEX && !bones[above].is_object) above = bones[above].armature;
    int named = node_reference(node, "bone", &reader->bones);
    if (named != NO_INDEX && named != above)
        node_error(node, "\"%s\" must be of kind \"object\", and the nearest such above this bone",
                   bones[named].name);
    return above;
}

static void read_inheritance(Object *object, Bone *bone) {
    bool is_bone = !bone->is_object;
    bone->connected = node_flag(key_if(is_bone, object, "use_connect"), false);
    bone->inherits_rotation = node_flag(key_if(is_bone, object, "use_inherit_rotation"), true);
    bone->local_location = node_flag(key_if(is_bone, object, "use_local_location"), true);
    bone->inherit_scale =
        (InheritScale)node_choice(key_if(is_bone, object, "inherit_scale"), inherit_scales, 0);
    bone->parent_offset = read_frame(key_if(bone->is_object, object, "parent_offset"));
    bone->use_relative_parent = node_flag(key_if(bone->is_object, object, "use_relative_parent"), false);
    Node parent_is_rig = key_if(bone->is_object, object, "parent_is_rig");
    bone->parent_is_rig = node_flag(parent_is_rig, false);
    if (bone->parent_is_rig && bone->parent != NO_INDEX)
        node_error(parent_is_rig, "the object already has a parent");
}

static void read_bone(Reader *reader, Object *object, Bone *bone) {
    object_optional(object, "parent"); // read when the bones were declared
    bone->blender_name = node_name(object_optional(object, "blender_name"), bone->name);
    bone->is_object = node_choice(object_optional(object, "kind"), bone_kinds, 0) == 1;
    bone->is_unseen = node_flag(object_optional(object, "is_unseen"), false);
    Node armature = key_if(!bone->is_object, object, "armature");
    if (!bone->is_object) bone->armature = read_armature(reader, armature, bone);
    object_forbid(object, "head", "unknown key; give the head as the \"origin\" of \"rest\"");
    object_forbid(object, "tail",
                  "unknown key; the tail is \"length\" from the head, along the \"y\" of \"rest\"");

    Node rest = object_optional(object, "rest");
    bone->rest = bone->is_object || bone->armature != NO_INDEX ? read_frame(rest) : read_rotation_frame(rest);
    Node length = object_optional(object, "length");
    bone->length = node_number(length, bone->is_object ? 0 : 1);
    if (bone->length < 0) node_error(length, "a length cannot be negative");

    bone->rotation_mode =
        (RotationMode)node_choice(object_optional(object, "rotation_mode"), bone_rotation_modes, 0);
    read_channels(reader, object, bone);
    read_inheritance(object, bone);
    read_ik_joint(key_if(!bone->is_object, object, "ik"), &bone->ik);
    bone->bbone = read_bbone(reader, key_if(!bone->is_object, object, "bbone"));
    bone->parent_vertices =
        read_constraint_target(reader, key_if(bone->is_object, object, "parent_vertices"));
    read_constraints(reader, object_optional(object, "constraints"), bone);
    object_close(object);
}

void read_bones(Reader *reader, const Node *list, const size_t *places) {
    for (size_t i = 0; i < reader->rig->bone_count; i++) {
        Bone *bone = &reader->rig->bones[i];
        Object object;
        if (object_open_named(&object, list, places[i], "bone", bone->name)) read_bone(reader, &object, bone);
    }
}
