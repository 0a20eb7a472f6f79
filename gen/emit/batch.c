#include "emit/batch.h"

#include <stdio.h>

#include "emit/writer.h"

static void declare_by_output(Text *out, const AssetNames *names, const char *what, const char *count) {
    char symbol[32];
    snprintf(symbol, sizeof symbol, "%s_batch", what);
    add_link_name(out, names->lower, symbol, names->layout);
    text_format(out,
                "/* An instance has the %s, and then the rig_status as a real: %s + 1 values. */\n"
                "void %s_%s(const rig_real *controls, rig_real *%s, size_t count);\n\n",
                what, count, names->lower, symbol, what);
}

static void write_header(Text *out, const Plan *plan) {
    const AssetNames *names = plan->names;
    size_t packed_count = plan->packed_count;
    const char *lower = names->lower, *upper = names->upper;
    text_format(out, "#ifndef RIGC_BATCH_OF_%s\n#define RIGC_BATCH_OF_%s\n\n", upper, upper);
    text_format(out, "#include \"%s.h\"\n#include \"rigc_batch.h\"\n\n", names->file);
    text_format(out,
                "/* Values an instance, for RIG_BATCH_SIZE. Full output has seven a bone: q.x, q.y, q.z, "
                "q.w, t.x, t.y, t.z.\n"
                " * Packed output has each varying one once; read it with rig_batch_packed_bone. */\n"
                "enum { %s_FULL_COUNT = 7 * %s_BONE_COUNT, %s_PACKED_COUNT = %zu };\n\n",
                upper, upper, upper, packed_count);
    static const char *const symbols[] = {"batch_layout", "evaluate_batch", "evaluate_packed"};
    for (size_t i = 0; i < COUNT_OF(symbols); i++)
        add_link_name(out, lower, symbols[i], names->layout + (uint32_t)packed_count);
    text_format(out,
                "\n#ifdef __cplusplus\nextern \"C\" {\n#endif\n\n"
                "extern const rig_batch_def %s_batch_layout;\n\n"
                "/* Both pose `count` instances, and may use the rest of the last block. The buffers must "
                "not overlap. */\n"
                "void %s_evaluate_batch(const rig_real *controls, rig_real *full, size_t count);\n"
                "void %s_evaluate_packed(const rig_real *controls, rig_real *packed, size_t count);\n\n",
                lower, lower, lower);
    if (plan->outputs_batch) declare_by_output(out, names, "outputs", "OUTPUT_COUNT");
    if (plan->jacobian_batch) declare_by_output(out, names, "jacobian", "OUTPUT_COUNT * CONTROL_COUNT");
    text_add(out, "#ifdef __cplusplus\n}\n#endif\n\n#endif\n");
}

static void write_layout(Text *out, const Plan *plan) {
    const Program *program = plan->program;
    const AssetNames *names = plan->names;
    size_t total = program->rig->bone_count * RIGID_SIZE;
    text_format(out, "\nstatic const int table_sources_of_%s[] = {", names->lower);
    for (size_t i = 0; i < total; i++)
        text_format(out, "%s%d,", i % RIGID_SIZE ? " " : "\n    ", plan->packed_sources[i]);
    text_format(out, "\n};\n\nstatic const rig_real table_constants_of_%s[] = {", names->lower);
    for (size_t i = 0; i < total; i++) {
        double number = 0;
        ir_is_const(program->ir, program->rigids[i], &number);
        text_add(out, i % RIGID_SIZE ? " " : "\n    ");
        if (number == 0 || number == 1) {
            text_add(out, number == 0 ? "0" : "1");
        } else {
            add_real(out, number);
        }
        text_add(out, ",");
    }
    const char *upper = names->upper;
    text_format(out,
                "\n};\n\nconst rig_batch_def %s_batch_layout = {\n"
                "    %s_CONTROL_COUNT, %s_BONE_COUNT, %s_PACKED_COUNT,\n"
                "    table_sources_of_%s, table_constants_of_%s};\n",
                names->lower, upper, upper, upper, names->lower, names->lower);
}

static void write_entry(Text *out, const AssetNames *names, const char *entry, const char *layout,
                        const char *constant) {
    text_format(
        out,
        "\nvoid %s_evaluate_%s(const rig_real *controls, rig_real *%s, size_t count) {\n"
        "    rig_lanes_for_each(%s_pose_of_%s, controls, %s_CONTROL_COUNT, %s, %s_%s_COUNT, count);\n}\n",
        names->lower, entry, layout, layout, names->lower, names->upper, layout, names->upper, constant);
}

static void write_entry_by_output(Text *out, const AssetNames *names, const char *what,
                                  const CFunction *function) {
    if (!function) return;
    text_format(out,
                "\nvoid %s_%s_batch(const rig_real *controls, rig_real *%s, size_t count) {\n"
                "    rig_lanes_for_each(%s, controls, %s_CONTROL_COUNT, %s, %zu, count);\n}\n",
                names->lower, what, what, function->name, names->upper, what, function->outputs.value_count);
}

void emit_batch(Text *header, Text *source, const Plan *plan) {
    const AssetNames *names = plan->names;
    write_header(header, plan);

    text_format(source, "/* The maths of %s.c, where the drivers are shown, on a vector of instances. */\n",
                names->file);
    text_format(source, "#include \"%s.batch.h\"\n\n#include \"rigc_lanes.h\"\n", names->file);
    write_functions(source, plan, IN_BATCH_FILE);
    write_entry(source, names, "batch", "full", "FULL");
    write_entry(source, names, "packed", "packed", "PACKED");
    write_entry_by_output(source, names, "outputs", plan->outputs_batch);
    write_entry_by_output(source, names, "jacobian", plan->jacobian_batch);
    write_layout(source, plan);
}
