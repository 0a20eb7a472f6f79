// Users' names and the rig's numbers, spelled for Godot.
#include <inttypes.h>
#include <string.h>

#include "emit/names.h"
#include "host/files.h"
#include "targets/godot/godot.h"

static const char node_forbids[] = ".:@/\"%";

void add_godot_string(Text *out, const char *string) {
    text_add(out, "\"");
    for (const char *at = string; *at; at++) {
        if ((unsigned char)*at < ' ')
            text_format(out, "\\u%04x", (unsigned)*at);
        else
            text_format(out, "%s%c", *at == '"' || *at == '\\' ? "\\" : "", *at);
    }
    text_add(out, "\"");
}

void add_godot_transform(Text *out, const rig_affine *matrix) {
    static const int order[] = {0, 1, 2, 4, 5, 6, 8, 9, 10, 3, 7, 11};
    double rows[COUNT_OF(order)];
    rig_affine_store(rows, matrix);
    for (size_t i = 0; i < COUNT_OF(order); i++)
        text_format(out, "%s%.9g", i ? ", " : "Transform3D(", rows[order[i]] + 0.0);
    text_add(out, ")");
}

// With _ for each forbidden character, and a number after a repeat.
static const char *take_name(NameTable *taken, const char *wish, const char *forbidden, Arena *arena) {
    char *plain = arena_format(arena, "%s", *wish ? wish : "_");
    for (char *at = plain; *at; at++)
        if ((unsigned char)*at < ' ' || strchr(forbidden, *at)) *at = '_';
    const char *name = plain;
    for (size_t number = 2; names_find(taken, name) >= 0; number++)
        name = arena_format(arena, "%s_%zu", plain, number);
    names_add(taken, arena, name);
    return name;
}

// A scene then never runs with the library of another rig, or of an earlier build.
static const char *native_class(const Build *build) {
    Text code = {0};
    for (size_t i = 0; i < build->source_count; i++)
        if (!text_ends_with(build->sources[i].path, ".poses.c")) text_add(&code, build->sources[i].bytes);
    file_read(path_join(build->arena, build->own_files, "poser.c"), SIZE_MAX, &code);
    uint32_t hash = (uint32_t)(names_hash(text_finish(&code, build->arena)) >> 32);
    return arena_format(build->arena, "Rigc_%s_%08" PRIx32, asset_prefix(build->rig->asset, build->arena),
                        hash);
}

GodotNames godot_names(const Build *build) {
    const Rig *rig = build->rig;
    Arena *arena = build->arena;
    NameTable controls = {0}, joints = {0}, nodes = {0};
    GodotNames names = {.stem = asset_file_stem(rig->asset, arena),
                        .root = take_name(&(NameTable){0}, rig->asset, node_forbids, arena),
                        .native_class = native_class(build),
                        .controls = ARENA_NEW(arena, const char *, rig->control_count),
                        .bones = ARENA_NEW(arena, const char *, rig->bone_count),
                        .sockets = ARENA_NEW(arena, const char *, rig->socket_count),
                        .pieces = ARENA_NEW(arena, const char *, build->model->piece_count)};
    for (size_t i = 0; i < rig->control_count; i++) // a colon would end the property in an animation's path
        names.controls[i] = take_name(&controls, rig->controls[i].name, ":", arena);
    names_add(&joints, arena, "(still)");
    for (size_t i = 0; i < rig->bone_count; i++) {
        names.bones[i] = take_name(&joints, rig->bones[i].name, ":/", arena);
        names_add(&joints, arena, arena_format(arena, "%s (scale)", names.bones[i]));
    }
    names_add(&nodes, arena, "Skeleton");
    for (size_t i = 0; i < rig->socket_count; i++)
        if (!rig->sockets[i].is_rider)
            names.sockets[i] = take_name(&nodes, rig->sockets[i].name, node_forbids, arena);
    for (size_t i = 0; i < build->model->piece_count; i++)
        names.pieces[i] = take_name(&nodes, build->model->pieces[i].name, node_forbids, arena);
    return names;
}
