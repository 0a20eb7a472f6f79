// The identifiers and file names of emit/names.h.
#include "emit/names.h"

#include <inttypes.h>
#include <string.h>

#include "emit/reserved.h"
#include "rigc_text.h"

// Leaves room in a file name of 255 bytes for suffixes and for the name of a temporary file.
enum { LONGEST_STEM = 120 };

static bool is_letter_or_digit(uint32_t c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9');
}

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

// The plain letter for a lower-case Latin one with an accent, otherwise the character itself.
static uint32_t without_accent(uint32_t c) {
    static const char plain[] = "saaaaaaaceeeeiiiidnooooo_ouuuuyty"
                                "aaaaaaccccccccddddeeeeeeeeeegggggggghhhhiiiiiiiiiiiijjkkklllllll"
                                "lllnnnnnnnnnoooooooorrrrrrssssssssttttttuuuuuuuuuuuuwwyyyzzzzzzs";
    return c >= 0xDF && c - 0xDF < sizeof plain - 1 ? (uint32_t)plain[c - 0xDF] : c;
}

static bool is_separator(uint32_t c) {
    return c < 0xC0 ? !is_letter_or_digit(c) : c >= 0x2000 && c <= 0x206F;
}

char *name_stem(const char *name, Arena *arena) {
    Text stem = {0};
    bool separate = false;
    while (*name && stem.length < LONGEST_STEM) {
        uint32_t c = without_accent(rig_text_lower(rig_text_next(&name)));
        if (is_separator(c)) {
            separate = true;
            continue;
        }
        if (separate && stem.length > 0) text_add(&stem, "_");
        separate = false;
        if (c < 0x80)
            text_add_bytes(&stem, &(char){(char)c}, 1);
        else
            text_format(&stem, "u%04x", (unsigned)c);
    }
    char *copy = arena_copy(arena, stem.length ? stem.bytes : "", stem.length);
    text_free(&stem);
    return copy;
}

bool scope_reserve(NameScope *scope, const char *name) {
    if (names_find(&scope->taken, name) >= 0) return false;
    scope->repeats = arena_grow(scope->arena, scope->repeats, scope->taken.count, sizeof *scope->repeats);
    scope->repeats[scope->taken.count] = 1;
    names_add(&scope->taken, scope->arena, name);
    return true;
}

static const char *unique_name(NameScope *scope, const char *base) {
    const char *name = base;
    while (!scope_reserve(scope, name))
        name = arena_format(scope->arena, "%s_%zu", base, ++scope->repeats[names_find(&scope->taken, base)]);
    return name;
}

static bool starts_with_letter(const char *stem) {
    return *stem >= 'a' && *stem <= 'z';
}

const char *scope_identifier(NameScope *scope, const char *wish) {
    const char *stem = name_stem(wish, scope->arena);
    if (!*stem) stem = "v";
    if (!starts_with_letter(stem) || is_reserved_word(stem) || starts_with(stem, "rig_") ||
        starts_with(stem, "rigc_") || starts_with(stem, "table_"))
        stem = arena_format(scope->arena, "v_%s", stem);
    return unique_name(scope, stem);
}

static const char *upper_case(const char *lower, Arena *arena) {
    char *upper = arena_copy(arena, lower, strlen(lower));
    for (char *at = upper; *at; at++)
        if (starts_with_letter(at)) *at = (char)(*at - 'a' + 'A');
    return upper;
}

// Of names that share a stem, the one spelled just so keeps it, and otherwise the first. The rest are
// numbered last, so that they take no other's stem.
static void name_items(ItemName *items, const char *const *names, size_t count, const char *prefix,
                       NameScope *scope) {
    Arena *arena = scope->arena;
    const char **stems = ARENA_NEW(arena, const char *, count);
    scope_reserve(scope, "count");
    for (size_t i = 0; i < count; i++) {
        stems[i] = name_stem(names[i], arena);
        if (!*stems[i]) stems[i] = "unnamed";
        if (strcmp(stems[i], names[i]) == 0 && scope_reserve(scope, stems[i])) items[i].stem = stems[i];
    }
    for (size_t i = 0; i < count; i++)
        if (!items[i].stem && scope_reserve(scope, stems[i])) items[i].stem = stems[i];
    for (size_t i = 0; i < count; i++) {
        if (!items[i].stem) items[i].stem = unique_name(scope, stems[i]);
        items[i].constant = upper_case(arena_format(arena, "%s_%s", prefix, items[i].stem), arena);
    }
}

// Those from `first_late` on get only the stems that the others leave.
static const ItemName *item_names(const char *const *names, size_t count, size_t first_late,
                                  const char *prefix, Arena *arena) {
    ItemName *items = ARENA_NEW(arena, ItemName, count);
    NameScope scope = {.arena = arena};
    name_items(items, names, first_late, prefix, &scope);
    name_items(items + first_late, names + first_late, count - first_late, prefix, &scope);
    return items;
}

const AssetNames *asset_names(const Rig *rig, Arena *arena) {
    AssetNames *names = ARENA_NEW(arena, AssetNames, 1);
    names->file = asset_file_stem(rig->asset, arena);
    names->lower = asset_prefix(rig->asset, arena);
    names->upper = upper_case(names->lower, arena);
    names->layout = layout_hash(rig);

    const char **list = ARENA_NEW(
        arena, const char *, rig->control_count + rig->output_count + rig->bone_count + rig->socket_count);
    size_t count = 0;
    for (; count < rig->control_count; count++)
        list[count] = rig->controls[count].name;
    names->controls = item_names(list, count, count, arena_format(arena, "%s_control", names->lower), arena);

    for (count = 0; count < rig->output_count; count++)
        list[count] = rig->outputs[count].name;
    names->outputs = item_names(list, count, count, arena_format(arena, "%s_output", names->lower), arena);

    // an object keeps its constant whether it rides or moves on its own
    for (count = 0; count < rig->bone_count; count++)
        list[count] = rig->bones[count].name;
    for (size_t i = 0; i < rig->socket_count; i++)
        if (rig->sockets[i].is_rider) list[count++] = rig->sockets[i].name;
    names->bones = item_names(list, count, count, arena_format(arena, "%s_bone", names->lower), arena);
    names->riders_as_bones = names->bones + rig->bone_count;

    size_t first_rider = 0;
    for (count = 0; count < rig->socket_count; count++) {
        list[count] = rig->sockets[count].name;
        if (!rig->sockets[count].is_rider) first_rider = count + 1;
    }
    names->sockets =
        item_names(list, count, first_rider, arena_format(arena, "%s_socket", names->lower), arena);
    return names;
}

static void describe_item(Text *layout, const char *kind, const char *name) {
    text_format(layout, "%s %zu %s\n", kind, strlen(name), name);
}

uint32_t layout_hash(const Rig *rig) {
    Text layout = {0};
    text_format(&layout, "%d\n", RIG_RUNTIME_VERSION);
    describe_item(&layout, "asset", rig->asset);
    for (size_t i = 0; i < rig->control_count; i++)
        describe_item(&layout, rig->controls[i].unit, rig->controls[i].name);
    for (size_t i = 0; i < rig->bone_count; i++)
        describe_item(&layout, "bone", rig->bones[i].name);
    for (size_t i = 0; i < rig->socket_count; i++) {
        describe_item(&layout, "socket", rig->sockets[i].name);
        if (rig->sockets[i].is_rider) describe_item(&layout, "on", rig->bones[rig->sockets[i].bone].name);
    }
    for (size_t i = 0; i < rig->output_count; i++) {
        describe_item(&layout, "output", rig->outputs[i].name);
        describe_item(&layout, "in", rig->outputs[i].unit);
    }
    uint32_t hash = (uint32_t)names_hash(layout.bytes);
    text_free(&layout);
    return hash;
}

void add_link_name(Text *out, const char *prefix, const char *symbol, uint32_t layout) {
    text_format(out, "#define %s_%s RIG_LINK_NAME(%s_%s_%08" PRIx32 ")\n", prefix, symbol, prefix, symbol,
                layout);
}

const char *asset_prefix(const char *asset, Arena *arena) {
    const char *stem = name_stem(asset, arena);
    if (!*stem) return "asset";
    bool is_ours = strcmp(stem, "rigc") == 0 || starts_with(stem, "rigc_");
    return starts_with_letter(stem) && !is_ours ? stem : arena_format(arena, "asset_%s", stem);
}

static bool is_plain_file_name(const char *name) {
    for (const char *at = name; *at; at++)
        if (!is_letter_or_digit((unsigned char)*at) && *at != '_' && *at != '-') return false;
    return is_letter_or_digit((unsigned char)*name) && strlen(name) <= LONGEST_STEM;
}

const char *asset_file_stem(const char *asset, Arena *arena) {
    const char *prefix = asset_prefix(asset, arena);
    const char *stem = is_plain_file_name(asset) && !starts_with(prefix, "asset_rigc") ? asset : prefix;
    return is_reserved_file(prefix) ? arena_format(arena, "%s_rig", stem) : stem;
}
