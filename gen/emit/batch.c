// The functions that pose many instances, with full and with packed output.
#include <stdlib.h>

#include "emit/code.h"
#include "emit/writer.h"

// The packed output: each varying value once, whatever its sign, in order of first use.
typedef struct {
    int *sources;    // RIGID_SIZE a bone, as in rig_batch_def
    IrValue *stored; // RIGID_SIZE a bone: the value where it is first used, otherwise IR_ZERO
    size_t count;
} Packing;

static Packing pack(const Program *program, Arena *arena) {
    size_t total = program->rig->bone_count * RIGID_SIZE;
    Packing packing = {ARENA_NEW(arena, int, total), ARENA_NEW(arena, IrValue, total), 0};
    int *source_of = ARENA_NEW(arena, int, ir_size(program->ir));
    for (size_t i = 0; i < total; i++) {
        IrValue value = program->rigids[i];
        if (ir_is_const(program->ir, value, NULL)) continue;
        double factor;
        IrValue base = ir_split_factor(program->ir, value, &factor);
        if (factor == -1) value = base;
        if (!source_of[value]) {
            source_of[value] = (int)++packing.count;
            packing.stored[i] = value;
        }
        packing.sources[i] = factor == -1 ? -source_of[value] : source_of[value];
    }
    return packing;
}

static void write_full(Writer *writer, size_t bone) {
    text_format(writer->out, "    rig_lanes_put_rigid(out, %s", writer->names->bones[bone].constant);
    write_arguments(writer, &writer->program->rigids[bone * RIGID_SIZE], RIGID_SIZE);
}

static void write_packed(Writer *writer, size_t bone) {
    const Packing *packing = writer->plan->context;
    for (size_t i = bone * RIGID_SIZE; i < (bone + 1) * RIGID_SIZE; i++) {
        if (packing->stored[i] == IR_ZERO) continue;
        text_format(writer->out, "    rig_lanes_store(out, %d", abs(packing->sources[i]) - 1);
        write_arguments(writer, &packing->stored[i], 1);
    }
}

static void write_header(Text *out, const AssetNames *names, size_t packed_count) {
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
        text_format(out, "#define %s_%s RIG_LINK_NAME(%s_%s)\n", lower, symbols[i], lower, symbols[i]);
    text_format(out,
                "\n#ifdef __cplusplus\nextern \"C\" {\n#endif\n\n"
                "extern const rig_batch_def %s_batch_layout;\n\n"
                "/* Both pose `count` instances, and may use the rest of the last block. The buffers must "
                "not overlap. */\n"
                "void %s_evaluate_batch(const rig_real *controls, rig_real *full, size_t count);\n"
                "void %s_evaluate_packed(const rig_real *controls, rig_real *packed, size_t count);\n\n"
                "#ifdef __cplusplus\n}\n#endif\n\n#endif\n",
                lower, lower, lower);
}

static void write_layout(Text *out, const Program *program, const AssetNames *names, const Packing *packing) {
    size_t total = program->rig->bone_count * RIGID_SIZE;
    text_format(out, "\nstatic const int table_sources_of_%s[] = {", names->lower);
    for (size_t i = 0; i < total; i++)
        text_format(out, "%s%d,", i % RIGID_SIZE ? " " : "\n    ", packing->sources[i]);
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

void emit_batch(Text *header, Text *source, const Program *program, const AssetNames *names,
                const EmitOptions *options, Arena *arena) {
    Packing packing = pack(program, arena);
    write_header(header, names, packing.count);

    size_t bone_count = program->rig->bone_count;
    FunctionPlan full = {
        .name = arena_format(arena, "full_pose_of_%s", names->lower),
        .qualifiers = "static ",
        .output_type = "rig_real",
        .output = "out",
        .lanes = true,
        .outputs = {program->rigids, bone_count, RIGID_SIZE},
        .order = options->tuning == TUNE_SIZE ? ORDER_BY_OUTPUT : ORDER_BY_LATENCY,
        .write_outputs = write_full,
    };
    FunctionPlan packed = full;
    packed.name = arena_format(arena, "packed_pose_of_%s", names->lower);
    packed.outputs.values = packing.stored;
    packed.write_outputs = write_packed;
    packed.context = &packing;

    text_format(source, "#include \"%s.batch.h\"\n\n#include \"rigc_lanes.h\"\n", names->file);
    write_solver_includes(source, program->ir, full.outputs);
    text_format(source, "\n/* The maths of %s.c, where the drivers are shown, on a vector of instances. */\n",
                names->file);
    write_function(source, program, names, &full);
    write_function(source, program, names, &packed);
    write_entry(source, names, "batch", "full", "FULL");
    write_entry(source, names, "packed", "packed", "PACKED");
    write_layout(source, program, names, &packing);
}
