// A way to compute poses. Each is a shared library that defines `contestant`, so that one process can take
// turns among builds of the same rig with different flags.
#ifndef BENCH_CONTESTANT_H
#define BENCH_CONTESTANT_H

#include <stdint.h>

#include "rigid.h"

enum { WORKLOAD_POSES = 1024, CACHE_LINE = 64 };

typedef struct {
    const Rig *rig;
    const double *controls; // rig->control_count for each pose
    Arena *arena;
} Workload;

typedef struct {
    const char *method; // its compiler flags, or what it leaves out

    // Converts the controls to its own form. False if it cannot compute this rig.
    bool (*load)(const Workload *workload);

    // Computes every pose of the workload. Only this is timed.
    void (*run)(void);

    // Gives one pose's deformations, after `run`.
    void (*read)(size_t pose, Rigid *deform);
} Contestant;

__attribute__((visibility("default"))) extern const Contestant contestant;

// Zeroed storage that starts on a cache line.
static inline void *aligned_storage(Arena *arena, size_t bytes) {
    char *storage = ARENA_NEW(arena, char, bytes + CACHE_LINE);
    return storage + (CACHE_LINE - (uintptr_t)storage % CACHE_LINE);
}

#endif
