#include "support/arena.h"

#include <stdalign.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BLOCK_BYTES = 1 << 16, FIRST_CAPACITY = 4 };

typedef struct ArenaBlock {
    struct ArenaBlock *next;
    size_t used, size;
    alignas(max_align_t) unsigned char bytes[];
} ArenaBlock;

static _Noreturn void exit_out_of_memory(void) {
    fputs("rigc: error: out of memory\n", stderr);
    exit(1);
}

static size_t byte_count(size_t count, size_t item_size) {
    if (item_size && count > SIZE_MAX / 2 / item_size) exit_out_of_memory();
    return count * item_size;
}

void *resize_or_exit(void *memory, size_t count, size_t item_size) {
    size_t size = byte_count(count, item_size);
    void *resized = realloc(memory, size ? size : 1);
    if (!resized) exit_out_of_memory();
    return resized;
}

void *arena_alloc(Arena *arena, size_t count, size_t item_size) {
    size_t align = alignof(max_align_t);
    size_t size = (byte_count(count, item_size) + align - 1) / align * align;
    ArenaBlock *block = arena->blocks;
    if (!block || block->size - block->used < size) {
        size_t capacity = size > BLOCK_BYTES / 4 ? size : BLOCK_BYTES;
        block = calloc(1, sizeof *block + capacity);
        if (!block) exit_out_of_memory();
        block->size = capacity;

        // a block made for one large request goes behind the one that still has room
        ArenaBlock **link = capacity == size && arena->blocks ? &arena->blocks->next : &arena->blocks;
        block->next = *link;
        *link = block;
    }
    block->used += size;
    return block->bytes + block->used - size;
}

void *arena_grow(Arena *arena, void *items, size_t count, size_t item_size) {
    // the capacity is implied: the smallest power of two that holds `count`
    if (count == 0) return arena_alloc(arena, FIRST_CAPACITY, item_size);
    if (count < FIRST_CAPACITY || (count & (count - 1))) return items;
    return memcpy(arena_alloc(arena, count * 2, item_size), items, count * item_size);
}

char *arena_copy(Arena *arena, const char *text, size_t length) {
    return memcpy(arena_alloc(arena, length + 1, 1), text, length);
}

char *arena_vformat(Arena *arena, const char *format, va_list args) {
    va_list again;
    va_copy(again, args);
    size_t size = (size_t)vsnprintf(NULL, 0, format, again) + 1;
    va_end(again);
    char *text = arena_alloc(arena, size, 1);
    vsnprintf(text, size, format, args);
    return text;
}

char *arena_format(Arena *arena, const char *format, ...) {
    va_list args;
    va_start(args, format);
    char *text = arena_vformat(arena, format, args);
    va_end(args);
    return text;
}

void arena_free(Arena *arena) {
    while (arena->blocks) {
        ArenaBlock *next = arena->blocks->next;
        free(arena->blocks);
        arena->blocks = next;
    }
}
