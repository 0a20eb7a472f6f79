#include "lower/ik/trial.h"

#include <math.h>
#include <string.h>

#include "lower/ik/habits.h"

enum { MOST_ROUNDS = 6 }; // of tightening a guard, and looking for a fault that it lets through

// A guard's bound is this share of the risk in the nearest pose that went wrong.
static const double CAUTION = 0.75;

// A guard that passes fewer of the poses than this costs more than it saves.
static const double LEAST_USEFUL_SHARE = 0.2;

// Shuts out each fault by the risk that costs the fewest sound poses. False if there was none to shut out.
static bool tighten_guard(Survey *survey) {
    bool has_changed = false;
    for (const Sample *fault = survey->samples; fault < survey->samples + survey->sample_count; fault++) {
        if (!fault->is_fault || !guard_passes(survey->fit, fault)) continue;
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
        has_changed = true;
    }
    return has_changed;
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

// Whether the exact solution alone agrees everywhere, once it has Blender's habits. Sets the choice if so.
static bool can_stay_exact(Survey survey, IkChoice *choice, Arena *arena) {
    const double *jump = fit_jump(&survey);
    if (jump) look_everywhere(&survey);
    if (fit_least_bend(&survey)) look_everywhere(&survey);
    if (survey_worst_fault(&survey)) return false;
    *choice = (IkChoice){.method = IK_EXACT, .jump = jump ? survey_place(&survey, jump, arena) : NULL};
    memcpy(choice->fit, survey.fit, sizeof choice->fit);
    return true;
}

static const char *cause_of(Outcome outcome) {
    if (!outcome.exact_closes)
        return "the goal is out of reach, and Blender does not settle on the nearest pose";
    if (outcome.iteration_closes && outcome.error > ANOTHER_SOLUTION)
        return "Blender ends on another solution";
    return "Blender stops short of the exact solution";
}

static IkChoice choose(Survey *survey, Arena *arena) {
    IkChoice choice = {.method = IK_ITERATED};
    bool has_hope = look_everywhere(survey);
    if (has_hope && can_stay_exact(*survey, &choice, arena)) return choice;

    const Sample *fault = survey_worst_fault(survey);
    choice.reason =
        arena_format(arena, "%s %s", cause_of(fault->outcome), survey_place(survey, fault->shares, arena));
    if (has_hope && fit_guard(survey)) {
        choice.method = IK_GUARDED;
        memcpy(choice.fit, survey->fit, sizeof choice.fit);
    }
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
