// Checks contestants against one map's test poses, times them in turns, and reports.
#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "accuracy.h"
#include "contestant.h"
#include "pipeline.h"

static const char USAGE[] = "usage: bench RESULTS.tsv PREFIX MAP CASE...\n"
                            "A case is a contestant's NAME.so, or NAME=NANOSECONDS measured elsewhere.\n"
                            "Ratios are to the first. Lines are added to RESULTS.tsv as PREFIXNAME.\n";

enum { ROUNDS = 150 };

typedef struct {
    const char *name;
    const Contestant *contestant; // NULL when measured elsewhere, or unable to compute the rig
    double nanoseconds;           // a pose; the best so far
} Case;

static Case open_case(const char *argument, Arena *arena) {
    const char *slash = strrchr(argument, '/'), *name = slash ? slash + 1 : argument;
    size_t length = strcspn(name, ".=");
    Case opened = {.name = arena_copy(arena, name, length), .nanoseconds = INFINITY};
    if (name[length] == '=') {
        opened.nanoseconds = strtod(name + length + 1, NULL);
        return opened;
    }
    void *library = dlopen(argument, RTLD_NOW | RTLD_LOCAL);
    opened.contestant = library ? dlsym(library, "contestant") : NULL;
    if (!opened.contestant) {
        fprintf(stderr, "bench: %s\n", dlerror());
        exit(1);
    }
    return opened;
}

// The test poses' controls, over and over.
static Workload blender_workload(const Rig *rig, Arena *arena) {
    double *controls = ARENA_NEW(arena, double, WORKLOAD_POSES * rig->control_count);
    for (size_t pose = 0; pose < WORKLOAD_POSES; pose++)
        memcpy(controls + pose * rig->control_count, rig->poses[pose % rig->pose_count].controls,
               rig->control_count * sizeof *controls);
    return (Workload){rig, controls, arena};
}

// Every control is drawn afresh for every pose, from its declared range.
static Workload random_workload(const Rig *rig, Arena *arena) {
    unsigned short seed[3] = {1, 2, 3};
    double *controls = ARENA_NEW(arena, double, WORKLOAD_POSES * rig->control_count);
    for (size_t i = 0; i < WORKLOAD_POSES * rig->control_count; i++) {
        const Control *control = &rig->controls[i % rig->control_count];
        controls[i] = control->min + erand48(seed) * (control->max - control->min);
    }
    return (Workload){rig, controls, arena};
}

static void check_case(Case *entry, const Program *program, const Workload *workload, Diag *diag) {
    const Rig *rig = program->rig;
    if (entry->contestant && !entry->contestant->load(workload)) entry->contestant = NULL;
    if (!entry->contestant) return;

    Rigid *deform = ARENA_NEW(workload->arena, Rigid, rig->bone_count);
    entry->contestant->run();
    for (size_t pose = 0; pose < WORKLOAD_POSES; pose++) {
        entry->contestant->read(pose, deform);
        const Bone *wrong = find_wrong_bone(program, &rig->poses[pose % rig->pose_count], deform);
        if (wrong) {
            diag_error(diag, entry->name, "bone \"%s\" is not where Blender has it in test pose %zu",
                       wrong->name, pose % rig->pose_count);
            return;
        }
    }
}

static double now_in_nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

static void take_turn(Case *entry) {
    entry->contestant->run(); // warms the caches that the others have just used
    double start = now_in_nanoseconds();
    entry->contestant->run();
    entry->nanoseconds = fmin(entry->nanoseconds, (now_in_nanoseconds() - start) / WORKLOAD_POSES);
}

static void time_cases(Case *cases, size_t count, const Workload *workload) {
    for (size_t i = 0; i < count; i++)
        if (cases[i].contestant && !cases[i].contestant->load(workload)) cases[i].contestant = NULL;
    for (int round = 0; round < ROUNDS; round++)
        for (size_t i = 0; i < count; i++)
            if (cases[i].contestant) take_turn(&cases[i]);
}

static void report(const Case *cases, size_t count, const Program *program, const char *prefix, FILE *tsv) {
    const Rig *rig = program->rig;
    printf("\n%s: %zu bones, %zu controls, %zu operations\n", rig->asset, rig->bone_count, rig->control_count,
           ir_count(program->ir, program->rigids, rig->bone_count * RIGID_SIZE).total);
    printf("  %-20s %10s %10s  %s\n", "case", "ns a pose", "x baseline", "method");
    for (const Case *entry = cases; entry < cases + count; entry++) {
        if (isinf(entry->nanoseconds)) {
            printf("  %-20s cannot compute this rig\n", entry->name);
            continue;
        }
        char ratio[32] = "-";
        if (!isinf(cases[0].nanoseconds))
            snprintf(ratio, sizeof ratio, "%.2f", cases[0].nanoseconds / entry->nanoseconds);
        printf("  %-20s %10.1f %10s  %s\n", entry->name, entry->nanoseconds, ratio,
               entry->contestant ? entry->contestant->method : "in a process of its own");
        fprintf(tsv, "%s%s\t%.2f\n", prefix, entry->name, entry->nanoseconds);
    }
}

static bool run_contest(const char *results, const char *prefix, Case *cases, size_t count,
                        Compilation *map) {
    if (!compile_through(map, STAGE_POLISH)) return false;
    const Program *program = map->program;
    const Rig *rig = map->rig;
    Arena *arena = &map->arena;
    Diag *diag = &map->diag;
    if (!rig->pose_count) {
        diag_error(diag, NULL, "there are no test poses to check against");
        return false;
    }

    Workload known = blender_workload(rig, arena), timed = random_workload(rig, arena);
    for (size_t i = 0; i < count; i++)
        check_case(&cases[i], program, &known, diag);
    if (diag->error_count) return false;
    time_cases(cases, count, &timed);

    FILE *tsv = fopen(results, "a");
    if (tsv) report(cases, count, program, prefix, tsv);
    if (tsv && fclose(tsv) == 0) return true;
    perror(results);
    return false;
}

int main(int argc, char **argv) {
    if (argc < 5) {
        fputs(USAGE, stderr);
        return 2;
    }
    Compilation map = {.path = argv[3], .diag = {.file = argv[3], .stream = stderr}};
    size_t count = (size_t)argc - 4;
    Case *cases = ARENA_NEW(&map.arena, Case, count);
    for (size_t i = 0; i < count; i++)
        cases[i] = open_case(argv[4 + i], &map.arena);

    bool succeeded = run_contest(argv[1], argv[2], cases, count, &map);
    compilation_free(&map);
    return succeeded ? 0 : 1;
}
