// Checks contestants against their maps' test poses, times them in turns, and reports.
#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "accuracy.h"
#include "contestant.h"
#include "pipeline.h"

static const char USAGE[] =
    "usage: bench RESULTS.tsv MAP.json CASE... [MAP.json CASE...]...\n"
    "A case is a contestant's NAME.so, or NAME=NANOSECONDS measured elsewhere. All take turns.\n"
    "Each is compared with the first case of its map, and with the case of its name under the first map.\n"
    "Lines are added to RESULTS.tsv as ASSET/NAME.\n";

enum { ROUNDS = 150 };

typedef struct {
    const char *name;
    const Contestant *contestant; // NULL when measured elsewhere, or unable to compute the rig
    double nanoseconds;           // a pose; the best so far
} Case;

typedef struct {
    Compilation map;
    Case *cases;
    size_t case_count;
} Heat;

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

// Checks each case, and leaves it loaded with the workload to time.
static bool prepare(Heat *heat) {
    Compilation *map = &heat->map;
    if (!compile_through(map, STAGE_POLISH)) return false;
    if (!map->rig->pose_count) {
        diag_error(&map->diag, NULL, "there are no test poses to check against");
        return false;
    }
    Workload known = blender_workload(map->rig, &map->arena), timed = random_workload(map->rig, &map->arena);
    for (Case *entry = heat->cases; entry < heat->cases + heat->case_count; entry++) {
        check_case(entry, map->program, &known, &map->diag);
        if (entry->contestant && !entry->contestant->load(&timed)) entry->contestant = NULL;
    }
    return map->diag.error_count == 0;
}

static void time_heats(Heat *heats, size_t count) {
    for (int round = 0; round < ROUNDS; round++)
        for (Heat *heat = heats; heat < heats + count; heat++)
            for (size_t i = 0; i < heat->case_count; i++)
                if (heat->cases[i].contestant) take_turn(&heat->cases[i]);
}

static void print_ratio(double above, double below) {
    if (isinf(above) || isinf(below))
        printf(" %14s", "-");
    else
        printf(" %14.2f", above / below);
}

static double time_of(const Heat *heat, const char *name) {
    for (size_t i = 0; i < heat->case_count; i++)
        if (strcmp(heat->cases[i].name, name) == 0) return heat->cases[i].nanoseconds;
    return INFINITY;
}

// Objects that follow a path. The rest of their rig's time counts against them.
static void report_links(const Heat *heat, const Heat *first) {
    const Rig *rig = heat->map.rig;
    size_t links = 0;
    for (const Bone *bone = rig->bones; bone < rig->bones + rig->bone_count; bone++)
        links += bone->is_object && bone->constraint_count && bone->constraints->path;
    if (!links) return;
    double each = heat->cases->nanoseconds / (double)links;
    printf("  each of %zu links takes %.1f ns, which is 1/%.1f of the first rig\n", links, each,
           time_of(first, heat->cases->name) / each);
}

// The first map's cases are shown as speeds, and the others' as costs.
static void report(const Heat *heat, const Heat *first, FILE *tsv) {
    const Program *program = heat->map.program;
    const Rig *rig = program->rig;
    const Case *lead = heat->cases;
    printf("\n%s: %zu bones, %zu controls, %zu operations\n", rig->asset, rig->bone_count, rig->control_count,
           ir_count(program->ir, program->rigids, rig->bone_count * RIGID_SIZE).total);
    if (heat == first)
        printf("  %-20s %10s %14s  method\n", "case", "ns a pose", "times as fast");
    else
        printf("  %-20s %10s %14s %14s  method\n", "case", "ns a pose", "of first case", "of first rig");
    for (const Case *entry = lead; entry < lead + heat->case_count; entry++) {
        if (isinf(entry->nanoseconds)) {
            printf("  %-20s cannot compute this rig\n", entry->name);
            continue;
        }
        printf("  %-20s %10.1f", entry->name, entry->nanoseconds);
        if (heat == first) {
            print_ratio(lead->nanoseconds, entry->nanoseconds);
        } else {
            print_ratio(entry->nanoseconds, lead->nanoseconds);
            print_ratio(entry->nanoseconds, time_of(first, entry->name));
        }
        printf("  %s\n", entry->contestant ? entry->contestant->method : "in a process of its own");
        fprintf(tsv, "%s/%s\t%.2f\n", rig->asset, entry->name, entry->nanoseconds);
    }
    report_links(heat, first);
}

static bool run_contest(const char *results, Heat *heats, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!heats[i].case_count || !prepare(&heats[i])) return false;
    time_heats(heats, count);

    FILE *tsv = fopen(results, "a");
    for (size_t i = 0; tsv && i < count; i++)
        report(&heats[i], heats, tsv);
    if (tsv && fclose(tsv) == 0) return true;
    perror(results);
    return false;
}

int main(int argc, char **argv) {
    if (argc < 4 || !text_ends_with(argv[2], ".json")) {
        fputs(USAGE, stderr);
        return 2;
    }
    Arena arena = {0};
    Heat *heats = ARENA_NEW(&arena, Heat, (size_t)argc), *last = heats;
    for (int i = 2; i < argc; i++) {
        if (text_ends_with(argv[i], ".json")) {
            last += i > 2;
            last->map = (Compilation){.path = argv[i], .diag = {.file = argv[i], .stream = stderr}};
        } else {
            ARENA_PUSH(&arena, last->cases, last->case_count, open_case(argv[i], &arena));
        }
    }
    bool succeeded = run_contest(argv[1], heats, (size_t)(last - heats) + 1);
    for (Heat *heat = heats; heat <= last; heat++)
        compilation_free(&heat->map);
    arena_free(&arena);
    return succeeded ? 0 : 1;
}
