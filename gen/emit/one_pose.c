// The functions that pose one instance.
#include <string.h>

#include "emit/code.h"
#include "emit/writer.h"

static void write_counts(Text *out, const Ir *ir, IrOutputs outputs, const char *unit) {
    IrCounts counts = ir_count(ir, outputs.values, outputs.group_count * outputs.group_size);
    text_format(out,
                "/* %zu operations %s: %zu add, %zu multiply, %zu divide, %zu root, %zu trigonometric,\n"
                " * %zu compare or select, %zu call, %zu other. */\n",
                counts.total, unit, counts.adds, counts.multiplies, counts.divides, counts.roots,
                counts.trigonometry, counts.comparisons, counts.calls, counts.others);
}

static void write_rigid(Writer *writer, size_t bone) {
    text_format(writer->out, "    rig_put_rigid(&deform[%s]", writer->names->bones[bone].constant);
    write_arguments(writer, &writer->plan->outputs.values[bone * RIGID_SIZE], RIGID_SIZE);
}

static void write_matrix(Writer *writer, size_t bone) {
    for (size_t row = 0; row < 3; row++) {
        text_format(writer->out, "    rig_put_row(matrices, %s, %zu", writer->names->bones[bone].constant,
                    row);
        write_arguments(writer, &writer->plan->outputs.values[bone * MATRIX_SIZE + row * 4], 4);
    }
}

static IrOutputs with_bundled_angles(Ir *ir, IrOutputs outputs, Arena *arena) {
    size_t count = outputs.group_count * outputs.group_size;
    if (count == 0) return outputs;
    IrValue *values = memcpy(ARENA_NEW(arena, IrValue, count), outputs.values, count * sizeof *values);
    ir_bundle_angles(ir, values, count);
    outputs.values = values;
    return outputs;
}

void emit_evaluate(Text *out, const Program *program, const AssetNames *names, const EmitOptions *options,
                   Arena *arena) {
    size_t bone_count = program->rig->bone_count;
    FunctionPlan rigid = {
        .name = arena_format(arena, "%s_evaluate", names->lower),
        .qualifiers = "",
        .output_type = "rig_rigid",
        .output = "deform",
        .comments = true,
        .outputs = {program->rigids, bone_count, RIGID_SIZE},
        .order = options->tuning == TUNE_SIZE ? ORDER_BY_OUTPUT : ORDER_BY_LATENCY,
        .write_outputs = write_rigid,
    };
    FunctionPlan affine = rigid;
    affine.name = arena_format(arena, "matrices_of_%s", names->lower);
    affine.qualifiers = "static ";
    affine.output_type = "rig_real";
    affine.output = "matrices";
    affine.outputs = (IrOutputs){program->matrices, program->matrices ? bone_count : 0, MATRIX_SIZE};
    affine.write_outputs = write_matrix;

    write_counts(out, program->ir, rigid.outputs, "a pose");
    if (program->matrices) write_counts(out, program->ir, affine.outputs, "for matrices");
    if (options->tuning == TUNE_SPEED) {
        rigid.outputs = with_bundled_angles(program->ir, rigid.outputs, arena);
        affine.outputs = with_bundled_angles(program->ir, affine.outputs, arena);
    }
    text_add(out, "\n#include \"rigc_generated.h\"\n");
    write_solver_includes(out, program->ir, rigid.outputs);
    write_solver_includes(out, program->ir, affine.outputs);
    write_function(out, program, names, &rigid);
    if (program->matrices) write_function(out, program, names, &affine);
}
