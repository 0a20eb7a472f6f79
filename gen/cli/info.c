#include <string.h>

#include "analysis/chains.h"
#include "cli/command.h"
#include "cli/compilation.h"
#include "support/utf8.h"

enum { DEEPEST_INDENT = 24, NAME_COLUMN = 28 };

// Prints a name, padded to the column by characters rather than bytes.
static void print_name(const char *name, int indent, Arena *arena) {
    const char *shown = utf8_printable(arena, name);
    int padding = NAME_COLUMN - indent - (int)utf8_count(shown, strlen(shown));
    printf("%*s%s%*s", indent, "", shown, padding > 0 ? padding : 0, "");
}

static void print_left_out(const Rig *rig, Arena *arena) {
    if (rig->left_out_count) printf("\n%zu left out\n", rig->left_out_count);
    for (size_t i = 0; i < rig->left_out_count; i++) {
        print_name(rig->left_out[i].name, 2, arena);
        printf(" %s\n", utf8_printable(arena, rig->left_out[i].reason));
    }
}

static void print_controls(const Rig *rig, Arena *arena) {
    static const char *const types[] = {
        [CONTROL_FLOAT] = "", [CONTROL_INT] = ", int", [CONTROL_BOOL] = ", bool"};
    printf("\n%zu controls\n", rig->control_count);
    for (size_t i = 0; i < rig->control_count; i++) {
        const Control *control = &rig->controls[i];
        print_name(control->name, 2, arena);
        printf(" %-3s  %g to %g, default %g%s\n", control->unit, control->min, control->max,
               control->default_value, types[control->type]);
    }
}

static void print_outputs(const Program *program, Arena *arena) {
    size_t count = program->rig->output_count;
    if (count == 0) return;
    printf("\n%zu outputs, in %zu operations\n", count, ir_count(program->ir, program->outputs, count).total);
    for (size_t i = 0; i < count; i++) {
        print_name(program->rig->outputs[i].name, 2, arena);
        printf(" %s\n", program->rig->outputs[i].unit);
    }
}

static void print_bone(const Bone *bone, int depth, Arena *arena) {
    Text traits = {0};
    if (bone->is_object) text_add(&traits, " object");
    bool driven = false;
    for (size_t c = 0; c < CHANNEL_COUNT; c++)
        for (size_t i = 0; i < COUNT_OF(bone->channels[c]); i++)
            driven |= bone->channels[c][i] && bone->channels[c][i]->kind != VALUE_NUMBER;
    if (driven) text_add(&traits, " driven");
    for (size_t i = 0; i < bone->constraint_count; i++)
        text_format(&traits, " %s", bone->constraints[i].spec->type);

    int indent = 2 + 2 * (depth < DEEPEST_INDENT ? depth : DEEPEST_INDENT);
    if (traits.length) {
        print_name(bone->name, indent, arena);
        puts(traits.bytes);
    } else {
        printf("%*s%s\n", indent, "", utf8_printable(arena, bone->name));
    }
    text_free(&traits);
}

// Depth first, without recursion. Slot 0 of the arrays is above the roots, and slot i + 1 is bone i.
static void print_bone_tree(const Rig *rig, Arena *arena) {
    size_t *first_child = ARENA_NEW(arena, size_t, rig->bone_count + 1);
    size_t *next_sibling = ARENA_NEW(arena, size_t, rig->bone_count + 1);
    for (size_t slot = rig->bone_count; slot > 0; slot--) {
        next_sibling[slot] = first_child[rig->bones[slot - 1].parent + 1];
        first_child[rig->bones[slot - 1].parent + 1] = slot;
    }
    printf("\n%zu bones\n", rig->bone_count);
    int depth = 0;
    for (size_t slot = first_child[0]; slot;) {
        print_bone(&rig->bones[slot - 1], depth, arena);
        if (first_child[slot]) {
            slot = first_child[slot];
            depth++;
            continue;
        }
        for (; slot && !next_sibling[slot]; depth--)
            slot = (size_t)rig->bones[slot - 1].parent + 1;
        slot = next_sibling[slot];
    }
}

static void print_sockets(const Rig *rig, bool riders, Arena *arena) {
    size_t count = 0;
    for (size_t i = 0; i < rig->socket_count; i++)
        count += rig->sockets[i].is_rider == riders;
    if (count || !riders) printf("\n%zu %s\n", count, riders ? "riders" : "sockets");
    for (size_t i = 0; i < rig->socket_count; i++) {
        if (rig->sockets[i].is_rider != riders) continue;
        print_name(rig->sockets[i].name, 2, arena);
        printf(" on %s\n", utf8_printable(arena, rig->bones[rig->sockets[i].bone].name));
    }
}

static void print_engine_data(const Rig *rig, Arena *arena) {
    print_sockets(rig, false, arena);
    print_sockets(rig, true, arena);
    const Variants *variants = &rig->variants;
    if (variants->finish_count) printf("\n%zu variants\n", variants->finish_count);
    for (size_t i = 0; i < variants->finish_count; i++)
        printf("  %s%s\n", utf8_printable(arena, variants->finishes[i].name),
               (int)i == variants->default_finish ? " (default)" : "");
    if (rig->sequence_count) printf("\n%zu sequences\n", rig->sequence_count);
    for (size_t i = 0; i < rig->sequence_count; i++) {
        const Sequence *sequence = &rig->sequences[i];
        print_name(sequence->name, 2, arena);
        printf(" %g s\n", (sequence->end - sequence->start) / sequence->fps);
    }
    const PartGroups *groups = &rig->part_groups;
    if (groups->group_count)
        printf("\n%zu part groups, fading in %g s\n", groups->group_count, groups->fade_time);
    for (size_t g = 0; g < groups->group_count; g++) {
        for (size_t i = 0; i < groups->groups[g].part_count; i++)
            printf("%s%s", i ? " | " : "  ", utf8_printable(arena, groups->groups[g].parts[i].name));
        putchar('\n');
    }
}

static void print_operations(const Program *program) {
    IrCounts counts = ir_count(program->ir, program->rigids, program->rig->bone_count * RIGID_SIZE);
    const struct {
        const char *name;
        size_t count;
    } rows[] = {{"additions", counts.adds},
                {"multiplications", counts.multiplies},
                {"divisions", counts.divides},
                {"square roots", counts.roots},
                {"trigonometry", counts.trigonometry},
                {"comparisons", counts.comparisons},
                {"solver calls", counts.calls},
                {"others", counts.others}};
    printf("\n%zu operations a pose\n", counts.total);
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        if (rows[i].count) printf("  %-*s %zu\n", NAME_COLUMN - 2, rows[i].name, rows[i].count);
}

static void print_chains(const Program *program, Arena *arena) {
    Text lines = {0};
    describe_chains(&lines, program, arena);
    fputs(text_finish(&lines, arena), stdout);
}

static Status run(const Arguments *arguments) {
    Compilation compilation;
    bool ok = compile_map(&compilation, arguments->operands[0], arguments->operands[0]);
    if (ok) {
        const Rig *rig = compilation.program->rig;
        Arena *arena = &compilation.arena;
        printf("%s: from Blender %d.%d.%d, with %zu test poses\n", utf8_printable(arena, rig->asset),
               rig->blender_version[0], rig->blender_version[1], rig->blender_version[2], rig->pose_count);
        print_left_out(rig, arena);
        print_controls(rig, arena);
        print_outputs(compilation.program, arena);
        print_bone_tree(rig, arena);
        print_engine_data(rig, arena);
        print_operations(compilation.program);
        print_chains(compilation.program, arena);
    }
    compilation_free(&compilation);
    return ok ? STATUS_OK : STATUS_FAILED;
}

const Command info_command = {
    .name = "info",
    .usage = "MAP.json",
    .summary = "List a rig's controls, bones and sockets, and what a pose costs",
    .details = "The listing is for people; its layout may change.\n",
    .first_operand = "a map",
    .run = run,
};
