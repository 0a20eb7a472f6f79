#include <float.h>

#include "emit/declarations.h"
#include "lower/curve.h"
#include "rigc_curve.h"

void add_reals(Text *out, const double *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (i > 0) text_add(out, ", ");
        bool is_small_whole = numbers[i] > -1e6 && numbers[i] < 1e6 && numbers[i] == (int)numbers[i];
        (is_small_whole ? add_number : add_real)(out, numbers[i]);
    }
}

static void add_string(Text *out, const char *string) {
    text_add(out, "RIG_TEXT(");
    add_c_string(out, string);
    text_add(out, ")");
}

static void add_vector(Text *out, rig_vec3 v) {
    text_add(out, "{");
    add_reals(out, (double[]){v.x, v.y, v.z}, 3);
    text_add(out, "}");
}

static void add_rigid(Text *out, rig_rigid rigid) {
    text_add(out, "{{");
    add_reals(out, (double[]){rigid.q.x, rigid.q.y, rigid.q.z, rigid.q.w}, 4);
    text_add(out, "}, ");
    add_vector(out, rigid.t);
    text_add(out, "}");
}

static const char *bool_text(bool value) {
    return value ? "true" : "false";
}

static const char *bone_text(const AssetNames *names, int bone) {
    return bone == NO_INDEX ? "-1" : names->bones[bone].constant;
}

// C has no empty arrays, so a table without rows is left out, and so is its field.
static void start_row(Text *out, size_t row, const char *type, const char *table) {
    if (row == 0) text_format(out, "\nstatic const %s table_%s[] = {\n", type, table);
    text_add(out, "    {");
}

static void start_named_row(Text *out, size_t row, const char *type, const char *table, const char *name) {
    start_row(out, row, type, table);
    add_string(out, name);
    text_add(out, ", ");
}

static void end_row(Text *out, size_t row, size_t count) {
    text_add(out, row + 1 < count ? "},\n" : "},\n};\n");
}

static void add_controls(Text *out, const rig_def *def) {
    for (size_t i = 0, count = (size_t)def->control_count; i < count; i++) {
        const rig_control *control = &def->controls[i];
        start_named_row(out, i, "rig_control", "controls", control->name);
        add_string(out, control->unit);
        text_add(out, ", ");
        add_reals(out, (double[]){control->min, control->max, control->default_value}, 3);
        end_row(out, i, count);
    }
}

static void add_bones(Text *out, const rig_def *def, const AssetNames *names) {
    for (size_t i = 0, count = (size_t)def->bone_count; i < count; i++) {
        const rig_bone *bone = &def->bones[i];
        start_named_row(out, i, "rig_bone", "bones", bone->name);
        text_format(out, "%s, %s,\n     ", bone_text(names, bone->parent), bool_text(bone->slides));
        add_rigid(out, bone->rest);
        text_add(out, ", ");
        add_reals(out, (double[]){bone->length, bone->ik_reach}, 2);
        end_row(out, i, count);
    }
}

static void add_sockets(Text *out, const rig_def *def, const AssetNames *names) {
    for (size_t i = 0, count = (size_t)def->socket_count; i < count; i++) {
        start_named_row(out, i, "rig_socket", "sockets", def->sockets[i].name);
        text_format(out, "%s,\n     ", bone_text(names, def->sockets[i].bone));
        add_rigid(out, def->sockets[i].rest);
        end_row(out, i, count);
    }
}

static void add_pins(Text *out, const rig_def *def, const AssetNames *names) {
    for (size_t i = 0, count = (size_t)def->pin_count; i < count; i++) {
        const rig_pin *pin = &def->pins[i];
        start_row(out, i, "rig_pin", "pins");
        text_format(out, "%s, %s,\n     ", bone_text(names, pin->bone), bone_text(names, pin->carrier));
        add_vector(out, pin->point);
        text_add(out, ", ");
        add_vector(out, pin->axis);
        end_row(out, i, count);
    }
}

// Returns what refers to the table.
static const char *add_strings(Text *out, const char *table, const char *const *strings, size_t count) {
    if (count == 0) return "NULL";
    text_format(out, "\nstatic const char *const %s[] = {\n", table);
    for (size_t i = 0; i < count; i++) {
        text_add(out, strings[i] ? "    " : "    NULL");
        if (strings[i]) add_string(out, strings[i]);
        text_add(out, ",\n");
    }
    text_add(out, "};\n");
    return table;
}

static void add_variants(Text *out, const Variants *variants, Arena *arena) {
    const char **materials = ARENA_NEW(arena, const char *, variants->finish_count);
    add_strings(out, "table_slots", variants->slots, variants->slot_count);
    for (size_t i = 0; i < variants->finish_count; i++)
        materials[i] = add_strings(out, arena_format(arena, "table_materials_%zu", i),
                                   variants->finishes[i].materials, variants->slot_count);
    for (size_t i = 0; i < variants->finish_count; i++) {
        start_named_row(out, i, "rig_variant", "variants", variants->finishes[i].name);
        text_add(out, materials[i]);
        end_row(out, i, variants->finish_count);
    }
}

// The heading on one line, and then a key on each.
static void add_curve(Text *out, CurveTable table) {
    for (size_t at = 0, width = RIG_CURVE_HEADING_SIZE; at < table.count; at += width, width = RIG_KEY_SIZE) {
        text_add(out, "    ");
        add_reals(out, table.numbers + at, width < table.count - at ? width : table.count - at);
        text_add(out, ",\n");
    }
}

static const char *rounding_text(const Rig *rig, const Track *track) {
    if (track->integer) return "RIG_ROUND_TOWARD_ZERO";
    return rig->controls[track->control].type == CONTROL_FLOAT ? "RIG_ROUND_NEVER" : "RIG_ROUND_NEAREST";
}

static void add_tracks(Text *out, const Rig *rig, size_t index, const AssetNames *names, Arena *arena) {
    const Sequence *sequence = &rig->sequences[index];
    for (size_t i = 0; i < sequence->track_count; i++) {
        const Track *track = &sequence->tracks[i];
        text_format(out, "\nstatic const rig_real table_curve_%zu_%zu[] = {\n", index, i);
        add_curve(out, curve_table(track->curve, arena));
        text_add(out, "};\n");
    }
    for (size_t i = 0; i < sequence->track_count; i++) {
        const Track *track = &sequence->tracks[i];
        bool is_limited = track->range[0] > -FLT_MAX || track->range[1] < FLT_MAX;
        start_row(out, i, "rig_track", arena_format(arena, "tracks_%zu", index));
        text_format(out, "%s, table_curve_%zu_%zu, %s, %s, ", names->controls[track->control].constant, index,
                    i, rounding_text(rig, track), bool_text(is_limited));
        add_reals(out, is_limited ? track->range : (double[]){0, 0}, 2);
        end_row(out, i, sequence->track_count);
    }
}

static void add_sequences(Text *out, const Rig *rig, const AssetNames *names, Arena *arena) {
    for (size_t i = 0; i < rig->sequence_count; i++)
        add_tracks(out, rig, i, names, arena);
    for (size_t i = 0; i < rig->sequence_count; i++) {
        const Sequence *sequence = &rig->sequences[i];
        double duration = (sequence->end - sequence->start) / sequence->fps;
        start_named_row(out, i, "rig_sequence", "sequences", sequence->name);
        add_reals(out, (double[]){duration, sequence->fps, sequence->start}, 3);
        text_format(out, ", %s, %zu",
                    sequence->track_count ? arena_format(arena, "table_tracks_%zu", i) : "NULL",
                    sequence->track_count);
        end_row(out, i, rig->sequence_count);
    }
}

size_t part_row_count(const Rig *rig) {
    size_t count = 0;
    for (size_t i = 0; i < rig->part_groups.group_count; i++)
        for (size_t j = 0; j < rig->part_groups.groups[i].part_count; j++)
            count += 1 + rig->part_groups.groups[i].parts[j].link_count;
    return count;
}

static void add_parts(Text *out, const Rig *rig, const AssetNames *names) {
    size_t row = 0, count = part_row_count(rig);
    for (size_t group = 0; group < rig->part_groups.group_count; group++) {
        for (size_t i = 0; i < rig->part_groups.groups[group].part_count; i++) {
            const Part *part = &rig->part_groups.groups[group].parts[i];
            size_t owner = row;
            start_named_row(out, row, "rig_part", "parts", part->name);
            text_format(out, "%zu, -1, %s", group, names->controls[part->control].constant);
            end_row(out, row++, count);
            for (size_t link = 0; link < part->link_count; link++) {
                start_named_row(out, row, "rig_part", "parts", part->links[link]);
                text_format(out, "%zu, %zu, -1", group, owner);
                end_row(out, row++, count);
            }
        }
    }
}

static void add_table_field(Text *out, const char *item, size_t count) {
    if (count > 0) text_format(out, "    .%ss = table_%ss,\n    .%s_count = %zu,\n", item, item, item, count);
}

static void add_string_field(Text *out, const char *field, const char *string) {
    if (!string) return;
    text_format(out, "    .%s = ", field);
    add_string(out, string);
    text_add(out, ",\n");
}

void emit_def(Text *out, const Program *program, const rig_def *def, const AssetNames *names, Arena *arena) {
    const Rig *rig = program->rig;
    add_controls(out, def);
    add_bones(out, def, names);
    add_sockets(out, def, names);
    add_pins(out, def, names);
    add_variants(out, &rig->variants, arena);
    add_sequences(out, rig, names, arena);
    add_parts(out, rig, names);

    text_format(out, "\nconst rig_def %s_rig = {\n", names->lower);
    add_string_field(out, "name", rig->asset);
    add_string_field(out, "mesh", rig->mesh);
    text_format(out, "    .evaluate = %s_evaluate,\n", names->lower);
    if (program->matrices) text_add(out, "    .evaluate_scaled = evaluate_matrices,\n");
    add_table_field(out, "control", rig->control_count);
    add_table_field(out, "bone", rig->bone_count);
    add_table_field(out, "socket", rig->socket_count);
    add_table_field(out, "pin", (size_t)def->pin_count);
    add_table_field(out, "slot", rig->variants.slot_count);
    add_table_field(out, "variant", rig->variants.finish_count);
    add_table_field(out, "sequence", rig->sequence_count);
    add_table_field(out, "part", part_row_count(rig));
    text_format(out, "    .default_variant = %d,\n    .fade_time = ", rig->variants.default_finish);
    add_real(out, rig->part_groups.fade_time);
    text_add(out, ",\n};\n");
}
