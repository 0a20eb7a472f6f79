#include "analysis/ranges.h"

#include <math.h>
#include <stdlib.h>

#include "ir/search.h"
#include "support/utf8.h"

// Operations of the IR. A large rig gets less for each search, so that the whole takes seconds.
enum { EFFORT_IN_ALL = 100000000, EFFORT_FOR_ONE = 2000000, SEARCHES_FOR_AIM = 3 };

static const double length_tolerance = 1e-4; // metres
static const double flip_cosine = -0.99985;  // within 1 degree of a flip
static const double vanishing_divisor = 1e-6;

typedef struct {
    const Program *program;
    Diag *diag;
    size_t effort;
    Arena arena; // freed after each aim or driver
} Survey;

// One value of the rig, and the ranges of the controls that it depends on.
typedef struct {
    IrSlice slice;
    IrSpan *box;
} Subject;

static Subject subject_of(Survey *survey, IrValue value) {
    Subject subject = {.slice = ir_slice(survey->program->ir, value, &survey->arena)};
    subject.box = ARENA_NEW(&survey->arena, IrSpan, subject.slice.input_count);
    for (size_t i = 0; i < subject.slice.input_count; i++) {
        const Control *control = &survey->program->rig->controls[subject.slice.inputs[i]];
        bool whole = control->type != CONTROL_FLOAT && ceil(control->min) <= control->max;
        subject.box[i] = whole ? (IrSpan){ceil(control->min), floor(control->max), true}
                               : (IrSpan){control->min, control->max, false};
    }
    return subject;
}

static IrLeast least_of(Survey *survey, const Subject *subject, double sign, double tolerance,
                        double enough) {
    IrSearch search = {&subject->slice, subject->box, sign, tolerance, enough, survey->effort};
    return ir_search_least(search, &survey->arena);
}

// As `rigc eval` takes them. A failure can hang on the last digit, so none is dropped.
static const char *witness(Survey *survey, const Subject *subject, const double *inputs) {
    if (!subject->slice.input_count) return "whatever the controls";
    Text text = {0};
    text_add(&text, "at");
    for (size_t i = 0; i < subject->slice.input_count; i++) {
        const char *number = arena_format(&survey->arena, "%g", inputs[i]);
        if (strtod(number, NULL) != inputs[i]) number = arena_format(&survey->arena, "%.17g", inputs[i]);
        text_format(&text, " %s=%s", survey->program->rig->controls[subject->slice.inputs[i]].name, number);
    }
    return text_finish(&text, &survey->arena);
}

static void print_finding(Survey *survey, const char *place, const char *finding, const char *basis) {
    printf("  %s: %s (%s)\n", utf8_printable(&survey->arena, place), finding, basis);
}

static void report_length(Survey *survey, const Aim *aim) {
    const char *place = aim->constraint->place;
    Subject distance = subject_of(survey, aim->distance);
    IrLeast shortest = least_of(survey, &distance, 1, length_tolerance, INFINITY);
    IrLeast longest = least_of(survey, &distance, -1, length_tolerance, INFINITY);
    bool proved = shortest.found - shortest.bound <= length_tolerance &&
                  longest.found - longest.bound <= length_tolerance;
    const char *basis = proved ? "proved to 0.1 mm" : "sampled";
    if (!proved && isfinite(longest.bound))
        basis = arena_format(&survey->arena, "sampled; proved to lie within %.4f to %.4f m",
                             floor(fmax(shortest.bound, 0) * 1e4) / 1e4, ceil(-longest.bound * 1e4) / 1e4);
    print_finding(
        survey, place,
        arena_format(&survey->arena, "shortest %.4f m, longest %.4f m", shortest.found, -longest.found),
        basis);
    if (shortest.found < length_tolerance && -longest.found > length_tolerance)
        diag_warning(survey->diag, place,
                     "the aim can flip: the target reaches the bone's head %s (proved by this sample)",
                     witness(survey, &distance, shortest.inputs));
}

static void report_flip(Survey *survey, const Aim *aim) {
    const char *place = aim->constraint->place;
    Subject alignment = subject_of(survey, aim->alignment);
    IrLeast worst = least_of(survey, &alignment, 1, 0, flip_cosine);
    if (worst.found <= flip_cosine)
        diag_warning(survey->diag, place, "the aim can flip: the target is %s %s (proved by this sample)",
                     aim->has_pivot ? "on the up or lock axis" : "straight behind the bone",
                     witness(survey, &alignment, worst.inputs));
    else
        print_finding(survey, place,
                      aim->has_pivot ? "its target stays off the up or lock axis"
                                     : "never points away from its target",
                      worst.bound > flip_cosine ? "proved" : "sampled");
}

// Samples seldom land on the one value at which a divisor is 0.
static bool warns_of_pole(Survey *survey, const Hazard *hazard) {
    Subject divisor = subject_of(survey, hazard->least_divisor);
    IrLeast least = least_of(survey, &divisor, 1, 0, vanishing_divisor);
    if (least.found > vanishing_divisor) return false;
    diag_warning(survey->diag, hazard->driver->place,
                 "the driver divides by nearly 0 %s (proved by this sample)",
                 witness(survey, &divisor, least.inputs));
    return true;
}

static void report_domain(Survey *survey, const Hazard *hazard) {
    const char *place = hazard->driver->place;
    Subject fails = subject_of(survey, hazard->fails);
    IrLeast worst = least_of(survey, &fails, -1, 0, -0.5);
    if (worst.found < 0)
        diag_warning(survey->diag, place,
                     "the driver leaves its domain, and gives 0, %s (proved by this sample)",
                     witness(survey, &fails, worst.inputs));
    else if (worst.bound > -0.5 || !warns_of_pole(survey, hazard))
        print_finding(survey, place, "the driver stays in its domain",
                      worst.bound > -0.5 ? "proved" : "sampled");
}

void report_ranges(const Program *program, Diag *diag) {
    size_t search_count = program->aim_count * SEARCHES_FOR_AIM + program->hazard_count;
    if (!search_count) {
        puts("  no bone aims at a target, and no driver can leave its domain (proved)");
        return;
    }
    size_t share = EFFORT_IN_ALL / search_count;
    Survey survey = {
        .program = program, .diag = diag, .effort = share < EFFORT_FOR_ONE ? share : EFFORT_FOR_ONE};
    for (size_t i = 0; i < program->aim_count; i++) {
        report_length(&survey, &program->aims[i]);
        report_flip(&survey, &program->aims[i]);
        arena_free(&survey.arena);
    }
    for (size_t i = 0; i < program->hazard_count; i++) {
        report_domain(&survey, &program->hazards[i]);
        arena_free(&survey.arena);
    }
}
