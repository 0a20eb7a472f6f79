#include "emit/emit.h"

#include <stdlib.h>
#include <string.h>

#include "emit/batch.h"
#include "emit/declarations.h"
#include "emit/fold.h"
#include "emit/model.h"
#include "emit/stamp.h"
#include "emit/writer.h"

static Text *start_file(Emitted *emitted, const char *stem, const char *suffix, const char *about,
                        Arena *arena) {
    EmittedFile *file = &emitted->files[emitted->count++];
    file->name = arena_format(arena, "%s%s", stem, suffix);
    text_add(&file->text, GENERATED_MARK " Do not edit.\n * ");
    add_comment_text(&file->text, about);
    text_add(&file->text, ". */\n");
    return &file->text;
}

static Emitted finished(Emitted emitted, const char *name) {
    for (size_t i = 0; i < emitted.count; i++)
        fold_lines(&emitted.files[i].text);
    stamp_files(&emitted, name);
    return emitted;
}

Emitted emit_rig(const Plan *plan, const EmitOptions *options, Arena *arena) {
    const Rig *rig = plan->program->rig;
    const AssetNames *names = plan->names;
    const char *about =
        arena_format(arena, "The rig \"%s\", as Blender %d.%d.%d poses it", rig->asset,
                     rig->blender_version[0], rig->blender_version[1], rig->blender_version[2]);
    bool is_standalone = options->standalone.count > 0;
    Emitted emitted = {0};
    Text *header = start_file(&emitted, names->file, ".h", about, arena);
    emit_header(header, plan,
                !is_standalone        ? OFFER_ALL
                : options->most_poses ? OFFER_SELFTEST
                                      : OFFER_POSING,
                arena);

    Text *source = start_file(&emitted, names->file, ".c", about, arena);
    if (is_standalone)
        text_add(source, "#ifdef __clang__ /* it lets an inline function go unused only in a header */\n"
                         "#pragma clang diagnostic ignored \"-Wunused-function\"\n#endif\n");
    text_format(source, "#include \"%s.h\"\n\n#include \"rigc_generated.h\"\n", names->file);
    write_functions(source, plan, IN_POSE_FILE);
    emit_def(source, plan, arena);
    if (is_standalone) {
        if (options->most_poses) emit_poses(source, plan, arena);
        paste_runtime(header, source, names->lower, options->standalone);
        return finished(emitted, names->upper);
    }

    Text *poses = start_file(&emitted, names->file, ".poses.c", about, arena);
    text_format(poses, "#include \"%s.h\"\n", names->file);
    emit_poses(poses, plan, arena);

    emit_model(start_file(&emitted, names->file, ".model.c", about, arena), plan);

    Text *batch_header = start_file(&emitted, names->file, ".batch.h", about, arena);
    Text *batch_source = start_file(&emitted, names->file, ".batch.c", about, arena);
    emit_batch(batch_header, batch_source, plan);
    return finished(emitted, names->upper);
}

typedef struct {
    const char *asset, *prefix, *upper, *file;
} ListedRig;

static int compare_prefixes(const void *a, const void *b) {
    return strcmp(((const ListedRig *)a)->prefix, ((const ListedRig *)b)->prefix);
}

static bool are_distinct(const ListedRig *rigs, size_t count, Arena *arena, Diag *diag) {
    NameScope files = {.arena = arena};
    bool distinct = true;
    for (size_t i = 0; i < count; i++) {
        if (i > 0 && compare_prefixes(&rigs[i - 1], &rigs[i]) == 0)
            diag_error(diag, NULL, "the assets \"%s\" and \"%s\" would both be %s_rig in C; rename one",
                       rigs[i - 1].asset, rigs[i].asset, rigs[i].prefix);
        else if (!scope_reserve(&files, name_stem(rigs[i].file, arena)))
            diag_error(diag, NULL, "the asset \"%s\" would share %s.h with another; rename it", rigs[i].asset,
                       rigs[i].file);
        else
            continue;
        distinct = false;
    }
    return distinct;
}

static void add_list_header(Text *out, const ListedRig *rigs, size_t count, uint32_t layouts) {
    text_add(out, "#ifndef RIGC_ALL_RIGS_H\n#define RIGC_ALL_RIGS_H\n\n#include \"rigc.h\"\n");
    for (size_t i = 0; i < count; i++)
        text_format(out, "#include \"%s.h\"\n", rigs[i].file);

    text_add(
        out,
        "\n/* Internal: its size is the most bones that a rig has. */\ntypedef union {\n    char none;\n");
    for (size_t i = 0; i < count; i++)
        text_format(out, "    char bones_of_%s[%s_BONE_COUNT];\n", rigs[i].prefix, rigs[i].upper);
    text_format(
        out,
        "} rigc_all_rigs_bones;\n\n"
        "enum { RIGC_ALL_RIGS_COUNT = %zu, RIGC_ALL_RIGS_MAX_BONES = (int)sizeof(rigc_all_rigs_bones) };\n\n"
        "#ifdef __cplusplus\nextern \"C\" {\n#endif\n\n",
        count);
    add_link_name(out, "rigc_all", "rigs", layouts);
    add_link_name(out, "rigc_all", "poses", layouts);
    text_add(out, "\n/* Both end in NULL. The second is in rigc_all_rigs.poses.c. */\n"
                  "extern const rig_def *const rigc_all_rigs[];\n"
                  "extern const rig_poses *const rigc_all_poses[];\n\n"
                  "#ifdef __cplusplus\n}\n#endif\n\n#endif\n");
}

static void add_list(Text *out, const char *declaration, const char *symbol, const ListedRig *rigs,
                     size_t count) {
    text_format(out, "#include \"rigc_all_rigs.h\"\n\nconst %s[] = {\n", declaration);
    for (size_t i = 0; i < count; i++)
        text_format(out, "    &%s_%s,\n", rigs[i].prefix, symbol);
    text_add(out, "    NULL,\n};\n");
}

Emitted emit_rig_list(const char *const *assets, size_t count, uint32_t layouts, Arena *arena, Diag *diag) {
    ListedRig *rigs = ARENA_NEW(arena, ListedRig, count);
    for (size_t i = 0; i < count; i++) {
        const AssetNames *names = asset_names(&(Rig){.asset = assets[i]}, arena);
        rigs[i] = (ListedRig){assets[i], names->lower, names->upper, names->file};
    }
    qsort(rigs, count, sizeof *rigs, compare_prefixes);

    Emitted emitted = {0};
    if (!are_distinct(rigs, count, arena, diag)) return emitted;
    const char *stem = "rigc_all_rigs", *about = "The list of all rigs";
    add_list_header(start_file(&emitted, stem, ".h", about, arena), rigs, count, layouts);
    add_list(start_file(&emitted, stem, ".c", about, arena), "rig_def *const rigc_all_rigs", "rig", rigs,
             count);
    add_list(start_file(&emitted, stem, ".poses.c", about, arena), "rig_poses *const rigc_all_poses",
             "test_poses", rigs, count);
    return finished(emitted, "RIGC_ALL_RIGS");
}

void emitted_free(Emitted *emitted) {
    for (size_t i = 0; i < emitted->count; i++)
        text_free(&emitted->files[i].text);
    emitted->count = 0;
}
