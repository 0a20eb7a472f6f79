// The materials: the outputs that drive them, and the variants that swap them.
#include <string.h>

#include "mesh/reading.h"

// By the names that the exporter gives to a main shader's sockets and to a material's own settings.
static const struct {
    const char *item;
    int value, size;
} settings[] = {
    {"Base Color", MATERIAL_COLOUR, 3},
    {"diffuse_color", MATERIAL_COLOUR, 4},
    {"Alpha", MATERIAL_ALPHA, 1},
    {"Metallic", MATERIAL_METALLIC, 1},
    {"metallic", MATERIAL_METALLIC, 1},
    {"Roughness", MATERIAL_ROUGHNESS, 1},
    {"roughness", MATERIAL_ROUGHNESS, 1},
    {"Emission Color", MATERIAL_EMISSION_COLOUR, 3},
    {"Emission", MATERIAL_EMISSION_COLOUR, 3},
    {"Color", MATERIAL_EMISSION_COLOUR, 3},
    {"Emission Strength", MATERIAL_EMISSION_STRENGTH, 1},
    {"Strength", MATERIAL_EMISSION_STRENGTH, 1},
};

static int value_named(const char *item, Arena *arena) {
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        for (int k = 0; k < settings[i].size; k++) {
            const char *name = settings[i].item;
            if (strcmp(item, settings[i].size > 1 ? arena_format(arena, "%s[%d]", name, k) : name) == 0)
                return settings[i].value + k;
        }
    }
    return NO_INDEX;
}

static void read_number(const json_t *object, const char *key, double *number) {
    if (json_is_number(json_object_get(object, key)))
        *number = json_number_value(json_object_get(object, key));
}

static ModelMaterial read_material(const json_t *json, Arena *arena) {
    ModelMaterial material = {.name = arena_format(arena, "%s", glb_name(json)),
                              .values = {1, 1, 1, 1, 1, 1, 0, 0, 0, 1},
                              .node = NO_INDEX};
    double *values = material.values;
    const json_t *surface = json_object_get(json, "pbrMetallicRoughness");
    glb_numbers(json_object_get(surface, "baseColorFactor"), values + MATERIAL_COLOUR, 4);
    read_number(surface, "metallicFactor", &values[MATERIAL_METALLIC]);
    read_number(surface, "roughnessFactor", &values[MATERIAL_ROUGHNESS]);
    glb_numbers(json_object_get(json, "emissiveFactor"), values + MATERIAL_EMISSION_COLOUR, 3);
    read_number(json_object_get(json_object_get(json, "extensions"), "KHR_materials_emissive_strength"),
                "emissiveStrength", &values[MATERIAL_EMISSION_STRENGTH]);
    glb_numbers(json_object_get(json_object_get(json, "extras"), "rigc_emission"),
                values + MATERIAL_EMISSION_COLOUR, 4);
    for (size_t i = 0; i < MATERIAL_VALUE_COUNT; i++)
        material.outputs[i] = NO_INDEX;
    return material;
}

// Without the exporter's mark a file holds only the product of colour and strength.
static void separate_emission(Reading *reading, ModelMaterial *material, const json_t *json) {
    if (json_object_get(json_object_get(json, "extras"), "rigc_emission")) return;
    double *colour = material->values + MATERIAL_EMISSION_COLOUR, brightest = 0;
    for (int i = 0; i < 3; i++)
        brightest = colour[i] > brightest ? colour[i] : brightest;
    for (int i = 0; i < 3; i++)
        colour[i] = brightest > 0 ? colour[i] / brightest : 1;
    if (brightest <= 0)
        diag_warning(reading->diag, NULL,
                     "\"%s\" was exported unlit, which loses its colour; it will glow white", material->name);
}

static void attach_output(Reading *reading, size_t index, int output) {
    ModelMaterial *material = &reading->model->materials[index];
    json_t *json = json_array_get(glb_list(&reading->glb, "materials"), index);
    const char *item = reading->rig->outputs[output].item;
    int value = value_named(item, reading->arena);
    if (value == NO_INDEX) {
        diag_warning(reading->diag, NULL,
                     "glTF has no place for \"%s\" of the material \"%s\"; the output gives only its number",
                     item, material->name);
        return;
    }
    material->outputs[value] = output;
    if (value == MATERIAL_EMISSION_STRENGTH) separate_emission(reading, material, json);
    if (value == MATERIAL_ALPHA) json_object_set_new(json, "alphaMode", json_string("BLEND"));
}

static void find_showings(Reading *reading) {
    Model *model = reading->model;
    for (size_t node = 0; node < model->piece_count + reading->swatch_count; node++) {
        const json_t *mesh = json_array_get(glb_list(&reading->glb, "meshes"), shipped_mesh(reading, node));
        const json_t *primitives = json_object_get(mesh, "primitives");
        for (size_t i = 0; i < json_array_size(primitives); i++) {
            int at = glb_index(&reading->glb, "materials",
                               json_object_get(json_array_get(primitives, i), "material"));
            if (at < 0 || model->materials[at].node != NO_INDEX) continue;
            model->materials[at].node = (int)node;
            model->materials[at].primitive = (int)i;
        }
    }
}

// False if it cannot be chosen.
static bool read_variant(Reading *reading, const NameTable *names, const Finish *finish, int *materials) {
    const Variants *variants = &reading->rig->variants;
    for (size_t i = 0; i < reading->model->material_count; i++)
        materials[i] = (int)i;
    for (size_t slot = 0; slot < variants->slot_count; slot++) {
        if (!finish->materials[slot]) return false;
        int from = names_find(names, variants->slots[slot]), to = names_find(names, finish->materials[slot]);
        if (from < 0 || from == to) continue;
        if (to < 0 || reading->model->materials[to].node == NO_INDEX) {
            diag_warning(
                reading->diag, NULL,
                "it lacks the material \"%s\", so the variant \"%s\" is left out; `rigc export --mesh` "
                "writes a mesh that has them all",
                finish->materials[slot], finish->name);
            return false;
        }
        for (size_t i = 0; i < names->count; i++) // the glTF exporter may write one material twice
            if (strcmp(names->names[i], variants->slots[slot]) == 0) materials[i] = to;
    }
    return true;
}

void read_materials(Reading *reading) {
    const Rig *rig = reading->rig;
    Model *model = reading->model;
    const json_t *list = glb_list(&reading->glb, "materials");
    NameTable names = {0};
    for (size_t i = 0; i < json_array_size(list); i++) {
        ModelMaterial material = read_material(json_array_get(list, i), reading->arena);
        ARENA_PUSH(reading->arena, model->materials, model->material_count, material);
        names_add(&names, reading->arena, material.name);
        for (size_t k = 0; k < rig->output_count; k++)
            if (rig->outputs[k].kind == OUTPUT_MATERIAL && strcmp(rig->outputs[k].owner, material.name) == 0)
                attach_output(reading, i, (int)k);
    }
    find_showings(reading);

    model->default_variant = NO_INDEX;
    for (size_t i = 0; i < rig->variants.finish_count; i++) {
        const Finish *finish = &rig->variants.finishes[i];
        ModelVariant variant = {finish->name, ARENA_NEW(reading->arena, int, model->material_count)};
        if (!read_variant(reading, &names, finish, variant.materials)) continue;
        if ((int)i == rig->variants.default_finish) model->default_variant = (int)model->variant_count;
        ARENA_PUSH(reading->arena, model->variants, model->variant_count, variant);
    }
}
