// The scenes. Their paths are relative, so the folder may lie anywhere in a project. The scripts give the
// nodes their meshes and poses.
#include "targets/godot/godot.h"

static void add_root(Text *out, const GodotNames *names, const char *script, const char *name) {
    text_format(out,
                GODOT_MARK "[gd_scene format=3]\n\n"
                           "[ext_resource type=\"Script\" path=\"%s.rigc/%s.gd\" id=\"script\"]\n"
                           "[ext_resource type=\"Resource\" path=\"%s.rigc/asset.tres\" id=\"asset\"]\n\n"
                           "[node name=",
                names->stem, script, names->stem);
    add_godot_string(out, name);
    text_add(out, " type=\"Node3D\"]\nscript = ExtResource(\"script\")\nasset = ExtResource(\"asset\")\n");
}

static void add_child(Text *out, const char *name, const char *type, const char *parent) {
    text_add(out, "\n[node name=");
    add_godot_string(out, name);
    text_format(out, " type=\"%s\" parent=\"%s\"]\n", type, parent);
}

void write_godot_machine(Text *out, const Build *build, const GodotNames *names) {
    const Model *model = build->model;
    add_root(out, names, "machine", names->root);
    bool has_skeleton = false;
    for (size_t i = 0; i < model->piece_count; i++) {
        bool is_skinned = model->pieces[i].joint_count > 0;
        if (is_skinned && !has_skeleton) add_child(out, "Skeleton", "Skeleton3D", ".");
        has_skeleton |= is_skinned;
        add_child(out, names->pieces[i], "MeshInstance3D", is_skinned ? "Skeleton" : ".");
        text_add(out, "metadata/blender_name = ");
        add_godot_string(out, model->pieces[i].name);
        text_add(out, "\n");
    }
    for (size_t i = 0; i < build->rig->socket_count; i++)
        if (names->sockets[i]) add_child(out, names->sockets[i], "Marker3D", ".");
}

void write_godot_fleet(Text *out, const GodotNames *names) {
    add_root(out, names, "fleet", "Fleet");
}
