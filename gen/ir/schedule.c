#include "ir/schedule.h"

#include <stdlib.h>

enum {
    LARGEST_INNER = 4,    // operations in a value that joins its user's expression
    CHUNK_WORK = 1400,    // operations and stores after which a function ends with its scope
    LARGEST_CHUNK = 2000, // and after which it ends at once
    ROUND_CYCLES = 16,    // timed from 10 to 26; from 18 on, some rigs lose more than 5%
};

// A step, with the earlier steps that it reads.
typedef struct {
    IrStep step;
    uint32_t *reads; // values while it waits on the stack, and then jobs
    size_t read_count;
    int work, latency;
    int ready; // cycles from the start of its round until its value is there
    uint32_t last_chunk;

    // Its turn in its round: with its scope, or else as many steps behind the last scope that it waits for as
    // there are changes of scope on the way.
    size_t turn, steps_behind;
} Job;

typedef struct {
    const Ir *ir;
    IrOutputs outputs;
    Arena *arena;
    bool *is_statement; // by value
    uint32_t *job_of;   // by value: its job's number plus one
    Job *jobs, *stack;  // each job after those that it reads
    Job **order;
    size_t job_count, depth, stack_room;
    size_t last_scope; // that has outputs
} Scheduler;

const IrValue *ir_step_reads(const Ir *ir, const IrOutputs *outputs, const IrStep *step, size_t *count) {
    if (!step->is_output) return ir_operands(ir, step->index, count);
    *count = outputs->groups[step->index].count;
    return &outputs->values[outputs->groups[step->index].first];
}

const IrStep *const *ir_defining_steps(const Ir *ir, const IrSchedule *schedule, Arena *arena) {
    const IrStep **steps = ARENA_NEW(arena, const IrStep *, ir->node_count);
    FOR_EACH (const IrStep, step, schedule->steps, schedule->step_count)
        if (!step->is_output) steps[step->index] = step;
    return steps;
}

static bool is_leaf(const IrNode *node) {
    return node->op == OP_CONST || node->op == OP_TRUTH || node->op == OP_INPUT;
}

// A value that is slow, named or shared gets a statement; the others join their user's expression. Returns
// the number of statements.
static size_t choose_statements(Scheduler *scheduler) {
    const Ir *ir = scheduler->ir;
    size_t root_count = scheduler->outputs.value_count, count = 0;
    uint32_t *uses = ir_use_counts(ir, scheduler->outputs.values, root_count);
    for (size_t i = 0; i < root_count; i++)
        uses[scheduler->outputs.values[i]] +=
            !ir_ops[ir->nodes[scheduler->outputs.values[i]].op].is_condition;

    uint8_t *sizes = ARENA_NEW(scheduler->arena, uint8_t, ir->node_count);
    for (IrValue value = 0; value < ir->node_count; value++) {
        const IrNode *node = &ir->nodes[value];
        if (!uses[value] || is_leaf(node)) continue;
        unsigned size = 1;
        for (int i = 0; i < ir_ops[node->op].operand_count; i++)
            size += sizes[node->args[i]];
        bool is_negation = node->op == OP_MUL && ir->nodes[node->args[0]].op == OP_CONST &&
                           ir->nodes[node->args[0]].number == -1;
        bool alone = uses[value] > 1 || ir_ops[node->op].latency > 8 || node->op == OP_RESULT ||
                     node->notes || (node->role && !is_negation) || size > LARGEST_INNER;
        scheduler->is_statement[value] = alone;
        sizes[value] = alone ? 0 : (uint8_t)size;
        count += alone;
    }
    free(uses);
    return count;
}

// Adds what an expression reads and does to a job. Returns its latency.
static int measure(Scheduler *scheduler, Job *job, IrValue value, bool is_top) {
    const IrNode *node = &scheduler->ir->nodes[value];
    if (is_leaf(node)) return 0;
    if (!is_top && scheduler->is_statement[value]) {
        ARENA_PUSH(scheduler->arena, job->reads, job->read_count, value);
        return 0;
    }
    size_t count;
    const IrValue *operands = ir_operands(scheduler->ir, value, &count);
    int slowest = 0, latency = node->op == OP_CALL ? scheduler->ir->calls[(size_t)node->number].latency : 0;
    if (!latency) latency = ir_ops[node->op].latency;
    for (size_t i = 0; i < count; i++) {
        int operand = measure(scheduler, job, operands[i], false);
        if (operand > slowest) slowest = operand;
    }
    job->work += (latency + 2) / 3;
    return slowest + latency;
}

static void push(Scheduler *scheduler, IrStep step) {
    Job job = {.step = step};
    if (!step.is_output) job.latency = measure(scheduler, &job, step.index, true);
    const IrOutputs *outputs = &scheduler->outputs;
    for (size_t i = 0; step.is_output && i < outputs->groups[step.index].count; i++) {
        measure(scheduler, &job, outputs->values[outputs->groups[step.index].first + i], false);
        job.work++;
    }
    if (scheduler->depth == scheduler->stack_room)
        ARENA_PUSH(scheduler->arena, scheduler->stack, scheduler->stack_room, job);
    scheduler->stack[scheduler->depth++] = job;
}

static void pop(Scheduler *scheduler) {
    Job job = scheduler->stack[--scheduler->depth];
    for (size_t i = 0; i < job.read_count; i++)
        job.reads[i] = scheduler->job_of[job.reads[i]] - 1;
    scheduler->jobs[scheduler->job_count++] = job;
    if (!job.step.is_output) scheduler->job_of[job.step.index] = (uint32_t)scheduler->job_count;
}

// Depth first, on a stack of our own. A value of a scope beyond those with outputs goes with its first
// reader.
static void list_jobs(Scheduler *scheduler, uint32_t group) {
    push(scheduler, (IrStep){.is_output = true,
                             .index = group,
                             .scope = (uint32_t)scheduler->outputs.groups[group].scope});
    while (scheduler->depth > 0) {
        const Job *top = &scheduler->stack[scheduler->depth - 1];
        size_t next = 0;
        while (next < top->read_count && scheduler->job_of[top->reads[next]])
            next++;
        if (next == top->read_count) {
            pop(scheduler);
            continue;
        }
        uint32_t scope = scheduler->ir->nodes[top->reads[next]].scope;
        push(scheduler, (IrStep){.index = top->reads[next],
                                 .scope = scope > scheduler->last_scope ? top->step.scope : scope});
    }
}

static int compare_jobs(const void *first, const void *second) {
    const Job *a = *(Job *const *)first, *b = *(Job *const *)second;
    const size_t keys[][2] = {{a->step.chunk, b->step.chunk},
                              {a->step.round, b->step.round},
                              {a->turn, b->turn},
                              {a->steps_behind, b->steps_behind},
                              {a->step.scope, b->step.scope}};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (keys[i][0] != keys[i][1]) return keys[i][0] < keys[i][1] ? -1 : 1;
    return (a > b) - (a < b);
}

// By chunk, round and scope, as far as what each job reads allows.
static void sort_jobs(Scheduler *scheduler) {
    for (size_t i = 0; i < scheduler->job_count; i++) {
        Job *job = scheduler->order[i] = &scheduler->jobs[i];
        job->turn = job->step.scope;
        job->steps_behind = 0;
        for (size_t r = 0; r < job->read_count; r++) {
            const Job *read = &scheduler->jobs[job->reads[r]];
            size_t behind = read->steps_behind + (read->step.scope != job->step.scope);
            if (read->step.chunk != job->step.chunk || read->step.round != job->step.round ||
                read->turn < job->turn)
                continue;
            if (read->turn > job->turn || behind > job->steps_behind) job->steps_behind = behind;
            job->turn = read->turn;
        }
    }
    qsort(scheduler->order, scheduler->job_count, sizeof(Job *), compare_jobs);
}

static bool is_result(const Scheduler *scheduler, const Job *job) {
    return !job->step.is_output && scheduler->ir->nodes[job->step.index].op == OP_RESULT;
}

// A call's results stay in its chunk, which has their array.
static size_t divide_into_chunks(Scheduler *scheduler) {
    long total = 0, done = 0;
    for (size_t i = 0; i < scheduler->job_count; i++)
        total += scheduler->jobs[i].work;

    uint32_t chunk = 0;
    for (size_t i = 0; i < scheduler->job_count; i++) {
        Job *job = scheduler->order[i];
        bool is_full = done >= LARGEST_CHUNK ||
                       (done >= CHUNK_WORK && scheduler->order[i - 1]->step.scope != job->step.scope);
        if (is_full && total > 2L * CHUNK_WORK && !is_result(scheduler, job)) {
            chunk++;
            done = 0;
        }
        done += job->work;
        job->step.chunk = is_result(scheduler, job) ? scheduler->jobs[job->reads[0]].step.chunk : chunk;
        job->last_chunk = job->step.chunk;
        for (size_t r = 0; r < job->read_count; r++)
            scheduler->jobs[job->reads[r]].last_chunk = job->step.chunk;
    }
    return chunk + 1;
}

// A job joins the round of what it reads, unless that has taken a round's worth of cycles by then.
static void divide_into_rounds(Scheduler *scheduler) {
    FOR_EACH (Job, job, scheduler->jobs, scheduler->job_count) {
        int start = 0;
        for (size_t r = 0; r < job->read_count; r++) {
            const Job *read = &scheduler->jobs[job->reads[r]];
            bool is_late = read->ready >= ROUND_CYCLES;
            uint32_t round = read->step.round + is_late;
            if (read->step.chunk != job->step.chunk || round < job->step.round) continue;
            if (round > job->step.round) start = 0;
            if (!is_late && read->ready > start) start = read->ready;
            job->step.round = round;
        }
        job->ready = start + job->latency;
    }
}

// A slot is free again from the chunk after its last reader's.
static size_t assign_carry_slots(Scheduler *scheduler, size_t chunk_count) {
    int *freed_after = ARENA_NEW(scheduler->arena, int, chunk_count);   // lists of slots, each plus one
    int *next = ARENA_NEW(scheduler->arena, int, scheduler->job_count); // by slot
    int free_list = 0, slot_count = 0;
    for (size_t i = 0; i < scheduler->job_count; i++) {
        Job *job = scheduler->order[i];
        for (int *freed = job->step.chunk ? &freed_after[job->step.chunk - 1] : NULL; freed && *freed;) {
            int slot = *freed - 1;
            *freed = next[slot];
            next[slot] = free_list;
            free_list = slot + 1;
        }
        job->step.carry_slot = -1;
        if (job->step.is_output || job->last_chunk == job->step.chunk) continue;
        int slot = job->step.carry_slot = free_list ? free_list - 1 : slot_count++;
        if (free_list) free_list = next[slot];
        next[slot] = freed_after[job->last_chunk];
        freed_after[job->last_chunk] = slot + 1;
    }
    return (size_t)slot_count;
}

IrSchedule ir_schedule(const Ir *ir, const IrOutputs *outputs, IrOrder order, Arena *arena) {
    Arena scratch = {0};
    Scheduler scheduler = {.ir = ir, .outputs = *outputs, .arena = &scratch};
    scheduler.is_statement = ARENA_NEW(&scratch, bool, ir->node_count);
    scheduler.job_of = ARENA_NEW(&scratch, uint32_t, ir->node_count);
    scheduler.jobs = ARENA_NEW(&scratch, Job, choose_statements(&scheduler) + outputs->group_count);
    for (size_t i = 0; i < outputs->group_count; i++)
        if (outputs->groups[i].scope > scheduler.last_scope) scheduler.last_scope = outputs->groups[i].scope;
    for (uint32_t i = 0; i < outputs->group_count; i++)
        list_jobs(&scheduler, i);
    scheduler.order = ARENA_NEW(&scratch, Job *, scheduler.job_count);
    sort_jobs(&scheduler);

    IrSchedule schedule = {.order = order, .step_count = scheduler.job_count};
    schedule.chunk_count = divide_into_chunks(&scheduler);
    if (order == ORDER_IN_ROUNDS) divide_into_rounds(&scheduler);
    sort_jobs(&scheduler);
    schedule.carry_count = assign_carry_slots(&scheduler, schedule.chunk_count);
    schedule.steps = ARENA_NEW(arena, IrStep, schedule.step_count);
    for (size_t i = 0; i < schedule.step_count; i++)
        schedule.steps[i] = scheduler.order[i]->step;
    arena_free(&scratch);
    return schedule;
}
