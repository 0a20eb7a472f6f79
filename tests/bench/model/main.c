// Times the loader's outputs alone, with their Jacobian, and CasADi's C for the same, in turns and in double.
// Lines are added to the file that is named.
#include <math.h>
#include <stdio.h>
#include <time.h>

#include "loader_by_stroke.h"
#include "support/dice.h"

enum {
    POSES = 1024,
    ROUNDS = 1000,
    CONTROLS = LOADER_BY_STROKE_CONTROL_COUNT,
    OUTPUTS = LOADER_BY_STROKE_OUTPUT_COUNT
};

typedef struct {
    double outputs[OUTPUTS], jacobian[OUTPUTS * CONTROLS];
} Result;

static double strokes[POSES][CONTROLS];

static void run_outputs(Result *results) {
    for (int i = 0; i < POSES; i++)
        loader_by_stroke_outputs(strokes[i], results[i].outputs);
}

static void run_jacobian(Result *results) {
    for (int i = 0; i < POSES; i++)
        loader_by_stroke_jacobian(strokes[i], results[i].outputs, results[i].jacobian);
}

#ifdef HAS_CASADI
int casadi_tip(const double **inputs, double **outputs, long long *integer_work, double *real_work,
               int memory);

static void run_casadi(Result *results) {
    for (int i = 0; i < POSES; i++)
        casadi_tip((const double *[]){strokes[i]}, (double *[]){results[i].outputs, results[i].jacobian},
                   NULL, NULL, 0);
}
#endif

static const struct {
    const char *name;
    void (*run)(Result *results);
} cases[] = {
    {"outputs", run_outputs},
    {"jacobian", run_jacobian},
#ifdef HAS_CASADI
    {"jacobian_casadi", run_casadi},
#endif
};
enum { CASE_COUNT = sizeof cases / sizeof *cases };

static double nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

// The rig's geometry is Blender's, in floats.
static bool agree(const Result *a, const Result *b) {
    for (int pose = 0; pose < POSES; pose++)
        for (int i = 0; i < OUTPUTS * CONTROLS; i++)
            if (!(fabs(a[pose].jacobian[i] - b[pose].jacobian[i]) +
                      fabs(a[pose].outputs[i / CONTROLS] - b[pose].outputs[i / CONTROLS]) <
                  1e-4))
                return false;
    return true;
}

int main(int argc, char **argv) {
    static Result results[CASE_COUNT][POSES];
    const rig_control *controls = loader_by_stroke_rig.controls;
    Dice dice = {1};
    for (int i = 0; i < POSES * CONTROLS; i++)
        strokes[i / CONTROLS][i % CONTROLS] =
            dice_between(&dice, controls[i % CONTROLS].min, controls[i % CONTROLS].max);

    double best[CASE_COUNT] = {0};
    for (int turn = 0; turn < ROUNDS * CASE_COUNT; turn++) {
        int at = turn % CASE_COUNT;
        cases[at].run(results[at]);
        double start = nanoseconds();
        cases[at].run(results[at]);
        double each = (nanoseconds() - start) / POSES;
        best[at] = turn < CASE_COUNT ? each : fmin(best[at], each);
    }
    if (!agree(results[1], results[CASE_COUNT - 1])) return fputs("the Jacobians differ\n", stderr), 1;

    FILE *tsv = argc == 2 ? fopen(argv[1], "a") : NULL;
    if (!tsv) return fputs("usage: model RESULTS.tsv\n", stderr), 2;
    printf("\nloader_by_stroke as a model, in double\n  %-20s %10s %14s\n", "case", "ns a pose",
           "of first case");
    for (int i = 0; i < CASE_COUNT; i++) {
        printf("  %-20s %10.1f %14.2f\n", cases[i].name, best[i], best[i] / best[0]);
        fprintf(tsv, "loader_by_stroke/%s\t%.2f\n", cases[i].name, best[i]);
    }
    return fclose(tsv) != 0;
}
