/* Levenberg and Marquardt's damped least squares, within bounds. A control is measured in shares of its
 * range. */
#include "rigc_model.h"

#include "rigc_math.h"

#define GOAL_TOLERANCE (sizeof(rig_real) == sizeof(float) ? RIG_R(1e-5) : RIG_R(1e-9))
#define ROUNDINGS (4 / (rig_real)((rig_bits)1 << RIG_MANTISSA_BITS))
#define LEAST_DAMPING (sizeof(rig_real) == sizeof(float) ? RIG_R(1e-6) : RIG_R(1e-12))
enum { STEPS_A_DESCENT = 40, IMPOSSIBLE = RIG_NOT_FINITE | RIG_OUT_OF_DOMAIN | RIG_CANNOT_CLOSE };

typedef struct {
    rig_real *controls, *outputs, *jacobian;
    rig_real miss; /* the sum of squares */
    rig_status status;
} goal_trial;

typedef struct {
    const rig_model *model;
    const rig_goal *goals;
    size_t count;
    goal_trial trials[2], *now, *next;
    rig_real *spans, *step_spans; /* by control: its range; 0 if it may not move, ever or in this step */
    rig_real *votes, *wanted;     /* by output: how many goals it has, and their mean */
    rig_real *system;             /* a row an output, with the right-hand side last */
    int steps;
} goal_search;

static rig_real *take_reals(rig_real **work, int count) {
    *work += count;
    return *work - count;
}

static void lay_out_search(goal_search *search, rig_real *work) {
    const int controls = search->model->control_count, outputs = search->model->output_count;
    for (int i = 0; i < 2; i++) {
        search->trials[i].controls = take_reals(&work, controls);
        search->trials[i].outputs = take_reals(&work, outputs);
        search->trials[i].jacobian = take_reals(&work, outputs * controls);
    }
    search->now = &search->trials[0];
    search->next = &search->trials[1];
    search->spans = take_reals(&work, controls);
    search->step_spans = take_reals(&work, controls);
    search->votes = take_reals(&work, outputs);
    search->wanted = take_reals(&work, outputs);
    search->system = work;
    search->steps = 0;
}

static void read_goals(const goal_search *search) {
    for (int row = 0; row < search->model->output_count; row++) {
        rig_real votes = 0, sum = 0;
        for (size_t i = 0; i < search->count; i++) {
            if (search->goals[i].output != row) continue;
            votes += 1;
            sum += search->goals[i].value;
        }
        search->votes[row] = votes;
        search->wanted[row] = votes > 0 ? sum / votes : 0;
    }
}

/* A control that no goal depends on stays as it is. */
static void find_spans(const goal_search *search, const bool *is_free) {
    const rig_model *model = search->model;
    for (int i = 0; i < model->control_count; i++) {
        bool matters = false;
        for (size_t goal = 0; goal < search->count; goal++)
            matters |= model->can_move[search->goals[goal].output * model->control_count + i];
        const bool moves = matters && model->freedoms[i].is_real && (!is_free || is_free[i]);
        const rig_real span = rig_min(model->freedoms[i].max - model->freedoms[i].min, RIG_R(1e6));
        search->spans[i] = rig_opaque(moves ? span : 0); /* or clang calls memset */
    }
}

static rig_real in_range(const goal_search *search, int control, rig_real value) {
    const rig_freedom *freedom = &search->model->freedoms[control];
    return search->spans[control] > 0 ? rig_min(rig_max(value, freedom->min), freedom->max) : value;
}

static void assess(goal_search *search, goal_trial *trial) {
    search->steps++;
    trial->status = search->model->jacobian(trial->controls, trial->outputs, trial->jacobian);
    trial->miss = 0;
    for (size_t i = 0; i < search->count; i++) {
        const rig_real miss = trial->outputs[search->goals[i].output] - search->goals[i].value;
        trial->miss += miss * miss;
    }
}

/* What a few roundings of each control do to an output. No solve can count on coming nearer. */
static rig_real resolution_of(const goal_search *search, int output) {
    const int count = search->model->control_count;
    rig_real sum = 0;
    for (int i = 0; i < count; i++)
        sum += rig_abs(search->now->jacobian[output * count + i]) *
               rig_max(rig_abs(search->now->controls[i]), 1);
    return sum * ROUNDINGS;
}

static bool meets_goals(const goal_search *search) {
    for (const rig_goal *goal = search->goals; goal < search->goals + search->count; goal++) {
        const rig_real tolerance = GOAL_TOLERANCE * rig_max(rig_abs(goal->value), 1);
        const rig_real miss = rig_abs(search->now->outputs[goal->output] - goal->value);
        if (!(miss <= tolerance || miss <= rig_min(resolution_of(search, goal->output), 100 * tolerance)))
            return false;
    }
    return true;
}

/* Any pose that the machine can take beats one that it cannot. */
static bool is_nearer(const goal_trial *trial, rig_real miss, rig_status status) {
    const bool is_possible = !(trial->status & IMPOSSIBLE), was_possible = !(status & IMPOSSIBLE);
    return is_possible == was_possible ? trial->miss < miss : is_possible;
}

/* (J J^T + damping) y = the misses. An output without a goal has a row that gives 0. */
static void fill_goal_system(const goal_search *search, rig_real damping) {
    const int controls = search->model->control_count, outputs = search->model->output_count;
    const rig_real *jacobian = search->now->jacobian;
    rig_real largest = RIG_R(1e-20);
    for (int a = 0; a < outputs; a++) {
        for (int b = 0; b <= a; b++) {
            rig_real sum = 0;
            for (int i = 0; i < controls && search->votes[a] > 0 && search->votes[b] > 0; i++)
                sum += jacobian[a * controls + i] * search->step_spans[i] *
                       (jacobian[b * controls + i] * search->step_spans[i]);
            search->system[a * (outputs + 1) + b] = search->system[b * (outputs + 1) + a] = sum;
            largest = rig_max(largest, sum);
        }
    }
    for (int a = 0; a < outputs; a++) {
        rig_real *row = &search->system[a * (outputs + 1)];
        const bool has_goal = search->votes[a] > 0;
        row[a] += has_goal ? damping * largest / search->votes[a] : 1;
        row[outputs] = has_goal ? search->wanted[a] - search->now->outputs[a] : 0;
    }
}

/* Gauss and Jordan. The matrix is positive definite, so it needs no pivoting. */
static void solve_goal_system(rig_real *system, const rig_real *votes, int size) {
    for (int a = 0; a < size; a++) {
        if (votes[a] <= 0) continue;
        rig_real *pivot = &system[a * (size + 1)];
        for (int i = size; i >= a; i--)
            pivot[i] = rig_finite(pivot[i] / pivot[a]);
        for (int b = 0; b < size; b++) {
            rig_real *row = &system[b * (size + 1)];
            for (int i = size; i >= a && b != a && votes[b] > 0; i--)
                row[i] -= row[a] * pivot[i];
        }
    }
}

/* Sets the next controls. False if one stands at the end of its range and pushes on; it is then held. */
static bool propose_step(const goal_search *search, rig_real damping) {
    const int controls = search->model->control_count, outputs = search->model->output_count;
    bool stands = true;
    fill_goal_system(search, damping);
    solve_goal_system(search->system, search->votes, outputs);
    for (int i = 0; i < controls; i++) {
        const rig_real span = search->step_spans[i], now = search->now->controls[i];
        rig_real share = 0;
        for (int a = 0; a < outputs; a++)
            share +=
                search->now->jacobian[a * controls + i] * span * search->system[a * (outputs + 1) + outputs];
        const rig_real wish = now + rig_finite(share * span);
        search->next->controls[i] = in_range(search, i, wish);
        if (wish == now || search->next->controls[i] != now) continue;
        search->step_spans[i] = 0;
        stands = false;
    }
    return stands;
}

static void descend(goal_search *search) {
    rig_real damping = RIG_R(1e-4);
    assess(search, search->now);
    for (int step = 1; step < STEPS_A_DESCENT && search->steps < RIG_MOST_SOLVE_STEPS; step++) {
        if (meets_goals(search) || damping > RIG_R(1e4)) return;
        for (int i = 0; i < search->model->control_count; i++)
            search->step_spans[i] = search->spans[i];
        while (!propose_step(search, damping)) {
        }
        assess(search, search->next);
        if (is_nearer(search->next, search->now->miss, search->now->status)) {
            goal_trial *taken = search->next;
            const bool has_settled =
                taken->status == search->now->status && taken->miss > search->now->miss * RIG_R(0.99999);
            search->next = search->now;
            search->now = taken;
            damping = rig_max(damping / 10, LEAST_DAMPING);
            if (has_settled) return;
        } else {
            damping = rig_max(damping * 10, RIG_R(1e-4));
        }
    }
}

/* The same starts every time, spread over the ranges. False if nothing can move. */
static bool start_elsewhere(const goal_search *search, unsigned long *seed) {
    bool moves = false;
    for (int i = 0; i < search->model->control_count; i++) {
        if (search->spans[i] <= 0) continue;
        const rig_freedom *freedom = &search->model->freedoms[i];
        *seed = (*seed * 1664525UL + 1013904223UL) & 0xFFFFFFFFUL;
        const rig_real share = (rig_real)(*seed >> 16) / 65536;
        search->now->controls[i] = freedom->min * (1 - share) + freedom->max * share;
        moves = true;
    }
    return moves;
}

static rig_status check_request(const rig_model *model, const rig_goal *goals, size_t count,
                                const rig_real *controls) {
    rig_status status = RIG_OK;
    for (size_t i = 0; i < count; i++) {
        if (!rig_is_finite(goals[i].value)) status |= RIG_NOT_FINITE | RIG_NOT_CONVERGED;
        if (goals[i].output < 0 || goals[i].output >= model->output_count) status |= RIG_NOT_CONVERGED;
    }
    for (int i = 0; i < model->control_count; i++)
        if (!rig_is_finite(controls[i])) status |= RIG_NOT_FINITE | RIG_NOT_CONVERGED;
    return status;
}

rig_status rig_meet_goals(const rig_model *model, const rig_goal *goals, size_t count, const bool *is_free,
                          rig_real *controls, rig_real *work) {
    rig_status status = check_request(model, goals, count, controls);
    if (status != RIG_OK) return status;
    goal_search search;
    search.model = model;
    search.goals = goals;
    search.count = count;
    lay_out_search(&search, work);
    read_goals(&search);
    find_spans(&search, is_free);
    for (int i = 0; i < model->control_count; i++)
        search.now->controls[i] = in_range(&search, i, controls[i]);

    rig_real miss = RIG_REAL_MAX;
    unsigned long seed = 1;
    do {
        const bool is_first = search.steps == 0;
        descend(&search);
        const bool is_met = meets_goals(&search), is_done = is_met && !(search.now->status & IMPOSSIBLE);
        if (!is_first && !is_done && !is_nearer(search.now, miss * RIG_R(0.999), status)) continue;
        miss = search.now->miss;
        status = search.now->status | (is_met ? 0U : RIG_NOT_CONVERGED);
        for (int i = 0; i < model->control_count; i++)
            controls[i] = search.now->controls[i];
        if (is_done) break;
    } while (search.steps < RIG_MOST_SOLVE_STEPS && start_elsewhere(&search, &seed));
    return status;
}
