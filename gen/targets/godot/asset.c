// The resource that tells the scripts about the rig and its mesh. files/asset.gd describes its fields.
#include "targets/godot/godot.h"

// Starts a row of a list of dictionaries.
static void add_row(Text *out, const char *name) {
    text_add(out, "{\"name\": ");
    add_godot_string(out, name);
}

static void add_string_field(Text *out, const char *key, const char *value) {
    text_format(out, ", \"%s\": ", key);
    add_godot_string(out, value);
}

static void add_tie(Text *out, int bone, const char *key, rig_affine matrix) {
    text_format(out, "\"bone\": %d, \"%s\": ", bone, key);
    add_godot_transform(out, &matrix);
}

static void add_indices(Text *out, const int *indices, size_t count) {
    text_add(out, "[");
    for (size_t i = 0; i < count; i++)
        text_format(out, "%s%d", i ? ", " : "", indices[i]);
    text_add(out, "]");
}

static void add_controls(Text *out, const Rig *rig, const GodotNames *names) {
    static const int variant_types[] = {[CONTROL_BOOL] = 1, [CONTROL_INT] = 2, [CONTROL_FLOAT] = 3};
    text_add(out, "controls = [\n");
    for (size_t i = 0; i < rig->control_count; i++) {
        const Control *control = &rig->controls[i];
        add_row(out, control->name);
        add_string_field(out, "property", names->controls[i]);
        add_string_field(out, "unit", control->unit);
        text_format(out, ", \"type\": %d, \"min\": %.15g, \"max\": %.15g, \"default\": %.15g},\n",
                    variant_types[control->type], control->min, control->max, control->default_value);
    }
    text_add(out, "]\noutputs = PackedStringArray(");
    for (size_t i = 0; i < rig->output_count; i++) {
        text_add(out, i ? ", " : "");
        add_godot_string(out, rig->outputs[i].name);
    }
    text_add(out, ")\n");
}

// A bone's rest frame loses its scale, so that its joint is rigid wherever the rig does not scale.
static void add_mounts(Text *out, const Rig *rig, const GodotNames *names) {
    text_add(out, "bones = [\n");
    for (size_t i = 0; i < rig->bone_count; i++) {
        rig_affine rest = affine_of_frame(&rig->bones[i].rest);
        rig_affine_set(&rest, rig_affine_orientation(&rest), rest.origin);
        add_row(out, rig->bones[i].name);
        add_string_field(out, "joint", names->bones[i]);
        text_add(out, ", ");
        add_tie(out, (int)i, "rest", rest);
        text_add(out, "},\n");
    }
    text_add(out, "]\nsockets = [\n");
    for (size_t i = 0; i < rig->socket_count; i++) {
        add_row(out, rig->sockets[i].name);
        add_string_field(out, "node", names->sockets[i] ? names->sockets[i] : "");
        text_add(out, ", ");
        add_tie(out, rig->sockets[i].bone, "rest", affine_of_frame(&rig->sockets[i].rest));
        text_add(out, "},\n");
    }
    text_add(out, "]\n");
}

static void add_piece(Text *out, const ModelPiece *piece, const char *node) {
    add_row(out, piece->name);
    add_string_field(out, "node", node);
    text_add(out, ", ");
    add_tie(out, piece->bone, "rest", piece->rest);
    text_format(out, ", \"part\": %d, \"hidden_by\": ", piece->part);
    add_indices(out, piece->hidden_by, piece->hidden_by_count);
    text_add(out, ", \"materials\": ");
    add_indices(out, piece->materials, piece->primitive_count);
    text_add(out, ", \"shape_keys\": [");
    for (size_t i = 0; i < piece->shape_key_count; i++)
        text_format(out, "%s{\"output\": %d, \"weight\": %.9g}", i ? ", " : "", piece->shape_keys[i].output,
                    piece->shape_keys[i].weight);
    text_add(out, "], \"joints\": [");
    for (size_t i = 0; i < piece->joint_count; i++) {
        text_add(out, i ? ",\n    {" : "\n    {");
        add_tie(out, piece->joints[i].bone, "bind", piece->joints[i].bind);
        text_add(out, "}");
    }
    text_add(out, "]},\n");
}

static void add_materials(Text *out, const Model *model) {
    text_add(out, "materials = [\n");
    FOR_EACH (const ModelMaterial, each, model->materials, model->material_count) {
        add_row(out, each->name);
        text_format(out, ", \"node\": %d, \"surface\": %d, \"values\": [", each->node, each->primitive);
        for (size_t i = 0; i < MATERIAL_VALUE_COUNT; i++)
            text_format(out, "%s%.6g", i ? ", " : "", each->values[i]);
        text_add(out, "], \"outputs\": ");
        add_indices(out, each->outputs, MATERIAL_VALUE_COUNT);
        text_add(out, "},\n");
    }
    text_add(out, "]\nvariants = {\n");
    FOR_EACH (const ModelVariant, each, model->variants, model->variant_count) {
        add_godot_string(out, each->name);
        text_add(out, ": ");
        add_indices(out, each->materials, model->material_count);
        text_add(out, ",\n");
    }
    text_add(out, "}\ndefault_variant = ");
    add_godot_string(out,
                     model->default_variant == NO_INDEX ? "" : model->variants[model->default_variant].name);
    text_add(out, "\n");
}

static void add_sequences_and_parts(Text *out, const Rig *rig) {
    text_add(out, "sequences = [\n");
    FOR_EACH (const Sequence, each, rig->sequences, rig->sequence_count) {
        add_row(out, each->name);
        text_format(out, ", \"seconds\": %.17g},\n", (each->end - each->start) / each->fps);
    }
    text_add(out, "]\nparts = PackedStringArray(");
    for (size_t g = 0, row = 0; g < rig->part_groups.group_count; g++) {
        const PartGroup *group = &rig->part_groups.groups[g];
        FOR_EACH (const Part, part, group->parts, group->part_count) {
            for (size_t i = 0; i <= part->link_count; i++) {
                text_add(out, row++ ? ", " : "");
                add_godot_string(out, i ? part->links[i - 1] : part->name);
            }
        }
    }
    text_add(out, ")\n");
}

void write_godot_asset(Text *out, const Build *build, const GodotNames *names) {
    const Model *model = build->model;
    text_format(out,
                GODOT_MARK "[gd_resource type=\"Resource\" format=3]\n\n"
                           "[ext_resource type=\"Script\" path=\"asset.gd\" id=\"script\"]\n"
                           "[ext_resource type=\"PackedScene\" path=\"model.glb\" id=\"model\"]\n\n"
                           "[resource]\nscript = ExtResource(\"script\")\nmodel = ExtResource(\"model\")\n"
                           "native_class = &\"%s\"\nplacement = ",
                names->native_class);
    add_godot_transform(out, &model->placement);
    text_add(out, "\n");
    add_controls(out, build->rig, names);
    add_mounts(out, build->rig, names);
    text_add(out, "pieces = [\n");
    for (size_t i = 0; i < model->piece_count; i++) {
        const char *above = model->pieces[i].joint_count ? "Skeleton/" : "";
        add_piece(out, &model->pieces[i], arena_format(build->arena, "%s%s", above, names->pieces[i]));
    }
    text_add(out, "]\n");
    add_materials(out, model);
    add_sequences_and_parts(out, build->rig);
}
