#include "support/name_table.h"

#include <ctype.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_SLOT_COUNT = 16, LONGEST_COMPARED = 80 };

// FNV-1a, folded so that the low bits will do.
uint64_t names_hash(const char *name) {
    uint64_t sum = 0xcbf29ce484222325U;
    for (; *name; name++)
        sum = (sum ^ (unsigned char)*name) * 0x100000001b3U;
    return sum ^ (sum >> 32);
}

// The slot that holds `name`, or the free one where it belongs.
static int *find_slot(const NameTable *table, const char *name) {
    for (size_t i = (size_t)names_hash(name);; i++) {
        int *slot = &table->slots[i & (table->slot_count - 1)];
        if (!*slot || strcmp(table->names[*slot - 1], name) == 0) return slot;
    }
}

static void index_name(NameTable *table, size_t number) {
    int *slot = find_slot(table, table->names[number]);
    if (!*slot) *slot = (int)number + 1;
}

int names_find(const NameTable *table, const char *name) {
    return table->count ? *find_slot(table, name) - 1 : -1;
}

void names_add(NameTable *table, Arena *arena, const char *name) {
    if (table->count * 2 >= table->slot_count) {
        table->slot_count = table->slot_count ? table->slot_count * 2 : FIRST_SLOT_COUNT;
        table->slots = ARENA_NEW(arena, int, table->slot_count);
        for (size_t i = 0; i < table->count; i++)
            index_name(table, i);
    }
    ARENA_PUSH(arena, table->names, table->count, name);
    index_name(table, table->count - 1);
}

static int compare_strings(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void names_sort(const char **names, size_t count) {
    if (count) qsort(names, count, sizeof *names, compare_strings);
}

static bool same_letter(char a, char b) {
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

// Insertions, deletions, replacements and swaps of neighbours, ignoring case.
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length) {
    size_t rows[3][LONGEST_COMPARED + 1];
    for (size_t j = 0; j <= b_length; j++)
        rows[0][j] = j;
    for (size_t i = 1; i <= a_length; i++) {
        size_t *row = rows[i % 3];
        const size_t *above = rows[(i - 1) % 3];
        row[0] = i;
        for (size_t j = 1; j <= b_length; j++) {
            size_t replace = above[j - 1] + !same_letter(a[i - 1], b[j - 1]);
            row[j] = smaller(replace, smaller(above[j], row[j - 1]) + 1);
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) && same_letter(a[i - 2], b[j - 1]))
                row[j] = smaller(row[j], rows[(i - 2) % 3][j - 2] + 1);
        }
    }
    return rows[a_length % 3][b_length];
}

const char *names_nearest(const char *name, const char *const *candidates, size_t count) {
    size_t length = strlen(name);
    if (length > LONGEST_COMPARED) return NULL;
    const char *nearest = NULL;
    size_t to_beat = (length + 1) / 3 + 1;
    for (size_t i = 0; i < count; i++) {
        size_t other = strlen(candidates[i]);
        if (other > LONGEST_COMPARED || other >= length + to_beat || length >= other + to_beat) continue;
        size_t distance = edit_distance(name, length, candidates[i], other);
        if (distance < to_beat) {
            to_beat = distance;
            nearest = candidates[i];
        }
    }

    // failing that, a name that was cut short: "rotation" for "rotation_euler"
    for (size_t i = 0; i < count && !nearest && length > 2; i++)
        if (strncmp(candidates[i], name, length) == 0) nearest = candidates[i];
    return nearest;
}

const char *names_suggest(Arena *arena, const char *name, const char *const *candidates, size_t count) {
    const char *nearest = names_nearest(name, candidates, count);
    return nearest ? arena_format(arena, "; did you mean \"%s\"?", nearest) : "";
}
