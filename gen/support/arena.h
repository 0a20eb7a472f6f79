// Memory that lives until its arena is freed. Running out of it ends the program with a message.
#ifndef SUPPORT_ARENA_H
#define SUPPORT_ARENA_H

#include <stdarg.h>
#include <stddef.h>

#if defined(__MINGW32__) && !defined(__clang__) // there "printf" means Microsoft's, which lacks %zu
#define PRINTF_LIKE(format_at, first_at) __attribute__((format(gnu_printf, format_at, first_at)))
#elif defined(__GNUC__)
#define PRINTF_LIKE(format_at, first_at) __attribute__((format(printf, format_at, first_at)))
#else
#define PRINTF_LIKE(format_at, first_at)
#endif

#define COUNT_OF(array) (sizeof(array) / sizeof(*(array)))

// Points `each` at every item in turn. An empty list may be NULL, on which C allows no arithmetic.
// NOLINTBEGIN(bugprone-macro-parentheses): `Type` and `each` make a declaration.
#define FOR_EACH(Type, each, items, count)                                                                   \
    for (Type *each = (items); each && each < (items) + (count); each++)
// NOLINTEND(bugprone-macro-parentheses)

// A zeroed Arena is empty and ready.
typedef struct {
    struct ArenaBlock *blocks;
} Arena;

// Zeroed storage for `count` items. Never NULL.
void *arena_alloc(Arena *arena, size_t count, size_t item_size);
#define ARENA_NEW(arena, Type, count) ((Type *)arena_alloc(arena, count, sizeof(Type)))

// Makes room for item number `count` in an array that has only ever grown through this function.
void *arena_grow(Arena *arena, void *items, size_t count, size_t item_size);
#define ARENA_PUSH(arena, items, count, ...)                                                                 \
    ((items) = arena_grow(arena, items, count, sizeof(*(items))), (items)[(count)++] = (__VA_ARGS__))

char *arena_copy(Arena *arena, const char *text, size_t length);
char *arena_format(Arena *arena, const char *format, ...) PRINTF_LIKE(2, 3);
char *arena_vformat(Arena *arena, const char *format, va_list args) PRINTF_LIKE(2, 0);
void arena_free(Arena *arena);

// realloc that does not return on failure.
void *resize_or_exit(void *memory, size_t count, size_t item_size);

#endif
