// <asset>_test_poses, with its tables.
#include "analysis/tables.h"
#include "emit/declarations.h"

static void add_inputs(TableWriter *writer, const rig_poses *poses) {
    size_t count = (size_t)poses->rig->control_count;
    table_open(writer, "rig_real", "inputs", "The controls, a pose a line.");
    for (size_t pose = 0; pose < (size_t)poses->count; pose++)
        table_reals(writer, poses->controls + pose * count, count);
    table_close(writer);
}

static void add_expected(TableWriter *writer, const rig_poses *poses) {
    const float *numbers = poses->expected;
    table_open(writer, "float", "expected",
               arena_format(writer->arena,
                            "From Blender, a bone a line: the deformation's %s, then the posed head.",
                            poses->floats_per_bone == RIGID_SIZE ? "quaternion" : "3x3 by rows"));
    for (int pose = 0; pose < poses->count; pose++) {
        text_format(writer->out, "    /* pose %d */\n", pose);
        for (int bone = 0; bone < poses->rig->bone_count; bone++, numbers += poses->floats_per_bone)
            table_floats(writer, numbers, (size_t)poses->floats_per_bone);
    }
    table_close(writer);
}

static const char *truth(bool value) {
    return value ? "true" : "false";
}

static void add_checks(TableWriter *writer, const rig_poses *poses) {
    size_t control_count = (size_t)poses->rig->control_count;
    if (control_count > 0) {
        table_open(writer, "rig_real", "settings", "The controls, a check a line.");
        for (int i = 0; i < poses->check_count; i++)
            table_reals(writer, poses->checks[i].controls, control_count);
        table_close(writer);
    }
    table_open(writer, "rig_check", "checks",
               "The map's own checks: the bone takes the point `rest` to `place`, in rig space and metres.");
    for (size_t i = 0; i < (size_t)poses->check_count; i++) {
        const rig_check *check = &poses->checks[i];
        const bool *measured = check->is_measured;
        row_open(writer, NULL);
        row_string(writer, "name", check->name);
        row_break(writer);
        if (control_count > 0)
            row_field(writer, "controls", "%s + %zu", table_name(writer, "settings"), i * control_count);
        row_bone(writer, "bone", check->bone);
        row_vector(writer, "rest", check->rest);
        row_vector(writer, "place", check->place);
        row_break(writer);
        row_field(writer, "is_measured", "{%s, %s, %s}", truth(measured[0]), truth(measured[1]),
                  truth(measured[2]));
        row_real(writer, "tolerance", check->tolerance);
        row_close(writer);
    }
    table_close(writer);
}

static void add_samples(TableWriter *writer, const rig_poses *poses) {
    table_open(writer, "rig_sample", "samples", "From Blender: the values of the sequences' tracks.");
    for (size_t i = 0; i < poses->sample_count; i++) {
        const rig_sample *sample = &poses->samples[i];
        row_open(writer, NULL);
        row_field(writer, "sequence", "%d", sample->sequence);
        row_field(writer, "track", "%d", sample->track);
        row_real(writer, "seconds", sample->seconds);
        row_real(writer, "value", sample->value);
        row_real(writer, "tolerance", sample->tolerance);
        row_close(writer);
    }
    table_close(writer);
}

static void add_output_settings(TableWriter *writer, const Rig *rig) {
    if (rig->control_count == 0 || rig->output_check_count == 0) return;
    table_open(writer, "rig_real", "output_settings", "The controls, a check of an output a line.");
    for (size_t i = 0; i < rig->output_check_count; i++)
        table_reals(writer, rig->output_checks[i].controls, rig->control_count);
    table_close(writer);
}

static void add_reading_table(TableWriter *writer, const rig_poses *poses) {
    size_t control_count = (size_t)poses->rig->control_count, checks = 0;
    table_open(writer, "rig_reading", "readings",
               "The outputs' values in the test poses, and in the map's own checks.");
    for (size_t i = 0; i < poses->reading_count; i++) {
        const rig_reading *reading = &poses->readings[i];
        row_open(writer, NULL);
        row_field(writer, "output", "%s", writer->names->outputs[reading->output].constant);
        row_real(writer, "value", reading->value);
        row_real(writer, "tolerance", reading->tolerance);
        if (reading->check) row_string(writer, "check", reading->check);
        if (control_count > 0)
            row_field(writer, "controls", "%s + %zu",
                      table_name(writer, reading->check ? "output_settings" : "inputs"),
                      reading->check ? checks++ * control_count
                                     : (size_t)(reading->controls - poses->controls));
        row_close(writer);
    }
    table_close(writer);
}

static void add_output_tests(TableWriter *writer, const rig_poses *poses, const Rig *rig) {
    add_output_settings(writer, rig);
    add_reading_table(writer, poses);
    text_format(writer->out,
                "\nstatic void judge_outputs_of_%s(rig_verdict *verdict, const rig_poses *poses) {\n"
                "    rig_real outputs[%s_OUTPUT_COUNT];\n"
                "    rig_verdict_outputs(verdict, poses, outputs);\n}\n",
                writer->names->lower, writer->names->upper);
}

void emit_poses(Text *out, const Plan *plan, Arena *arena) {
    const rig_poses *poses = build_poses(plan->program, plan->poses, arena);
    TableWriter writer = {.out = out, .names = plan->names, .arena = arena};
    bool has_controls = poses->count > 0 && poses->rig->control_count > 0;
    bool has_bones = poses->count > 0 && poses->rig->bone_count > 0;
    if (poses->sample_count > 0) text_add(out, "\n#include \"rigc_sequence.h\"\n");
    if (poses->reading_count > 0) text_add(out, "\n#include \"rigc_verdict.h\"\n");
    if (has_controls) add_inputs(&writer, poses);
    if (has_bones) add_expected(&writer, poses);
    if (poses->check_count > 0) add_checks(&writer, poses);
    if (poses->sample_count > 0) add_samples(&writer, poses);
    if (poses->reading_count > 0) add_output_tests(&writer, poses, plan->program->rig);

    const char *lower = plan->names->lower;
    text_format(out, "\nconst rig_poses %s_test_poses = {\n    .rig = &%s_rig,\n    .count = %d,\n", lower,
                lower, poses->count);
    if (has_controls) text_format(out, "    .controls = %s,\n", table_name(&writer, "inputs"));
    if (has_bones) text_format(out, "    .expected = %s,\n", table_name(&writer, "expected"));
    text_format(out, "    .floats_per_bone = %d,\n", poses->floats_per_bone);
    if (poses->check_count > 0)
        text_format(out, "    .checks = %s,\n    .check_count = %d,\n", table_name(&writer, "checks"),
                    poses->check_count);
    if (poses->sample_count > 0)
        text_format(out, "    .samples = %s,\n    .sample_count = %zu,\n    .play = rig_track_sample,\n",
                    table_name(&writer, "samples"), poses->sample_count);
    if (poses->reading_count > 0)
        text_format(
            out,
            "    .readings = %s,\n    .reading_count = %zu,\n    .judge_outputs = judge_outputs_of_%s,\n",
            table_name(&writer, "readings"), poses->reading_count, lower);
    if (poses->rounding > 0) {
        text_add(out, "    .rounding = ");
        add_real(out, poses->rounding);
        text_add(out, ",\n");
    }
    text_add(out, "};\n");
}
