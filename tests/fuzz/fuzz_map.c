// Any bytes are either refused with a message, or go all the way to C.
#include <jansson.h>
#include <string.h>

#include "emit/check.h"
#include "emit/emit.h"
#include "fuzz/fuzz.h"
#include "map/map.h"

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed);

static void compile(const Program *program, Tuning tuning, Arena *arena) {
    Text lines = {0};
    check_program(program, &lines, arena);
    text_free(&lines);
    Emitted emitted = emit_rig(program, &(EmitOptions){.tuning = tuning}, arena);
    for (size_t i = 0; i < emitted.count; i++) {
        const EmittedFile *file = &emitted.files[i];
        require(!strchr(file->name, '/') && file->name[0] != '.', "files stay in their folder");
        require(strlen(file->text.bytes) == file->text.length, "C holds no NUL");
    }
    emitted_free(&emitted);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Arena arena = {0};
    Diag diag = silent_diag();
    Ir *ir = ir_new(true);
    const Rig *rig = map_read_bytes((const char *)data, size, lower_constraint_catalog, &arena, &diag);
    const Program *program = rig ? lower_rig(rig, ir, &arena, &diag) : NULL;
    require(!program == (diag.error_count > 0), "a refusal has a message, and a message a refusal");
    if (program) compile(program, size % 2 ? TUNE_SIZE : TUNE_SPEED, &arena);
    ir_free(ir);
    arena_free(&arena);
    return 0;
}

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
    return (size_t)(mutator->random >> 33) % count;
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

static json_t *replacement(Mutator *mutator, Slot slot) {
    static const double edges[] = {0,    1,     -1,     2,   0.5,  3.141592653589793,
                                   1e-7, 1e-38, 1e-310, 1e9, 3e38, -3e38};
    if (json_is_boolean(slot.value)) return json_boolean(json_is_false(slot.value));
    if (json_is_number(slot.value) && pick(mutator, 3))
        return json_real(edges[pick(mutator, COUNT_OF(edges))]);
    return json_deep_copy(similar_slot(mutator, slot).value);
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

// Changed bytes seldom get past the reader, so two mutations in three change a value of the JSON instead.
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
