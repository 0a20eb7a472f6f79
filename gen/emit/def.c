// <asset>_defaults, and <asset>_rig with its tables.
#include "analysis/tables.h"
#include "emit/declarations.h"

static void add_defaults(const TableWriter *writer, const Rig *rig) {
    Text *out = writer->out;
    text_format(out, "\nconst rig_real %s_defaults[] = {\n", writer->names->lower);
    for (size_t i = 0; i < rig->control_count; i++) {
        text_format(out, "    [%s] = ", writer->names->controls[i].constant);
        add_table_real(out, rig->controls[i].default_value);
        text_add(out, ",\n");
    }
    text_add(out, rig->control_count ? "};\n" : "    0, /* C has no empty arrays */\n};\n");
}

static void add_controls(TableWriter *writer, const rig_def *def) {
    if (def->control_count == 0) return;
    table_open(writer, "rig_control", "controls", "Controls, with the ranges of their sliders.");
    for (int i = 0; i < def->control_count; i++) {
        const rig_control *control = &def->controls[i];
        row_open(writer, writer->names->controls[i].constant);
        row_string(writer, "name", control->name);
        row_string(writer, "unit", control->unit);
        row_break(writer);
        row_real(writer, "min", control->min);
        row_real(writer, "max", control->max);
        row_real(writer, "default_value", control->default_value);
        row_close(writer);
    }
    table_close(writer);
}

static void add_outputs(TableWriter *writer, const rig_def *def) {
    static const char *const kinds[] = {"NOTHING", "SHAPE_KEY", "HIDDEN", "MATERIAL", "LIGHT", "MODIFIER"};
    if (def->output_count == 0) return;
    table_open(writer, "rig_output", "outputs", "Outputs, with what each one drives in Blender.");
    for (int i = 0; i < def->output_count; i++) {
        const rig_output *output = &def->outputs[i];
        row_open(writer, writer->names->outputs[i].constant);
        row_string(writer, "name", output->name);
        row_string(writer, "unit", output->unit);
        row_break(writer);
        row_field(writer, "drives", "RIG_DRIVES_%s", kinds[output->drives]);
        if (output->owner) row_string(writer, "owner", output->owner);
        if (output->item) row_string(writer, "item", output->item);
        row_close(writer);
    }
    table_close(writer);
}

static void add_bones(TableWriter *writer, const rig_def *def) {
    if (def->bone_count == 0) return;
    table_open(writer, "rig_bone", "bones",
               "Bones at rest, in rig space and metres: q is the orientation (x, y, z, w) and t the head.");
    for (int i = 0; i < def->bone_count; i++) {
        const rig_bone *bone = &def->bones[i];
        row_open(writer, writer->names->bones[i].constant);
        row_string(writer, "name", bone->name);
        if (bone->blender_name) row_string(writer, "blender_name", bone->blender_name);
        row_break(writer);
        row_bone(writer, "parent", bone->parent);
        row_real(writer, "length", bone->length);
        if (bone->is_object) row_field(writer, "is_object", "true");
        if (bone->needs_joint) row_field(writer, "needs_joint", "true");
        if (bone->slides) row_field(writer, "slides", "true");
        if (bone->ik_reach > 0) row_real(writer, "ik_reach", bone->ik_reach);
        row_rest(writer, bone->rest);
        row_close(writer);
    }
    table_close(writer);
}

static void add_sockets(TableWriter *writer, const rig_def *def) {
    if (def->socket_count == 0) return;
    table_open(writer, "rig_socket", "sockets",
               "Sockets in rig space, as they stand with their bones at rest.");
    for (int i = 0; i < def->socket_count; i++) {
        const rig_socket *socket = &def->sockets[i];
        row_open(writer, writer->names->sockets[i].constant);
        row_string(writer, "name", socket->name);
        if (socket->blender_name) row_string(writer, "blender_name", socket->blender_name);
        row_break(writer);
        row_bone(writer, "bone", socket->bone);
        if (socket->is_rider) row_field(writer, "is_rider", "true");
        row_rest(writer, socket->rest);
        row_close(writer);
    }
    table_close(writer);
}

static void add_pins(TableWriter *writer, const rig_def *def) {
    if (def->pin_count == 0) return;
    table_open(writer, "rig_pin", "pins",
               "Pins: a point on the carrier holds the bone by its head or, given an axis, on that line.");
    for (int i = 0; i < def->pin_count; i++) {
        const rig_pin *pin = &def->pins[i];
        row_open(writer, NULL);
        row_bone(writer, "bone", pin->bone);
        row_bone(writer, "carrier", pin->carrier);
        row_vector(writer, "point", pin->point);
        if (pin->axis.x != 0 || pin->axis.y != 0 || pin->axis.z != 0) row_vector(writer, "axis", pin->axis);
        row_close(writer);
    }
    table_close(writer);
}

static void add_probes(TableWriter *writer, const Program *program) {
    if (program->probe_count == 0) return;
    table_open(writer, "rig_probe", "probes",
               "Probes for the ground, with the controls that take their hits.");
    FOR_EACH (const Probe, probe, program->probes, program->probe_count) {
        const char *normal[3];
        for (int i = 0; i < 3; i++)
            normal[i] =
                probe->normal[i] == NO_INDEX ? "-1" : writer->names->controls[probe->normal[i]].constant;
        row_open(writer, NULL);
        row_bone(writer, "bone", probe->bone);
        row_field(writer, "height", "%s", writer->names->controls[probe->height].constant);
        row_break(writer);
        row_field(writer, "axis", "%d", probe->axis);
        row_field(writer, "normal", "{%s, %s, %s}", normal[0], normal[1], normal[2]);
        row_real(writer, "reach", probe->reach);
        if (probe->looks_behind) row_field(writer, "looks_behind", "true");
        row_close(writer);
    }
    table_close(writer);
}

// Returns what refers to the table.
static const char *add_strings(TableWriter *writer, const char *table, const char *about,
                               const char *const *strings, size_t count) {
    if (count == 0) return "NULL";
    const char *name = table_open(writer, "char *const", table, about);
    for (size_t i = 0; i < count; i++) {
        text_add(writer->out, strings[i] ? "    " : "    NULL");
        if (strings[i]) add_table_string(writer->out, strings[i]);
        text_add(writer->out, ",\n");
    }
    table_close(writer);
    return name;
}

static void add_variants(TableWriter *writer, const Variants *variants) {
    add_strings(writer, "slots", "The mesh's material slots.", variants->slots, variants->slot_count);
    if (variants->finish_count == 0) return;
    const char **materials = ARENA_NEW(writer->arena, const char *, variants->finish_count);
    for (size_t i = 0; i < variants->finish_count; i++) {
        const Finish *finish = &variants->finishes[i];
        materials[i] =
            add_strings(writer, arena_format(writer->arena, "materials_%zu", i),
                        arena_format(writer->arena, "Each slot's material in \"%s\".", finish->name),
                        finish->materials, variants->slot_count);
    }
    table_open(writer, "rig_variant", "variants", "Variants.");
    for (size_t i = 0; i < variants->finish_count; i++) {
        row_open(writer, NULL);
        row_string(writer, "name", variants->finishes[i].name);
        row_field(writer, "materials", "%s", materials[i]);
        row_close(writer);
    }
    table_close(writer);
}

size_t part_row_count(const Rig *rig) {
    size_t count = 0;
    for (size_t i = 0; i < rig->part_groups.group_count; i++)
        for (size_t j = 0; j < rig->part_groups.groups[i].part_count; j++)
            count += 1 + rig->part_groups.groups[i].parts[j].link_count;
    return count;
}

typedef struct {
    NameTable names;
    int *first_rows; // by the name's number
    int count;
} PartRows;

static void add_part(TableWriter *writer, PartRows *rows, const char *name, size_t group, int owner,
                     const char *control) {
    if (names_find(&rows->names, name) < 0) {
        rows->first_rows[rows->names.count] = rows->count;
        names_add(&rows->names, writer->arena, name);
    }
    rows->count++;
    row_open(writer, NULL);
    row_string(writer, "name", name);
    row_field(writer, "group", "%zu", group);
    row_field(writer, "owner", "%d", owner);
    row_field(writer, "control", "%s", control);
    row_field(writer, "first", "%d", rows->first_rows[names_find(&rows->names, name)]);
    row_close(writer);
}

static void add_parts(TableWriter *writer, const Rig *rig) {
    const PartGroups *all = &rig->part_groups;
    if (all->group_count == 0) return;
    table_open(writer, "rig_part", "parts", "Parts, group by group. A linked part names its owner's row.");
    PartRows rows = {.first_rows = ARENA_NEW(writer->arena, int, part_row_count(rig))};
    for (size_t group = 0; group < all->group_count; group++) {
        for (size_t i = 0; i < all->groups[group].part_count; i++) {
            const Part *part = &all->groups[group].parts[i];
            int row = rows.count;
            add_part(writer, &rows, part->name, group, -1, writer->names->controls[part->control].constant);
            for (size_t link = 0; link < part->link_count; link++)
                add_part(writer, &rows, part->links[link], group, row, "-1");
        }
    }
    table_close(writer);
}

static void add_table_field(const TableWriter *writer, const char *item, size_t count) {
    const char *table = arena_format(writer->arena, "%ss", item);
    if (count > 0)
        text_format(writer->out, "    .%s = %s,\n    .%s_count = %zu,\n", table, table_name(writer, table),
                    item, count);
}

static void add_string_field(Text *out, const char *field, const char *string) {
    if (!string) return;
    text_format(out, "    .%s = ", field);
    add_table_string(out, string);
    text_add(out, ",\n");
}

void emit_def(Text *out, const Plan *plan, Arena *arena) {
    const Program *program = plan->program;
    const Rig *rig = program->rig;
    const AssetNames *names = plan->names;
    const rig_def *def = build_def(program, arena);

    TableWriter writer = {.out = out, .names = names, .arena = arena};
    add_defaults(&writer, rig);
    add_controls(&writer, def);
    add_outputs(&writer, def);
    add_bones(&writer, def);
    add_sockets(&writer, def);
    add_pins(&writer, def);
    add_probes(&writer, program);
    add_variants(&writer, &rig->variants);
    add_sequence_tables(&writer, rig);
    add_parts(&writer, rig);

    text_format(out, "\nconst rig_def %s_rig = {\n", names->lower);
    add_string_field(out, "name", rig->asset);
    add_string_field(out, "mesh", rig->mesh);
    text_format(out, "    .evaluate = %s_evaluate,\n", names->lower);
    if (program->matrices) text_format(out, "    .evaluate_scaled = matrices_of_%s,\n", names->lower);
    if (plan->outputs) text_format(out, "    .evaluate_outputs = %s,\n", plan->outputs->name);
    if (plan->rays) text_format(out, "    .evaluate_rays = %s,\n", plan->rays->name);
    add_table_field(&writer, "control", rig->control_count);
    add_table_field(&writer, "output", rig->output_count);
    add_table_field(&writer, "bone", rig->bone_count);
    add_table_field(&writer, "socket", rig->socket_count);
    add_table_field(&writer, "pin", (size_t)def->pin_count);
    add_table_field(&writer, "probe", program->probe_count);
    add_table_field(&writer, "slot", rig->variants.slot_count);
    add_table_field(&writer, "variant", rig->variants.finish_count);
    add_table_field(&writer, "sequence", rig->sequence_count);
    add_table_field(&writer, "part", part_row_count(rig));
    text_format(out, "    .default_variant = %d,\n    .fade_time = ", rig->variants.default_finish);
    add_real(out, rig->part_groups.fade_time);
    text_add(out, ",\n};\n");
}
