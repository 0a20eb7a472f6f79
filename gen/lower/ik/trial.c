#include "lower/ik/trial.h"

#include <math.h>
#include <string.h>

#include "lower/ik/habits.h"

enum { MOST_ROUNDS = 6 }; // of tightening a guard, and looking for a fault that it lets through

// A guard's bound is this share of the risk in the nearest pose that went wrong.
static const double CAUTION = 0.75;

// A guard that passes fewer of the poses than this costs more than it saves.
static const double LEAST_USEFUL_SHARE = 0.2;

static bool is_well_shut_out(const double *fit, const Sample *fault) {
    for (int risk = 0; risk < IK_RISK_COUNT; risk++)
        if (fit[IK_BOUNDS + risk] <= CAUTION * fault->outcome.risks[risk]) return true;
    return false;
}

// Shuts out each fault by the risk that costs the fewest sound poses. False if the guard let none through.
static bool tighten_guard(Survey *survey) {
    bool had_gap = false;
    FOR_EACH (const Sample, fault, survey->samples, survey->sample_count) {
        if (!fault->is_fault || is_well_shut_out(survey->fit, fault)) continue;
        had_gap |= guard_passes(survey->fit, fault);
        int best = 0;
        double best_share = -1;
        for (int risk = 0; risk < IK_RISK_COUNT; risk++) {
            double fit[IK_FIT_SIZE];
            memcpy(fit, survey->fit, sizeof fit);
            fit[IK_BOUNDS + risk] = CAUTION * fault->outcome.risks[risk];
            double share = survey_share_passed(survey, fit);
            if (share > best_share) best = risk;
            best_share = fmax(best_share, share);
        }
        survey->fit[IK_BOUNDS + best] = CAUTION * fault->outcome.risks[best];
    }
    return had_gap;
}

// False if no guard both holds and is worth having.
static bool fit_guard(Survey *survey) {
    tighten_guard(survey);
    for (int round = 0; round < MOST_ROUNDS; round++) {
        if (survey_share_passed(survey, survey->fit) < LEAST_USEFUL_SHARE) return false;
        survey_climb(survey);
        if (!tighten_guard(survey)) return true;
    }
    return false;
}

static bool look_everywhere(Survey *survey) {
    if (!survey_draw(survey)) return false;
    survey_climb(survey);
    return true;
}

// A survey, and the habits of Blender's that its fit has taken on.
typedef struct {
    Survey survey;
    const char *jump; // as in IkChoice
} Candidate;

static Candidate with_habits(Survey survey, Arena *arena) {
    const double *jump = fit_jump(&survey);
    if (jump) look_everywhere(&survey);
    if (fit_least_bend(&survey)) look_everywhere(&survey);
    return (Candidate){survey, jump ? survey_place(&survey, jump, arena) : NULL};
}

static IkChoice choice_of(const Candidate *candidate, IkMethod method) {
    IkChoice choice = {.method = method, .jump = candidate->jump};
    memcpy(choice.fit, candidate->survey.fit, sizeof choice.fit);
    return choice;
}

// For a formula that agrees throughout the controls' ranges, and not beyond. False if it does not.
static bool guard_beyond_ranges(Survey survey, IkChoice *choice, Arena *arena) {
    double beyond = survey.beyond;
    survey.beyond = 0;
    look_everywhere(&survey);
    Candidate within = with_habits(survey, arena);
    if (survey_worst_fault(&within.survey)) return false;

    within.survey.beyond = beyond;
    if (!look_everywhere(&within.survey) || !fit_guard(&within.survey)) within.survey.fit[IK_BOUNDS] = 0;
    const Sample *fault = survey_worst_fault(&within.survey);
    if (fault && survey_is_in_range(&survey, fault->shares)) return false;
    *choice = choice_of(&within, IK_GUARDED);
    choice->is_exact_in_range = true;
    return true;
}

// The guard that passes the most poses, with Blender's habits or without.
static IkChoice best_guard(Candidate plain, Candidate habitual) {
    bool has_habits = habitual.survey.samples != plain.survey.samples;
    double plain_share = fit_guard(&plain.survey) ? survey_share_passed(&plain.survey, plain.survey.fit) : 0;
    if (has_habits && fit_guard(&habitual.survey) &&
        survey_share_passed(&habitual.survey, habitual.survey.fit) > plain_share)
        return choice_of(&habitual, IK_GUARDED);
    return plain_share > 0 ? choice_of(&plain, IK_GUARDED) : (IkChoice){.method = IK_ITERATED};
}

static const char *cause_of(Outcome outcome) {
    if (!outcome.exact_closes)
        return "the goal is out of reach, and Blender does not settle on the nearest pose";
    if (outcome.iteration_closes && outcome.error > ANOTHER_SOLUTION)
        return "Blender ends on another solution";
    return "Blender stops short of the exact solution";
}

static const char *reason_in(Survey *survey, Arena *arena) {
    const Sample *fault = survey_worst_fault(survey);
    return arena_format(arena, "%s %s", cause_of(fault->outcome), survey_place(survey, fault->shares, arena));
}

static IkChoice choose(Survey *survey, Arena *arena) {
    look_everywhere(survey);
    Candidate habitual = with_habits(*survey, arena);
    if (!survey_has_hope(survey) && !survey_has_hope(&habitual.survey))
        return (IkChoice){.method = IK_ITERATED, .reason = reason_in(survey, arena)};
    if (!survey_worst_fault(&habitual.survey)) return choice_of(&habitual, IK_EXACT);

    IkChoice choice;
    if (!guard_beyond_ranges(*survey, &choice, arena))
        choice = best_guard((Candidate){*survey, NULL}, habitual);
    choice.reason = reason_in(choice.jump && habitual.jump ? &habitual.survey : survey, arena);
    return choice;
}

void ik_choose_methods(Program *trial, Arena *arena) {
    for (size_t i = 0; i < trial->chain_count; i++) {
        if (trial->chains[i].choice.method != IK_GUARDED) continue;
        Arena scratch = {0};
        Survey survey = survey_new(trial, i, &scratch);
        trial->chains[i].choice = choose(&survey, arena);
        arena_free(&scratch);
    }
}
