#include "mesh/model.h"

#include <string.h>

#include "mesh/reading.h"

bool model_is_tied(const char *path) {
    Glb glb;
    json_t *tie = glb_read(&glb, path, &(Diag){.file = path}) ? exporters_tie(glb_main_scene(&glb)) : NULL;
    bool is_tied = tie != NULL;
    json_decref(tie);
    glb_free(&glb);
    return is_tied;
}

static void refuse_what_cannot_ship(const Glb *glb, Diag *diag) {
    static const char *const unsupported[] = {"KHR_draco_mesh_compression", "EXT_meshopt_compression",
                                              "KHR_meshopt_compression", "EXT_mesh_gpu_instancing"};
    static const char *const stores[] = {"buffers", "images"};
    const json_t *used = glb_list(glb, "extensionsUsed");
    for (size_t i = 0; i < json_array_size(used); i++) {
        const char *name = json_string_value(json_array_get(used, i));
        for (size_t k = 0; name && k < COUNT_OF(unsupported); k++)
            if (strcmp(name, unsupported[k]) == 0)
                diag_error(diag, NULL, "it uses %s; export it without compression and GPU instances", name);
    }
    for (size_t k = 0; k < COUNT_OF(stores); k++) {
        const json_t *list = glb_list(glb, stores[k]);
        for (size_t i = 0; i < json_array_size(list); i++) {
            const char *uri = json_string_value(json_object_get(json_array_get(list, i), "uri"));
            if (uri && !text_after(uri, "data:"))
                diag_error(diag, NULL, "it needs the file \"%s\"; export it with everything inside", uri);
        }
    }
}

static void read_model(Reading *reading) {
    const Rig *rig = reading->rig;
    for (size_t i = 0; i < rig->bone_count; i++)
        names_add(&reading->bones, reading->arena, rig->bones[i].name);
    for (size_t i = 0; i < rig->socket_count; i++)
        names_add(&reading->sockets, reading->arena, rig->sockets[i].name);
    json_t *tie = exporters_tie(glb_main_scene(&reading->glb));
    if (tie)
        tie_as_exported(reading, tie);
    else
        tie_by_names(reading);
    json_decref(tie);
    read_materials(reading);
}

const Model *model_read(const char *path, const Rig *rig, Arena *arena, Diag *diag) {
    Reading reading = {.rig = rig, .arena = arena, .diag = diag, .model = ARENA_NEW(arena, Model, 1)};
    size_t errors_before = diag->error_count;
    if (glb_read(&reading.glb, path, diag)) refuse_what_cannot_ship(&reading.glb, diag);
    if (diag->error_count == errors_before) read_model(&reading);
    if (diag->error_count == errors_before) ship_model(&reading);
    glb_free(&reading.glb);
    return diag->error_count == errors_before ? reading.model : NULL;
}
