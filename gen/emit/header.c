#include <string.h>

#include "emit/declarations.h"
#include "rigc_instance.h"

static void add_quoted(Text *out, const char *name) {
    text_add(out, "\"");
    add_comment_text(out, name);
    text_add(out, "\"");
}

static void describe_control(Text *out, const Control *control) {
    static const char *const types[] = {
        [CONTROL_FLOAT] = "", [CONTROL_INT] = "int, ", [CONTROL_BOOL] = "bool, "};
    text_format(out, ": %s", types[control->type]);
    add_number(out, control->min);
    text_add(out, " to ");
    add_number(out, control->max);
    if (strcmp(control->unit, "1") != 0) text_format(out, " %s", control->unit);
    text_add(out, ", default ");
    add_number(out, control->default_value);
}

static void start_item(Text *out, const ItemName *item, const char *name) {
    text_format(out, "    %s, /* ", item->constant);
    add_quoted(out, name);
}

static void add_carrier(Text *out, const Rig *rig, const char *relation, int bone) {
    if (bone == NO_INDEX) return;
    text_add(out, relation);
    add_quoted(out, rig->bones[bone].name);
}

static void add_enums(Text *out, const Rig *rig, const AssetNames *names) {
    text_add(out, "/* The ranges are for sliders: controls are never clamped on the way in. */\nenum {\n");
    for (size_t i = 0; i < rig->control_count; i++) {
        start_item(out, &names->controls[i], rig->controls[i].name);
        describe_control(out, &rig->controls[i]);
        text_add(out, " */\n");
    }
    text_format(out, "    %s_CONTROL_COUNT\n};\n\n/* Parents come first. */\nenum {\n", names->upper);
    for (size_t i = 0; i < rig->bone_count; i++) {
        start_item(out, &names->bones[i], rig->bones[i].name);
        add_carrier(out, rig, ", child of ", rig->bones[i].parent);
        text_add(out, " */\n");
    }
    text_format(out, "    %s_BONE_COUNT\n};\n\nenum {\n", names->upper);
    for (size_t i = 0; i < rig->socket_count; i++) {
        start_item(out, &names->sockets[i], rig->sockets[i].name);
        add_carrier(out, rig, ", on ", rig->sockets[i].bone);
        text_add(out, " */\n");
    }
    text_format(out, "    %s_SOCKET_COUNT\n};\n\n", names->upper);
}

static void add_sizes(Text *out, const Program *program, const AssetNames *names) {
    const Rig *rig = program->rig;
    size_t instance_size = RIG_INSTANCE_REALS(rig->control_count, rig->bone_count, program->matrices != NULL);
    text_format(out,
                "enum {\n"
                "    %s_INSTANCE_SIZE = %zu, /* reals of storage for rig_instance_init */\n"
                "    %s_PART_COUNT = %zu /* opacities for rig_parts_step */\n"
                "};\n\n",
                names->upper, instance_size, names->upper, part_row_count(rig));
}

static void add_symbols(Text *out, const Program *program, const AssetNames *names) {
    static const char *const symbols[] = {"evaluate", "rig", "test_poses"};
    const char *lower = names->lower;
    for (size_t i = 0; i < COUNT_OF(symbols); i++)
        text_format(out, "#define %s_%s RIG_LINK_NAME(%s_%s)\n", lower, symbols[i], lower, symbols[i]);
    text_add(out,
             "\n/* Writes each bone's deformation, which takes its rest geometry to its pose in rig space.");
    if (program->matrices)
        text_add(out, "\n * This rig scales some bones; only rig_evaluate_matrices gives their scale.");
    text_format(out,
                " */\n"
                "void %s_evaluate(const rig_real *controls, rig_rigid *deform);\n\n"
                "extern const rig_def %s_rig;\n"
                "extern const rig_poses %s_test_poses; /* in %s.poses.c */\n\n",
                lower, lower, lower, names->file);
}

static void add_left_out(Text *out, const Rig *rig) {
    if (!rig->left_out_count) return;
    text_add(out, "/* Left out of the export, and so not moved by this code:\n");
    for (size_t i = 0; i < rig->left_out_count; i++) {
        text_add(out, " *   ");
        add_quoted(out, rig->left_out[i].name);
        text_add(out, " (");
        add_comment_text(out, rig->left_out[i].reason);
        text_add(out, ")\n");
    }
    text_add(out, " */\n");
}

void emit_header(Text *out, const Program *program, const AssetNames *names) {
    add_left_out(out, program->rig);
    text_format(out,
                "#ifndef RIGC_GENERATED_%s_H\n#define RIGC_GENERATED_%s_H\n\n"
                "#include \"rigc.h\"\n\n"
                "#if RIG_RUNTIME_VERSION < %d\n"
                "#error \"%s.h needs version %d or later of the rigc runtime\"\n"
                "#endif\n\n"
                "#ifdef __cplusplus\nextern \"C\" {\n#endif\n\n",
                names->upper, names->upper, RIG_RUNTIME_VERSION, names->file, RIG_RUNTIME_VERSION);
    add_enums(out, program->rig, names);
    add_sizes(out, program, names);
    add_symbols(out, program, names);
    text_add(out, "#ifdef __cplusplus\n}\n#endif\n\n#endif\n");
}
