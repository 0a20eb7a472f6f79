// Finding a name among many, and the nearest one to a misspelling.
#ifndef SUPPORT_NAME_TABLE_H
#define SUPPORT_NAME_TABLE_H

#include <stdint.h>

#include "support/arena.h"

// Numbers names in the order in which they were added. A zeroed NameTable is empty and ready.
typedef struct {
    const char **names;
    size_t count;
    int *slots; // a name's number plus one; 0 is free
    size_t slot_count;
} NameTable;

// The name's number, or -1.
int names_find(const NameTable *table, const char *name);

// Gives `name`, which is not copied, the next number. Of equal names, the first is the one found.
void names_add(NameTable *table, Arena *arena, const char *name);

// The same on every machine.
uint64_t names_hash(const char *name);

// Into byte order.
void names_sort(const char **names, size_t count);

// The candidate that `name` most likely misspells, or NULL if none is close.
const char *names_nearest(const char *name, const char *const *candidates, size_t count);

// That as the end of a message, `; did you mean "crank"?`, or an empty string.
const char *names_suggest(Arena *arena, const char *name, const char *const *candidates, size_t count);

#endif
