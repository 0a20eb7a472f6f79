#include "emit/declarations.h"

static void add_controls(Text *out, const rig_poses *poses, const char *prefix) {
    size_t count = (size_t)poses->rig->control_count;
    text_format(out, "\n/* A pose a line. */\nstatic const rig_real table_inputs_of_%s[] = {\n", prefix);
    for (size_t pose = 0; pose < (size_t)poses->count; pose++) {
        text_add(out, "    ");
        add_reals(out, poses->controls + pose * count, count);
        text_add(out, ",\n");
    }
    text_add(out, "};\n");
}

static void add_expected(Text *out, const rig_poses *poses, const char *prefix) {
    const float *number = poses->expected;
    text_format(out, "\n/* From Blender, a bone a line: the deformation's %s, then the posed head. */\n",
                poses->floats_per_bone == RIGID_SIZE ? "quaternion" : "3x3 by rows");
    text_format(out, "static const float table_expected_of_%s[] = {\n", prefix);
    for (int pose = 0; pose < poses->count; pose++) {
        text_format(out, "/* pose %d */\n", pose);
        for (int bone = 0; bone < poses->rig->bone_count; bone++) {
            for (int i = 0; i < poses->floats_per_bone; i++, number++) {
                if (*number == 0 || *number == 1)
                    text_add(out, *number == 0 ? "0" : "1");
                else
                    add_float(out, *number);
                text_add(out, ",");
            }
            text_add(out, "\n");
        }
    }
    text_add(out, "};\n");
}

void emit_poses(Text *out, const rig_poses *poses, const AssetNames *names) {
    bool has_controls = poses->count > 0 && poses->rig->control_count > 0;
    bool has_bones = poses->count > 0 && poses->rig->bone_count > 0;
    text_format(out, "#include \"%s.h\"\n", names->file);
    if (has_controls) add_controls(out, poses, names->lower);
    if (has_bones) add_expected(out, poses, names->lower);

    const char *lower = names->lower;
    text_format(out, "\nconst rig_poses %s_test_poses = {\n    .rig = &%s_rig,\n    .count = %d,\n", lower,
                lower, poses->count);
    if (has_controls) text_format(out, "    .controls = table_inputs_of_%s,\n", lower);
    if (has_bones) text_format(out, "    .expected = table_expected_of_%s,\n", lower);
    text_format(out, "    .floats_per_bone = %d,\n};\n", poses->floats_per_bone);
}
