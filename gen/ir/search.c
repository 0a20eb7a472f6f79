#include "ir/search.h"

#include <math.h>
#include <string.h>

enum { FEWEST_STEPS = 16, MOST_SAMPLES = 2048, MOST_CELLS = 40000, HALVINGS = 30 };

// A part of the box, and a bound on the value over it.
typedef struct {
    IrRange *inputs;
    double bound;
    size_t depth;
} Cell;

typedef struct {
    IrSearch search;
    Arena *arena;
    size_t input_count;
    size_t steps; // evaluations that each of the three stages may make
    double *point, *values;
    IrRange *ranges;
    IrLeast least;
    Cell *heap;
    size_t cell_count;
} Searcher;

// Moves `point` into the box and evaluates there. True if that gives the least value so far.
static bool try_point(Searcher *s) {
    for (size_t i = 0; i < s->input_count; i++) {
        IrSpan span = s->search.box[i];
        s->point[i] = fmin(fmax(span.whole ? round(s->point[i]) : s->point[i], span.low), span.high);
    }
    ir_evaluate(s->search.slice->ir, s->point, s->values);
    double value = s->search.sign * s->values[s->search.slice->value];
    if (!(value < s->least.found)) return false;
    s->least.found = value;
    memcpy(s->least.inputs, s->point, s->input_count * sizeof *s->point);
    return true;
}

// Points fall a little outside the box too, so that its faces and corners get their share.
static void sample(Searcher *s) {
    uint64_t state = 1;
    for (size_t n = 0; n < s->steps && n < MOST_SAMPLES; n++) {
        for (size_t i = 0; i < s->input_count; i++) {
            state = state * 6364136223846793005U + 1442695040888963407U;
            double along = (double)(state >> 11) * 0x1p-53 * 1.4 - 0.2;
            s->point[i] = s->search.box[i].low + along * (s->search.box[i].high - s->search.box[i].low);
        }
        try_point(s);
    }
}

// Walks downhill from the best sample along one input at a time, with ever shorter strides.
static void descend(Searcher *s) {
    size_t spent = 0;
    for (int halving = 1; halving <= HALVINGS && spent < s->steps;) {
        bool moved = false;
        for (size_t move = 0; move < 2 * s->input_count && spent < s->steps; move++, spent++) {
            IrSpan span = s->search.box[move / 2];
            memcpy(s->point, s->least.inputs, s->input_count * sizeof *s->point);
            s->point[move / 2] += ldexp(move % 2 ? span.low - span.high : span.high - span.low, -halving);
            moved |= try_point(s);
        }
        halving += !moved;
    }
}

static bool comes_before(Cell a, Cell b) {
    return a.bound < b.bound || (a.bound == b.bound && a.depth < b.depth);
}

static void push_cell(Searcher *s, Cell cell) {
    ir_evaluate_ranges(s->search.slice->ir, cell.inputs, s->ranges);
    IrRange range = s->ranges[s->search.slice->value];
    cell.bound = fmax(cell.bound, s->search.sign > 0 ? range.low : -range.high);
    size_t at = s->cell_count++;
    for (; at > 0 && comes_before(cell, s->heap[(at - 1) / 2]); at = (at - 1) / 2)
        s->heap[at] = s->heap[(at - 1) / 2];
    s->heap[at] = cell;
}

static Cell pop_cell(Searcher *s) {
    Cell first = s->heap[0];
    Cell last = s->heap[--s->cell_count];
    size_t at = 0;
    for (size_t child = 1; child < s->cell_count; at = child, child = 2 * at + 1) {
        child += child + 1 < s->cell_count && comes_before(s->heap[child + 1], s->heap[child]);
        if (!comes_before(s->heap[child], last)) break;
        s->heap[at] = s->heap[child];
    }
    s->heap[at] = last;
    return first;
}

// The input of which the cell spans the largest share, or `input_count` if the cell is a point.
static size_t widest_input(const Searcher *s, Cell cell) {
    size_t widest = s->input_count;
    double largest = 0;
    for (size_t i = 0; i < s->input_count; i++) {
        double width = cell.inputs[i].high - cell.inputs[i].low;
        double share = width > 0 ? width / (s->search.box[i].high - s->search.box[i].low) : 0;
        if (share > largest) widest = i;
        largest = fmax(largest, share);
    }
    return widest;
}

static void split(Searcher *s, Cell lower, size_t input) {
    for (size_t i = 0; i < s->input_count; i++)
        s->point[i] = (lower.inputs[i].low + lower.inputs[i].high) / 2;
    double middle = s->point[input];
    try_point(s);

    lower.depth++;
    Cell upper = lower;
    upper.inputs = ARENA_NEW(s->arena, IrRange, s->input_count);
    memcpy(upper.inputs, lower.inputs, s->input_count * sizeof *lower.inputs);
    bool whole = s->search.box[input].whole;
    lower.inputs[input].high = whole ? floor(middle) : middle;
    upper.inputs[input].low = whole ? floor(middle) + 1 : middle;
    push_cell(s, lower);
    push_cell(s, upper);
}

// Splits the cell with the lowest bound until that bound is good enough.
static void prove(Searcher *s) {
    size_t most_cells = s->steps / 2 < MOST_CELLS ? s->steps / 2 : MOST_CELLS;
    s->heap = ARENA_NEW(s->arena, Cell, most_cells);
    Cell whole = {.inputs = ARENA_NEW(s->arena, IrRange, s->input_count), .bound = -INFINITY};
    for (size_t i = 0; i < s->input_count; i++)
        whole.inputs[i] = (IrRange){s->search.box[i].low, s->search.box[i].high, false};
    push_cell(s, whole);
    while (s->cell_count < most_cells) {
        Cell lowest = s->heap[0];
        size_t input = widest_input(s, lowest);
        bool settled =
            lowest.bound > s->search.enough || lowest.bound >= s->least.found - s->search.tolerance;
        if (settled || input == s->input_count) break;
        split(s, pop_cell(s), input);
    }
    s->least.bound = fmin(s->heap[0].bound, s->least.found);
}

IrLeast ir_search_least(IrSearch search, Arena *arena) {
    size_t size = ir_size(search.slice->ir);
    size_t input_count = search.slice->input_count;
    Searcher searcher = {.search = search,
                         .arena = arena,
                         .input_count = input_count,
                         .steps = FEWEST_STEPS + (input_count ? search.effort / size : 0),
                         .point = ARENA_NEW(arena, double, input_count),
                         .values = ARENA_NEW(arena, double, size),
                         .ranges = ARENA_NEW(arena, IrRange, size),
                         .least = {.found = INFINITY, .inputs = ARENA_NEW(arena, double, input_count)}};
    sample(&searcher);
    descend(&searcher);
    prove(&searcher);
    return searcher.least;
}
