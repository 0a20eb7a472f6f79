// Changed bytes seldom get past the reader, so two mutations in three change a value of the JSON instead.
#include <jansson.h>
#include <string.h>

#include "fuzz/fuzz.h"

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed);

// A place in a JSON tree that holds a value.
typedef struct {
    json_t *container, *value;
    const char *key; // NULL in a list
    size_t index;
} Slot;

typedef struct {
    Arena arena;
    Slot *slots;
    size_t count;
    uint64_t random;
} Mutator;

static size_t pick(Mutator *mutator, size_t count) {
    mutator->random = mutator->random * 6364136223846793005U + 1442695040888963407U;
    return count ? (size_t)(mutator->random >> 33) % count : 0;
}

static void collect(Mutator *mutator, json_t *json) {
    for (size_t i = 0; i < json_array_size(json); i++) {
        ARENA_PUSH(&mutator->arena, mutator->slots, mutator->count,
                   (Slot){json, json_array_get(json, i), NULL, i});
        collect(mutator, json_array_get(json, i));
    }
    for (void *entry = json_object_iter(json); entry; entry = json_object_iter_next(json, entry)) {
        Slot slot = {json, json_object_iter_value(entry), json_object_iter_key(entry), 0};
        ARENA_PUSH(&mutator->arena, mutator->slots, mutator->count, slot);
        collect(mutator, slot.value);
    }
}

// Another slot with the same key, if a few tries find one.
static Slot similar_slot(Mutator *mutator, Slot slot) {
    Slot other = slot;
    for (int tries = 0; tries < 100; tries++) {
        other = mutator->slots[pick(mutator, mutator->count)];
        bool same_key = slot.key && other.key ? strcmp(slot.key, other.key) == 0 : slot.key == other.key;
        if (same_key && other.value != slot.value) break;
    }
    return other;
}

// One of the choices that the schema has for a key, or NULL.
static json_t *schema_choice(Mutator *mutator, const char *key) {
    static Mutator schema;
    if (!schema.count) collect(&schema, json_load_file("docs/rig-map.schema.json", 0, NULL));
    require(schema.count > 0, "the fuzzer runs in the top folder of the sources");
    size_t first = pick(mutator, schema.count);
    for (size_t i = 0; i < schema.count; i++) {
        Slot slot = schema.slots[(first + i) % schema.count];
        json_t *choices = slot.key && strcmp(slot.key, key) == 0 ? json_object_get(slot.value, "enum") : NULL;
        if (choices) return json_array_get(choices, pick(mutator, json_array_size(choices)));
    }
    return NULL;
}

static json_t *replacement(Mutator *mutator, Slot slot) {
    static const double edges[] = {0,    1,     -1,     2,   0.5,  3.141592653589793,
                                   1e-7, 1e-38, 1e-310, 1e9, 3e38, -3e38};
    if (json_is_boolean(slot.value)) return json_boolean(json_is_false(slot.value));
    if (json_is_number(slot.value) && pick(mutator, 3))
        return json_real(edges[pick(mutator, COUNT_OF(edges))]);
    json_t *choice = slot.key ? schema_choice(mutator, slot.key) : NULL;
    return json_deep_copy(choice ? choice : similar_slot(mutator, slot).value);
}

static void mutate_tree(Mutator *mutator) {
    Slot slot = mutator->slots[pick(mutator, mutator->count)];
    size_t action = pick(mutator, 6);
    if (action == 0 && slot.key) {
        json_object_del(slot.container, slot.key);
    } else if (action == 1 && slot.key) {
        Slot other = mutator->slots[pick(mutator, mutator->count)];
        if (other.key) json_object_set_new(slot.container, other.key, json_deep_copy(other.value));
    } else if (slot.key) {
        json_object_set_new(slot.container, slot.key, replacement(mutator, slot));
    } else {
        (action ? json_array_set_new : json_array_insert_new)(slot.container, slot.index,
                                                              replacement(mutator, slot));
    }
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed) {
    Mutator mutator = {.random = seed};
    json_t *root = seed % 3 ? json_loadb((const char *)data, size, 0, NULL) : NULL;
    collect(&mutator, root);
    if (mutator.count) mutate_tree(&mutator);
    char *text = ARENA_NEW(&mutator.arena, char, room);
    size_t length = mutator.count ? json_dumpb(root, text, room, JSON_COMPACT) : 0;
    bool fits = length > 0 && length <= room;
    if (fits) memcpy(data, text, length);
    json_decref(root);
    arena_free(&mutator.arena);
    return fits ? length : LLVMFuzzerMutate(data, size, room);
}
