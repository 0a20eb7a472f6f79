#include "lower/ik/survey.h"

#include <math.h>
#include <string.h>

#include "support/text.h"

enum {
    MOST_SAMPLES = 2048,
    FEWEST_SAMPLES = 256,
    FIRST_LOOK = 64,
    EFFORT = 20000000,   // operations of the graph to spend on a chain's samples
    CLIMB_HALVINGS = 10, // of the stride, from a quarter of a control's range
    CLIMB_STEPS = 200,
    ERROR = IK_RISK_COUNT, // the measure that is climbed after the risks
};

// Test poses take controls this share of their ranges beyond an end.
static const double BEYOND = 0.14;

static const double HOPELESS_SHARE = 0.1;

// In chain lengths: how far from a jump between branches Blender may stall.
static const double WIDEST_STALL = 1e-3;

Survey survey_new(const Program *trial, size_t chain, Arena *arena) {
    Survey survey = {trial->rig, arena, comparison_new(trial, chain, arena), .beyond = BEYOND, .dice = 1};
    survey.controls = comparison_controls(survey.comparison, &survey.control_count);
    survey.values = ARENA_NEW(arena, double, survey.control_count);
    for (int risk = 0; risk < IK_RISK_COUNT; risk++)
        survey.fit[IK_BOUNDS + risk] = INFINITY;
    return survey;
}

static double random_share(Survey *survey) {
    survey->dice = survey->dice * 6364136223846793005U + 1442695040888963407U;
    return (double)(survey->dice >> 11) * 0x1p-53;
}

// `nudge` moves each value by that many steps of a float.
static const double *values_at(Survey *survey, const double *shares, double nudge) {
    for (size_t i = 0; i < survey->control_count; i++) {
        const Control *control = &survey->rig->controls[survey->controls[i]];
        double width = control->max - control->min, value = control->min + shares[i] * width;
        if (control->type == CONTROL_FLOAT)
            value += (i % 2 ? nudge : -nudge) * 0x1p-23 * fmax(fabs(value), fmin(width, 1));
        else
            value = shares[i] < 0 ? floor(value) : shares[i] > 1 ? ceil(value) : round(value);
        survey->values[i] = control->type == CONTROL_BOOL ? shares[i] > 0.5 : value;
    }
    return survey->values;
}

// Where rounding moves the iteration's pose by the tolerance, Blender has no answer to be different from.
static bool hangs_on_rounding(Survey *survey, const double *shares) {
    return comparison_drift(survey->comparison, values_at(survey, shares, 1)) > AGREEMENT ||
           comparison_drift(survey->comparison, values_at(survey, shares, -1)) > AGREEMENT;
}

static bool has_jump(const double *fit) {
    return fit[IK_JUMP_NORMAL] != 0 || fit[IK_JUMP_NORMAL + 1] != 0 || fit[IK_JUMP_NORMAL + 2] != 0;
}

// Between two branches Blender can stall with the chain straight, and never close the loop.
static bool stalls_at_jump(const double *fit, Outcome outcome) {
    return has_jump(fit) && outcome.risks[IK_RISK_JUMP] * WIDEST_STALL > 1 && outcome.exact_closes &&
           !outcome.iteration_closes;
}

Outcome survey_try(Survey *survey, const double *shares, const double *fit) {
    return comparison_run(survey->comparison, values_at(survey, shares, 0), fit);
}

static Sample take(Survey *survey, Sample sample) {
    for (size_t i = 0; i < survey->control_count; i++)
        sample.shares[i] = fmin(fmax(sample.shares[i], -survey->beyond), 1 + survey->beyond);
    sample.outcome = survey_try(survey, sample.shares, survey->fit);
    sample.is_fault = sample.outcome.error > AGREEMENT && !stalls_at_jump(survey->fit, sample.outcome) &&
                      !hangs_on_rounding(survey, sample.shares);
    ARENA_PUSH(survey->arena, survey->samples, survey->sample_count, sample);
    return sample;
}

// Every other sample stays within the ranges. Shares that fall outside their bounds give the ends and corners
// their part.
static void draw(Survey *survey, size_t count) {
    while (survey->sample_count < count) {
        Sample sample = {.shares = ARENA_NEW(survey->arena, double, survey->control_count)};
        for (size_t i = 0; i < survey->control_count; i++) {
            double share = random_share(survey) * 1.3 - 0.15;
            share = fmin(fmax(share, 0), 1);
            sample.shares[i] =
                survey->sample_count % 2 ? share : share * (1 + 2 * survey->beyond) - survey->beyond;
        }
        take(survey, sample);
    }
    survey->drawn_count = count;
}

bool guard_passes(const double *fit, const Sample *sample) {
    for (int risk = 0; risk < IK_RISK_COUNT; risk++)
        if (sample->outcome.risks[risk] > fit[IK_BOUNDS + risk]) return false;
    return true;
}

double survey_share_passed(const Survey *survey, const double *fit) {
    size_t count = 0;
    for (size_t i = 0; i < survey->drawn_count; i++)
        count += !survey->samples[i].is_fault && guard_passes(fit, &survey->samples[i]);
    return (double)count / (double)survey->drawn_count;
}

bool survey_has_hope(const Survey *survey) {
    return survey_share_passed(survey, survey->fit) >= HOPELESS_SHARE;
}

bool survey_draw(Survey *survey) {
    survey->samples = NULL;
    survey->sample_count = 0;
    draw(survey, FIRST_LOOK);
    if (!survey_has_hope(survey)) return false;
    size_t affordable = EFFORT / comparison_size(survey->comparison);
    draw(survey, affordable > MOST_SAMPLES     ? MOST_SAMPLES
                 : affordable < FEWEST_SAMPLES ? FEWEST_SAMPLES
                                               : affordable);
    return true;
}

// The error or one of the risks, for a sample that the guard passes.
static double height_of(const Survey *survey, const Sample *sample, int measure) {
    bool is_excused = sample->outcome.error > AGREEMENT && !sample->is_fault;
    if (is_excused || !guard_passes(survey->fit, sample)) return -1;
    return measure == ERROR ? sample->outcome.error : sample->outcome.risks[measure];
}

static void climb(Survey *survey, int measure) {
    Sample top = survey->samples[0];
    for (size_t i = 1; i < survey->sample_count; i++)
        if (height_of(survey, &survey->samples[i], measure) > height_of(survey, &top, measure))
            top = survey->samples[i];

    size_t end = survey->sample_count + CLIMB_STEPS;
    for (int halving = 0; halving < CLIMB_HALVINGS && survey->sample_count < end && !top.is_fault;) {
        bool has_moved = false;
        for (size_t move = 0; move < 2 * survey->control_count && survey->sample_count < end; move++) {
            Sample next = {.shares = ARENA_NEW(survey->arena, double, survey->control_count)};
            memcpy(next.shares, top.shares, survey->control_count * sizeof *next.shares);
            next.shares[move / 2] += ldexp(move % 2 ? -0.25 : 0.25, -halving);
            next = take(survey, next);
            if (height_of(survey, &next, measure) <= 1.001 * height_of(survey, &top, measure)) continue;
            top = next;
            has_moved = true;
        }
        halving += !has_moved;
    }
}

void survey_climb(Survey *survey) {
    for (int measure = 0; measure <= ERROR; measure++)
        if (measure != IK_RISK_JUMP || has_jump(survey->fit)) climb(survey, measure);
}

bool survey_is_in_range(const Survey *survey, const double *shares) {
    for (size_t i = 0; i < survey->control_count; i++)
        if (shares[i] < 0 || shares[i] > 1) return false;
    return true;
}

const Sample *survey_worst_fault(const Survey *survey) {
    const Sample *worst[2] = {NULL, NULL};
    FOR_EACH (const Sample, sample, survey->samples, survey->sample_count) {
        const Sample **rival = &worst[survey_is_in_range(survey, sample->shares)];
        if (sample->is_fault && (!*rival || sample->outcome.error > (*rival)->outcome.error)) *rival = sample;
    }
    return worst[true] ? worst[true] : worst[false];
}

const char *survey_place(Survey *survey, const double *shares, Arena *arena) {
    Text text = {0};
    text_add(&text, "at");
    const double *values = values_at(survey, shares, 0);
    for (size_t control = 0; control < survey->rig->control_count; control++)
        for (size_t i = 0; i < survey->control_count; i++)
            if (survey->controls[i] == control)
                text_format(&text, " %s=%g", survey->rig->controls[control].name, values[i]);
    if (!survey_is_in_range(survey, shares)) text_add(&text, ", just beyond the controls' ranges");
    return text_finish(&text, arena);
}
