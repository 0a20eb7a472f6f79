#include "ir/schedule.h"

#include <stdlib.h>

enum {
    LARGEST_EXPRESSION = 7, // operations in one statement
    LARGEST_CHUNK = 1500,   // operations and stores in one function
};

// Operations taken to start in one cycle. More than any processor starts, which hoists slow chains further;
// widths from 1 to 1,000 were timed.
static const double ISSUE_WIDTH = 6;

// A step, with the earlier steps that it reads.
typedef struct {
    IrStep step;
    uint32_t *reads;
    size_t read_count;
    int work, latency;
    uint32_t chunk, last_chunk;
    double finish, path; // cycles: when its value is ready, and from its start to the chunk's end
    bool issued;
} Job;

typedef struct {
    const Ir *ir;
    IrOutputs outputs;
    Arena *arena;
    IrPlacement *placements;
    uint32_t *job_of; // by value: its job's number plus one
    Job *jobs;
    size_t job_count;
} Scheduler;

static bool is_leaf(const IrNode *node) {
    return node->op == OP_CONST || node->op == OP_TRUTH || node->op == OP_INPUT;
}

// A value that is slow, named or shared gets a statement; the others join their user's expression.
static void choose_statements(Scheduler *scheduler) {
    const Ir *ir = scheduler->ir;
    size_t root_count = scheduler->outputs.value_count;
    uint32_t *uses = ir_use_counts(ir, scheduler->outputs.values, root_count);
    for (size_t i = 0; i < root_count; i++)
        uses[scheduler->outputs.values[i]]++;

    unsigned *sizes = ARENA_NEW(scheduler->arena, unsigned, ir->node_count);
    for (IrValue value = 0; value < ir->node_count; value++) {
        const IrNode *node = &ir->nodes[value];
        if (!uses[value] || is_leaf(node)) continue;
        unsigned size = 1;
        for (int i = 0; i < ir_ops[node->op].operand_count; i++)
            size += sizes[node->args[i]];
        bool alone = uses[value] > 1 || ir_ops[node->op].latency > 8 || node->op == OP_RESULT ||
                     size > LARGEST_EXPRESSION / 2 + 1;
        scheduler->placements[value].is_statement = alone;
        sizes[value] = alone ? 0 : size;
    }
    free(uses);
}

// Adds what an expression reads and does to a job. Returns its latency.
static int measure(Scheduler *scheduler, Job *job, IrValue value, bool is_top) {
    const IrNode *node = &scheduler->ir->nodes[value];
    if (is_leaf(node)) return 0;
    if (!is_top && scheduler->placements[value].is_statement) {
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

static Job new_job(Scheduler *scheduler, IrStep step) {
    Job job = {.step = step};
    if (!step.is_output) job.latency = measure(scheduler, &job, step.index, true);
    const IrOutputs *outputs = &scheduler->outputs;
    for (size_t i = 0; step.is_output && i < outputs->groups[step.index].count; i++) {
        measure(scheduler, &job, outputs->values[outputs->groups[step.index].first + i], false);
        job.work++;
    }
    return job;
}

static void finish_job(Scheduler *scheduler, Job job) {
    for (size_t i = 0; i < job.read_count; i++)
        job.reads[i] = scheduler->job_of[job.reads[i]] - 1;
    ARENA_PUSH(scheduler->arena, scheduler->jobs, scheduler->job_count, job);
    if (!job.step.is_output) scheduler->job_of[job.step.index] = (uint32_t)scheduler->job_count;
}

// A call's results leave its local array at once.
static void finish_results(Scheduler *scheduler, IrValue call) {
    const Ir *ir = scheduler->ir;
    for (IrValue value = call + 1; value < ir->node_count && ir->nodes[value].op == OP_RESULT; value++)
        if (scheduler->placements[value].is_statement)
            finish_job(scheduler, new_job(scheduler, (IrStep){false, value}));
}

// Depth first from each output, on a stack of our own.
static void list_jobs(Scheduler *scheduler) {
    Job *stack = resize_or_exit(NULL, scheduler->ir->node_count + 1, sizeof *stack);
    for (uint32_t group = 0; group < scheduler->outputs.group_count; group++) {
        size_t depth = 0;
        stack[depth++] = new_job(scheduler, (IrStep){true, group});
        while (depth > 0) {
            Job *top = &stack[depth - 1];
            size_t next = 0;
            while (next < top->read_count && scheduler->job_of[top->reads[next]])
                next++;
            if (next < top->read_count) {
                stack[depth++] = new_job(scheduler, (IrStep){false, top->reads[next]});
                continue;
            }
            depth--;
            if (!top->step.is_output && scheduler->job_of[top->step.index]) continue;
            finish_job(scheduler, *top);
            if (!top->step.is_output && scheduler->ir->nodes[top->step.index].op == OP_CALL)
                finish_results(scheduler, top->step.index);
        }
    }
    free(stack);
}

static size_t divide_into_chunks(Scheduler *scheduler) {
    long total = 0, done = 0;
    for (size_t i = 0; i < scheduler->job_count; i++)
        total += scheduler->jobs[i].work;
    long share = total / (total / LARGEST_CHUNK + 1) + 1;
    if (total < 2L * LARGEST_CHUNK) share = total + 1;

    uint32_t chunk = 0;
    for (size_t i = 0; i < scheduler->job_count; i++) {
        Job *job = &scheduler->jobs[i];
        bool is_result = !job->step.is_output && scheduler->ir->nodes[job->step.index].op == OP_RESULT;
        if (done >= share && !is_result) {
            chunk++;
            done = 0;
        }
        done += job->work;
        job->chunk = job->last_chunk = chunk;
        for (size_t r = 0; r < job->read_count; r++)
            scheduler->jobs[job->reads[r]].last_chunk = chunk;
    }
    return chunk + 1;
}

// A slot is free again from the chunk after its last reader's.
static size_t assign_carry_slots(Scheduler *scheduler, size_t chunk_count) {
    int *freed_after = ARENA_NEW(scheduler->arena, int, chunk_count);   // lists of slots, each plus one
    int *next = ARENA_NEW(scheduler->arena, int, scheduler->job_count); // by slot
    int free_list = 0, slot_count = 0;
    for (size_t i = 0; i < scheduler->job_count; i++) {
        const Job *job = &scheduler->jobs[i];
        for (int *freed = job->chunk ? &freed_after[job->chunk - 1] : NULL; freed && *freed;) {
            int slot = *freed - 1;
            *freed = next[slot];
            next[slot] = free_list;
            free_list = slot + 1;
        }
        if (job->step.is_output) continue;
        IrPlacement *placement = &scheduler->placements[job->step.index];
        *placement = (IrPlacement){true, job->chunk, -1};
        if (job->last_chunk == job->chunk) continue;
        int slot = placement->carry_slot = free_list ? free_list - 1 : slot_count++;
        if (free_list) free_list = next[slot];
        next[slot] = freed_after[job->last_chunk];
        freed_after[job->last_chunk] = slot + 1;
    }
    return (size_t)slot_count;
}

// When a job could start, or a negative number while it waits for one that has not been issued.
static double earliest_start(const Job *jobs, const Job *job) {
    double start = 0;
    for (size_t r = 0; r < job->read_count; r++) {
        const Job *read = &jobs[job->reads[r]];
        if (read->chunk != job->chunk) continue;
        if (!read->issued) return -1;
        if (read->finish > start) start = read->finish;
    }
    return start;
}

// List scheduling: of the jobs that can start soonest, the one with the longest way to go.
static void order_by_latency(Job *jobs, size_t first, size_t end, IrStep *steps) {
    for (size_t i = end; i-- > first;) {
        jobs[i].path += jobs[i].latency;
        for (size_t r = 0; r < jobs[i].read_count; r++)
            if (jobs[jobs[i].reads[r]].path < jobs[i].path) jobs[jobs[i].reads[r]].path = jobs[i].path;
    }
    double now = 0;
    for (size_t issued = 0; issued < end - first; issued++) {
        Job *best = NULL;
        double best_start = 0;
        for (Job *job = &jobs[first]; job < &jobs[end]; job++) {
            double start = job->issued ? -1 : earliest_start(jobs, job);
            if (start < 0) continue;
            if (start < now) start = now;
            bool frees_registers = best && job->step.is_output && !best->step.is_output;
            if (!best || start < best_start ||
                (start == best_start &&
                 (frees_registers || (job->path > best->path && !best->step.is_output)))) {
                best = job;
                best_start = start;
            }
        }
        if (!best) return;
        best->issued = true;
        best->finish = best_start + best->latency;
        now = best_start + best->work / ISSUE_WIDTH;
        steps[issued] = best->step;
    }
}

IrSchedule ir_schedule(const Ir *ir, const IrOutputs *outputs, IrOrder order, Arena *arena) {
    Scheduler scheduler = {.ir = ir, .outputs = *outputs, .arena = arena};
    scheduler.placements = ARENA_NEW(arena, IrPlacement, ir->node_count);
    scheduler.job_of = ARENA_NEW(arena, uint32_t, ir->node_count);
    choose_statements(&scheduler);
    list_jobs(&scheduler);

    IrSchedule schedule = {.chunk_count = divide_into_chunks(&scheduler), .placements = scheduler.placements};
    schedule.carry_count = assign_carry_slots(&scheduler, schedule.chunk_count);
    schedule.chunks = ARENA_NEW(arena, IrChunk, schedule.chunk_count);
    for (size_t first = 0, end = 0; first < scheduler.job_count; first = end) {
        while (end < scheduler.job_count && scheduler.jobs[end].chunk == scheduler.jobs[first].chunk)
            end++;
        IrChunk *chunk = &schedule.chunks[scheduler.jobs[first].chunk];
        *chunk = (IrChunk){ARENA_NEW(arena, IrStep, end - first), end - first};
        for (size_t i = first; i < end; i++)
            chunk->steps[i - first] = scheduler.jobs[i].step;
        if (order == ORDER_BY_LATENCY) order_by_latency(scheduler.jobs, first, end, chunk->steps);
    }
    return schedule;
}
