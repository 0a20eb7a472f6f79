#include <string.h>

#include "emit/declarations.h"
#include "emit/model.h"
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
    text_add(out, "enum {\n");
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
        add_carrier(out, rig, rig->sockets[i].is_rider ? ", riding on " : ", on ", rig->sockets[i].bone);
        text_add(out, " */\n");
    }
    text_format(out, "    %s_SOCKET_COUNT\n};\n\n", names->upper);
}

static void add_output_enum(Text *out, const Rig *rig, const AssetNames *names) {
    text_add(out, "enum {\n");
    for (size_t i = 0; i < rig->output_count; i++) {
        start_item(out, &names->outputs[i], rig->outputs[i].name);
        if (strcmp(rig->outputs[i].unit, "1") != 0) text_format(out, ", in %s", rig->outputs[i].unit);
        text_add(out, " */\n");
    }
    text_format(out, "    %s_OUTPUT_COUNT\n};\n\n", names->upper);
}

static void add_riders(Text *out, const Rig *rig, const AssetNames *names) {
    const ItemName *rider = names->riders_as_bones;
    for (size_t i = 0; i < rig->socket_count; i++) {
        if (!rig->sockets[i].is_rider) continue;
        if (rider == names->riders_as_bones)
            text_add(out, "/* A rider has its bone's deformation. Its own frame is the socket of its name. "
                          "*/\nenum {\n");
        else
            text_add(out, ",\n");
        text_format(out, "    %s = %s", rider++->constant, names->bones[rig->sockets[i].bone].constant);
    }
    if (rider != names->riders_as_bones) text_add(out, "\n};\n\n");
}

static void add_sizes(Text *out, const Program *program, const AssetNames *names) {
    const Rig *rig = program->rig;
    size_t instance_size = RIG_INSTANCE_REALS(rig->control_count, rig->output_count, program->probe_count,
                                              rig->bone_count, program->matrices != NULL);
    text_format(out,
                "enum {\n"
                "    %s_INSTANCE_SIZE = %zu, /* reals of storage for rig_instance_init */\n"
                "    %s_PART_COUNT = %zu /* opacities for rig_parts_step */\n"
                "};\n\n",
                names->upper, instance_size, names->upper, part_row_count(rig));
}

static void add_symbols(Text *out, const Program *program, const AssetNames *names) {
    static const char *const symbols[] = {"defaults", "evaluate", "rig"};
    const char *lower = names->lower;
    text_add(out, "/* The link names hold a hash of the enums, so code that was compiled for others fails to "
                  "link. */\n");
    for (size_t i = 0; i < COUNT_OF(symbols); i++)
        add_link_name(out, lower, symbols[i], names->layout);
    if (program->rig->control_count)
        text_format(out, "\nextern const rig_real %s_defaults[%s_CONTROL_COUNT];\n", lower, names->upper);
    else
        text_format(out, "\nextern const rig_real %s_defaults[1];\n", lower);
    text_add(out,
             "\n/* Writes each bone's deformation, which takes its rest geometry to its pose in rig space.");
    if (program->matrices)
        text_add(out, "\n * This rig scales some bones; only rig_evaluate_matrices gives their scale.");
    text_format(out,
                " */\n"
                "void %s_evaluate(const rig_real *controls, rig_rigid *deform);\n\n"
                "extern const rig_def %s_rig;\n\n",
                lower, lower);
}

static void add_outputs_function(Text *out, const AssetNames *names) {
    add_link_name(out, names->lower, "outputs", names->layout);
    text_format(out,
                "/* Writes %s_OUTPUT_COUNT numbers, and computes only what they need. */\n"
                "rig_status %s_outputs(const rig_real *controls, rig_real *outputs);\n\n",
                names->upper, names->lower);
}

static void add_probes(Text *out, const Program *program, const AssetNames *names) {
    text_format(out, "enum { %s_PROBE_COUNT = %zu };\n\n", names->upper, program->probe_count);
    add_link_name(out, names->lower, "rays", names->layout);
    text_add(out,
             "/* Writes where to look for the ground, in rig space. Each ray's hit goes into a control:\n");
    for (size_t i = 0; i < program->probe_count; i++) {
        const Probe *probe = &program->probes[i];
        text_format(out, " *   %zu: its %c into %s\n", i, "xyz"[probe->axis],
                    names -> controls[probe->height].constant);
    }
    text_format(out, " */\nvoid %s_rays(const rig_real *controls, rig_ray *rays);\n\n", names->lower);
}

static void add_test_poses(Text *out, const AssetNames *names, HeaderOffer offer) {
    add_link_name(out, names->lower, "test_poses", names->layout);
    text_format(out, "extern const rig_poses %s_test_poses; /* in %s%s */\n\n", names->lower, names->file,
                offer == OFFER_ALL ? ".poses.c" : ".c");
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

static void add_gates(Text *out, const Plan *plan) {
    text_format(out,
                "#if RIG_RUNTIME_VERSION != %d\n"
                "#error \"%s.h is for another version of the rigc runtime; run rigc gen again\"\n"
                "#endif\n#define RIG_VERSION_MATCHES\n\n",
                RIG_RUNTIME_VERSION, plan->names->file);
    if (!plan->float_refusal) return;
    text_add(out, "#ifdef RIG_FLOAT\n#error ");
    add_c_string(out, plan->float_refusal);
    text_add(out, "\n#endif\n\n");
}

void emit_header(Text *out, const Plan *plan, HeaderOffer offer, Arena *arena) {
    static const char *const includes[] = {
        [OFFER_POSING] = "#include \"rigc_def.h\"\n#include \"rigc_geometry.h\"\n",
        [OFFER_SELFTEST] = "#include \"rigc_core.h\"\n",
        [OFFER_ALL] = "#include \"rigc.h\"\n",
    };
    const Program *program = plan->program;
    const AssetNames *names = plan->names;
    add_left_out(out, program->rig);
    add_guide(out, plan, arena);
    text_format(out, "#ifndef RIGC_GENERATED_%s_H\n#define RIGC_GENERATED_%s_H\n\n%s\n", names->upper,
                names->upper, includes[offer]);
    add_gates(out, plan);
    text_add(out, "#ifdef __cplusplus\nextern \"C\" {\n#endif\n\n");
    add_enums(out, program->rig, names);
    add_riders(out, program->rig, names);
    add_output_enum(out, program->rig, names);
    add_sizes(out, program, names);
    add_symbols(out, program, names);
    if (plan->outputs) add_outputs_function(out, names);
    if (plan->rays) add_probes(out, program, names);
    if (offer >= OFFER_SELFTEST) add_test_poses(out, names, offer);
    if (offer == OFFER_ALL) declare_model(out, plan);
    text_add(out, "#ifdef __cplusplus\n}\n#endif\n\n#endif\n");
}
