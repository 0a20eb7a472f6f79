#include <float.h>

#include "emit/declarations.h"
#include "lower/drivers/curve.h"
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

typedef struct {
    Text *out;
    const Rig *rig;
    const rig_def *def;
    const AssetNames *names;
    Arena *arena;
} DefWriter;

// It has the asset's name in it, so that several rigs can be compiled as one file.
static const char *table_name(const DefWriter *writer, const char *table) {
    return arena_format(writer->arena, "table_%s_of_%s", table, writer->names->lower);
}

// C has no empty arrays, so a table without rows is left out, and so is its field.
static void start_row(const DefWriter *writer, size_t row, const char *type, const char *table) {
    if (row == 0) text_format(writer->out, "\nstatic const %s %s[] = {\n", type, table_name(writer, table));
    text_add(writer->out, "    {");
}

static void start_named_row(const DefWriter *writer, size_t row, const char *type, const char *table,
                            const char *name) {
    start_row(writer, row, type, table);
    add_string(writer->out, name);
    text_add(writer->out, ", ");
}

static void end_row(Text *out, size_t row, size_t count) {
    text_add(out, row + 1 < count ? "},\n" : "},\n};\n");
}

static void add_controls(const DefWriter *writer) {
    Text *out = writer->out;
    for (size_t i = 0, count = writer->rig->control_count; i < count; i++) {
        const rig_control *control = &writer->def->controls[i];
        start_named_row(writer, i, "rig_control", "controls", control->name);
        add_string(out, control->unit);
        text_add(out, ", ");
        add_reals(out, (double[]){control->min, control->max, control->default_value}, 3);
        end_row(out, i, count);
    }
}

static void add_bones(const DefWriter *writer) {
    Text *out = writer->out;
    for (size_t i = 0, count = writer->rig->bone_count; i < count; i++) {
        const rig_bone *bone = &writer->def->bones[i];
        start_named_row(writer, i, "rig_bone", "bones", bone->name);
        text_format(out, "%s, %s,\n     ", bone_text(writer->names, bone->parent), bool_text(bone->slides));
        add_rigid(out, bone->rest);
        text_add(out, ", ");
        add_reals(out, (double[]){bone->length, bone->ik_reach}, 2);
        end_row(out, i, count);
    }
}

static void add_sockets(const DefWriter *writer) {
    Text *out = writer->out;
    for (size_t i = 0, count = writer->rig->socket_count; i < count; i++) {
        const rig_socket *socket = &writer->def->sockets[i];
        start_named_row(writer, i, "rig_socket", "sockets", socket->name);
        text_format(out, "%s,\n     ", bone_text(writer->names, socket->bone));
        add_rigid(out, socket->rest);
        end_row(out, i, count);
    }
}

static void add_pins(const DefWriter *writer) {
    Text *out = writer->out;
    for (size_t i = 0, count = (size_t)writer->def->pin_count; i < count; i++) {
        const rig_pin *pin = &writer->def->pins[i];
        start_row(writer, i, "rig_pin", "pins");
        text_format(out, "%s, %s,\n     ", bone_text(writer->names, pin->bone),
                    bone_text(writer->names, pin->carrier));
        add_vector(out, pin->point);
        text_add(out, ", ");
        add_vector(out, pin->axis);
        end_row(out, i, count);
    }
}

// Returns what refers to the table.
static const char *add_strings(const DefWriter *writer, const char *table, const char *const *strings,
                               size_t count) {
    if (count == 0) return "NULL";
    Text *out = writer->out;
    const char *name = table_name(writer, table);
    text_format(out, "\nstatic const char *const %s[] = {\n", name);
    for (size_t i = 0; i < count; i++) {
        text_add(out, strings[i] ? "    " : "    NULL");
        if (strings[i]) add_string(out, strings[i]);
        text_add(out, ",\n");
    }
    text_add(out, "};\n");
    return name;
}

static void add_variants(const DefWriter *writer) {
    const Variants *variants = &writer->rig->variants;
    const char **materials = ARENA_NEW(writer->arena, const char *, variants->finish_count);
    add_strings(writer, "slots", variants->slots, variants->slot_count);
    for (size_t i = 0; i < variants->finish_count; i++) {
        const char *table = arena_format(writer->arena, "materials_%zu", i);
        materials[i] = add_strings(writer, table, variants->finishes[i].materials, variants->slot_count);
    }
    for (size_t i = 0; i < variants->finish_count; i++) {
        start_named_row(writer, i, "rig_variant", "variants", variants->finishes[i].name);
        text_add(writer->out, materials[i]);
        end_row(writer->out, i, variants->finish_count);
    }
}

// The heading on one line, and then a key on each. Returns the table's name.
static const char *add_curve(const DefWriter *writer, const Sequence *sequence, const Track *track) {
    Text *out = writer->out;
    CurveTable table = curve_table(track->curve, writer->arena);
    const char *name = table_name(writer, arena_format(writer->arena, "curve_%td_%d",
                                                       sequence - writer->rig->sequences, track->control));
    text_add(out, "\n/* ");
    add_comment_text(out, arena_format(writer->arena, "\"%s\" in \"%s\"",
                                       writer->rig->controls[track->control].name, sequence->name));
    text_format(out, ", laid out as in rigc_curve.h */\nstatic const rig_real %s[] = {\n", name);
    for (size_t at = 0, width = RIG_CURVE_HEADING_SIZE; at < table.count; at += width, width = RIG_KEY_SIZE) {
        text_add(out, "    ");
        add_reals(out, table.numbers + at, width < table.count - at ? width : table.count - at);
        text_add(out, ",\n");
    }
    text_add(out, "};\n");
    return name;
}

static const char *rounding_text(const Rig *rig, const Track *track) {
    if (track->integer) return "RIG_ROUND_TOWARD_ZERO";
    return rig->controls[track->control].type == CONTROL_FLOAT ? "RIG_ROUND_NEVER" : "RIG_ROUND_NEAREST";
}

// Returns what refers to the table.
static const char *add_tracks(const DefWriter *writer, size_t index) {
    const Sequence *sequence = &writer->rig->sequences[index];
    const char *table = arena_format(writer->arena, "tracks_%zu", index);
    const char **curves = ARENA_NEW(writer->arena, const char *, sequence->track_count);
    for (size_t i = 0; i < sequence->track_count; i++)
        curves[i] = add_curve(writer, sequence, &sequence->tracks[i]);
    for (size_t i = 0; i < sequence->track_count; i++) {
        const Track *track = &sequence->tracks[i];
        bool is_limited = track->range[0] > -FLT_MAX || track->range[1] < FLT_MAX;
        start_row(writer, i, "rig_track", table);
        text_format(writer->out, "%s, %s, %s, %s, ", writer->names->controls[track->control].constant,
                    curves[i], rounding_text(writer->rig, track), bool_text(is_limited));
        add_reals(writer->out, is_limited ? track->range : (double[]){0, 0}, 2);
        end_row(writer->out, i, sequence->track_count);
    }
    return sequence->track_count ? table_name(writer, table) : "NULL";
}

static void add_sequences(const DefWriter *writer) {
    const Rig *rig = writer->rig;
    const char **tracks = ARENA_NEW(writer->arena, const char *, rig->sequence_count);
    for (size_t i = 0; i < rig->sequence_count; i++)
        tracks[i] = add_tracks(writer, i);
    for (size_t i = 0; i < rig->sequence_count; i++) {
        const Sequence *sequence = &rig->sequences[i];
        double duration = (sequence->end - sequence->start) / sequence->fps;
        start_named_row(writer, i, "rig_sequence", "sequences", sequence->name);
        add_reals(writer->out, (double[]){duration, sequence->fps, sequence->start}, 3);
        text_format(writer->out, ", %s, %zu", tracks[i], sequence->track_count);
        end_row(writer->out, i, rig->sequence_count);
    }
}

size_t part_row_count(const Rig *rig) {
    size_t count = 0;
    for (size_t i = 0; i < rig->part_groups.group_count; i++)
        for (size_t j = 0; j < rig->part_groups.groups[i].part_count; j++)
            count += 1 + rig->part_groups.groups[i].parts[j].link_count;
    return count;
}

static void add_parts(const DefWriter *writer) {
    const PartGroups *all = &writer->rig->part_groups;
    size_t row = 0, count = part_row_count(writer->rig);
    for (size_t group = 0; group < all->group_count; group++) {
        for (size_t i = 0; i < all->groups[group].part_count; i++) {
            const Part *part = &all->groups[group].parts[i];
            size_t owner = row;
            start_named_row(writer, row, "rig_part", "parts", part->name);
            text_format(writer->out, "%zu, -1, %s", group, writer->names->controls[part->control].constant);
            end_row(writer->out, row++, count);
            for (size_t link = 0; link < part->link_count; link++) {
                start_named_row(writer, row, "rig_part", "parts", part->links[link]);
                text_format(writer->out, "%zu, %zu, -1", group, owner);
                end_row(writer->out, row++, count);
            }
        }
    }
}

static void add_table_field(const DefWriter *writer, const char *item, size_t count) {
    const char *table = arena_format(writer->arena, "%ss", item);
    if (count > 0)
        text_format(writer->out, "    .%s = %s,\n    .%s_count = %zu,\n", table, table_name(writer, table),
                    item, count);
}

static void add_string_field(Text *out, const char *field, const char *string) {
    if (!string) return;
    text_format(out, "    .%s = ", field);
    add_string(out, string);
    text_add(out, ",\n");
}

void emit_def(Text *out, const Program *program, const rig_def *def, const AssetNames *names, Arena *arena) {
    const Rig *rig = program->rig;
    const DefWriter writer = {out, rig, def, names, arena};
    add_controls(&writer);
    add_bones(&writer);
    add_sockets(&writer);
    add_pins(&writer);
    add_variants(&writer);
    add_sequences(&writer);
    add_parts(&writer);

    text_format(out, "\nconst rig_def %s_rig = {\n", names->lower);
    add_string_field(out, "name", rig->asset);
    add_string_field(out, "mesh", rig->mesh);
    text_format(out, "    .evaluate = %s_evaluate,\n", names->lower);
    if (program->matrices) text_format(out, "    .evaluate_scaled = matrices_of_%s,\n", names->lower);
    add_table_field(&writer, "control", rig->control_count);
    add_table_field(&writer, "bone", rig->bone_count);
    add_table_field(&writer, "socket", rig->socket_count);
    add_table_field(&writer, "pin", (size_t)def->pin_count);
    add_table_field(&writer, "slot", rig->variants.slot_count);
    add_table_field(&writer, "variant", rig->variants.finish_count);
    add_table_field(&writer, "sequence", rig->sequence_count);
    add_table_field(&writer, "part", part_row_count(rig));
    text_format(out, "    .default_variant = %d,\n    .fade_time = ", rig->variants.default_finish);
    add_real(out, rig->part_groups.fade_time);
    text_add(out, ",\n};\n");
}
