// A package for npm: the rig as WebAssembly, its mesh, and the modules that put them in a three.js scene.
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#include "emit/names.h"
#include "host/files.h"
#include "targets/web/wasm.h"

#define MARK BUILD_MARK " Do not edit."

static const char manifest[] = "{\n"
                               "  \"//\": \"" MARK "\",\n"
                               "  \"name\": \"%s\",\n"
                               "  \"version\": \"1.0.0\",\n"
                               "  \"type\": \"module\",\n"
                               "  \"main\": \"./index.js\",\n"
                               "  \"types\": \"./index.d.ts\",\n"
                               "  \"peerDependencies\": { \"three\": \">=0.160.0\" }\n"
                               "}\n";

static const char declarations_start[] = "// " MARK "\n"
                                         "import type * as rigc from './types.js';\n"
                                         "\n"
                                         "export type * from './types.js';\n"
                                         "\n"
                                         "export interface Names {\n";

static const char declarations_end[] =
    "}\n"
    "\n"
    "export type Machine = rigc.Machine<Names>;\n"
    "\n"
    "/** Each call gives a new machine. They share the geometry and the code, which are read once. */\n"
    "export function load(options?: rigc.LoadOptions): Promise<Machine>;\n";

// Writes the names as a union of string types, and empties them.
static void add_union(Text *out, const char *kind, json_t *names) {
    text_format(out, "  %s:%s", kind, json_object_size(names) ? "" : " never");
    const char *key = NULL;
    json_t *name = NULL;
    json_object_foreach(names, key, name) {
        char *literal = json_dumps(name, JSON_ENCODE_ANY | JSON_ENSURE_ASCII);
        text_format(out, "\n    | %s", literal);
        free(literal);
    }
    text_add(out, ";\n");
    json_object_clear(names);
}

static void add_name(json_t *names, const char *name) {
    json_object_set_new(names, name, json_string(name));
}

static void add_part_names(json_t *names, const PartGroups *groups) {
    for (const PartGroup *group = groups->groups; group != groups->groups + groups->group_count; group++)
        for (const Part *part = group->parts; part != group->parts + group->part_count; part++) {
            add_name(names, part->name);
            for (size_t i = 0; i < part->link_count; i++)
                add_name(names, part->links[i]);
        }
}

#define ADD_UNION(kind, items, count)                                                                        \
    for (size_t i = 0; i < (count); i++)                                                                     \
        add_name(names, (items)[i].name);                                                                    \
    add_union(&out, kind, names)

static const char *declarations(const Rig *rig, Arena *arena) {
    Text out = {0};
    json_t *names = json_object();
    text_add(&out, declarations_start);
    ADD_UNION("control", rig->controls, rig->control_count);
    ADD_UNION("output", rig->outputs, rig->output_count);
    ADD_UNION("socket", rig->sockets, rig->socket_count);
    ADD_UNION("bone", rig->bones, rig->bone_count);
    ADD_UNION("sequence", rig->sequences, rig->sequence_count);
    ADD_UNION("variant", rig->variants.finishes, rig->variants.finish_count);
    add_part_names(names, &rig->part_groups);
    add_union(&out, "part", names);
    text_add(&out, declarations_end);
    json_decref(names);
    return text_finish(&out, arena);
}

static void add_text(Build *build, const char *path, const char *text) {
    build_add(build, path, text, strlen(text));
}

static bool add_modules(Build *build) {
    const char **names = NULL;
    size_t count = 0;
    bool added = folder_list(build->own_files, &names, &count, build->arena);
    if (!added) diag_error(build->diag, NULL, "cannot read the folder %s", build->own_files);
    for (size_t i = 0; added && i < count; i++)
        if (text_ends_with(names[i], ".js") || text_ends_with(names[i], ".ts"))
            added = build_add_file(build, names[i], path_join(build->arena, build->own_files, names[i]),
                                   "// " MARK "\n");
    return added;
}

bool build_for_web(Build *build) {
    Arena *arena = build->arena;
    const char *module = compile_wasm(build, NULL);
    if (!module) return false;
    add_text(build, "package.json", arena_format(arena, manifest, asset_prefix(build->rig->asset, arena)));
    add_text(build, "index.d.ts", declarations(build->rig, arena));
    build_add(build, "mesh.glb", build->model->glb, build->model->glb_size);
    return build_add_file(build, "rig.wasm", module, "") && add_modules(build);
}
