#include "lower/ik/habits.h"

#include <math.h>
#include <string.h>

#include "rigc_affine.h"

enum { EDGE_POINTS = 24, BISECTIONS = 26, BEND_SAMPLES = 24, BENDS_TRIED = 40 };

// Radians: the bends that are tried run from this, each a tenth larger than the last, to about 2.5 degrees.
static const double SLIGHTEST_BEND = 0.001, BEND_RATIO = 1.1;

// The risk from which a chain counts as straight or folded: within about 3 degrees.
static const double NEARLY_SINGULAR = 400;

static rig_vec3 errand_of(Outcome outcome) {
    return rig_vec3_make(outcome.errand[0], outcome.errand[1], outcome.errand[2]);
}

typedef enum { OWN_BRANCH, NO_BRANCH, OTHER_BRANCH } Ending;

// Which of the formula's branches the iteration ends on.
static Ending ending_at(Survey *survey, const double *shares, Outcome *outcome) {
    double fit[IK_FIT_SIZE] = {0};
    double own_error = survey_try(survey, shares, fit).error;
    fit[IK_JUMP_LEVEL] = -1;
    *outcome = survey_try(survey, shares, fit);
    if (fmin(own_error, outcome->error) > ANOTHER_SOLUTION) return NO_BRANCH;
    return outcome->error < own_error ? OTHER_BRANCH : OWN_BRANCH;
}

// Halves the way from a pose that jumps to one that does not, to find where the ending falls below `least`.
// Leaves that place in `edge`, and returns its errand.
static rig_vec3 find_edge(Survey *survey, const double *jumped, const double *stayed, Ending least,
                          double *edge) {
    Outcome outcome = {0};
    double along = 0.5;
    for (int halving = 2; halving < BISECTIONS; halving++) {
        for (size_t i = 0; i < survey->control_count; i++)
            edge[i] = jumped[i] + along * (stayed[i] - jumped[i]);
        along += ldexp(ending_at(survey, edge, &outcome) >= least ? 1 : -1, -halving);
    }
    return errand_of(outcome);
}

static rig_vec3 mean_of(const rig_vec3 *points, size_t count) {
    rig_vec3 sum = {0, 0, 0};
    for (size_t i = 0; i < count; i++)
        sum = rig_vec3_add(sum, points[i]);
    return rig_vec3_scale(sum, 1 / (double)count);
}

// Of the planes that hold the points, the normal of the one that most nearly faces `toward`.
static rig_vec3 normal_through(const rig_vec3 *points, size_t count, rig_vec3 toward) {
    const double thickness = 1e-3; // points that are nearer than this to a line, or to each other, lie on it
    rig_vec3 mean = mean_of(points, count), normal = toward, spans[2] = {{0, 0, 0}, {0, 0, 0}};
    for (size_t span = 0; span < COUNT_OF(spans); span++) {
        rig_vec3 farthest = {0, 0, 0};
        for (size_t i = 0; i < count; i++) {
            rig_vec3 offset = rig_vec3_sub(points[i], mean);
            offset = rig_vec3_sub(offset, rig_vec3_scale(spans[0], rig_vec3_dot(offset, spans[0])));
            if (rig_vec3_length(offset) > rig_vec3_length(farthest)) farthest = offset;
        }
        if (rig_vec3_length(farthest) < thickness) break;
        spans[span] = rig_vec3_scale(farthest, 1 / rig_vec3_length(farthest));
        normal = rig_vec3_sub(normal, rig_vec3_scale(spans[span], rig_vec3_dot(normal, spans[span])));
    }
    return rig_vec3_scale(normal, 1 / fmax(rig_vec3_length(normal), 1e-9));
}

// A goal that moves along a curve, as a crank's does, jumps over an arc of it, which a plane cuts off.
const double *fit_jump(Survey *survey) {
    const Sample *jumped[EDGE_POINTS], *stayed[EDGE_POINTS];
    size_t jumped_count = 0, stayed_count = 0;
    FOR_EACH (const Sample, sample, survey->samples, survey->sample_count) {
        Outcome other;
        if (sample->outcome.error <= AGREEMENT && stayed_count < EDGE_POINTS) stayed[stayed_count++] = sample;
        if (sample->outcome.error < ANOTHER_SOLUTION || !sample->is_fault || jumped_count == EDGE_POINTS)
            continue;
        if (!sample->outcome.iteration_closes) continue;
        if (ending_at(survey, sample->shares, &other) == OTHER_BRANCH) jumped[jumped_count++] = sample;
    }
    if (!jumped_count) return NULL;
    if (!stayed_count) { // as with a chain that starts straight, and whose goal is always on one side
        survey->fit[IK_JUMP_LEVEL] = -1;
        return jumped[0]->shares;
    }

    double *edge = ARENA_NEW(survey->arena, double, survey->control_count);
    rig_vec3 edges[EDGE_POINTS], toward = {0, 0, 0};
    for (size_t i = 0; i < EDGE_POINTS; i++) {
        const Sample *from = jumped[i % jumped_count], *to = stayed[i % stayed_count];

        // the middle of any stretch where Blender stalls between the branches
        rig_vec3 last_other = find_edge(survey, from->shares, to->shares, OTHER_BRANCH, edge);
        rig_vec3 first_own = find_edge(survey, from->shares, to->shares, NO_BRANCH, edge);
        edges[i] = rig_vec3_scale(rig_vec3_add(last_other, first_own), 0.5);
        toward = rig_vec3_add(toward, rig_vec3_sub(errand_of(from->outcome), errand_of(to->outcome)));
    }
    rig_vec3 normal = normal_through(edges, EDGE_POINTS, toward);
    memcpy(survey->fit + IK_JUMP_NORMAL, &normal, sizeof normal);
    survey->fit[IK_JUMP_LEVEL] = rig_vec3_dot(normal, mean_of(edges, EDGE_POINTS));
    return edge;
}

static double worst_with_bend(Survey *survey, const Sample *const *samples, size_t count, double bend) {
    double fit[IK_FIT_SIZE], worst = 0;
    memcpy(fit, survey->fit, sizeof fit);
    fit[IK_LEAST_BEND] = bend * bend;
    for (size_t i = 0; i < count; i += count / BEND_SAMPLES + 1)
        worst = fmax(worst, survey_try(survey, samples[i]->shares, fit).error);
    return worst;
}

bool fit_least_bend(Survey *survey) {
    const Sample **straight = NULL;
    size_t count = 0;
    FOR_EACH (const Sample, sample, survey->samples, survey->sample_count) {
        if (!sample->is_fault) continue;
        if (sample->outcome.risks[IK_RISK_SINGULAR] < NEARLY_SINGULAR) return false;
        ARENA_PUSH(survey->arena, straight, count, sample);
    }
    double least_error = AGREEMENT, bend = SLIGHTEST_BEND;
    for (int i = 0; i < BENDS_TRIED && count; i++) {
        bend *= BEND_RATIO;
        double error = worst_with_bend(survey, straight, count, bend);
        if (error >= least_error) continue;
        least_error = error;
        survey->fit[IK_LEAST_BEND] = bend * bend;
        if (error < AGREEMENT / 2) break;
    }
    return least_error < AGREEMENT;
}
