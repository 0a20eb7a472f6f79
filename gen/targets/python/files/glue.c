// What binding.py calls. Each array holds `count` rows, one after another. The compiler's options define
// ASSET, HAS_OUTPUTS and HAS_JACOBIAN, and include the rig's batch header.
#include <math.h>
#include <stdlib.h>

#define JOIN(a, b) a##b
#define NAMED(asset, suffix) JOIN(asset, suffix)
#define RIG NAMED(ASSET, _rig)
#define EXPORTED __attribute__((visibility("default")))

enum { CONTROLS, OUTPUTS, BONES, RIGID_SIZE = 7 };
enum {
    IMPOSSIBLE = RIG_OUT_OF_DOMAIN | RIG_CANNOT_CLOSE,
    UNDEFINED = IMPOSSIBLE | RIG_SINGULAR | RIG_NO_DERIVATIVE
};

EXPORTED const char rigc_built_this_library = 0;

// NULL past the last.
EXPORTED const char *name_of(int list, int index) {
    if (list == CONTROLS) return index < RIG.control_count ? RIG.controls[index].name : NULL;
    if (list == OUTPUTS) return index < RIG.output_count ? RIG.outputs[index].name : NULL;
    return index < RIG.bone_count ? RIG.bones[index].name : NULL;
}

EXPORTED void describe_controls(double *rows) {
    for (int i = 0; i < RIG.control_count; i++) {
        *rows++ = RIG.controls[i].default_value;
        *rows++ = RIG.controls[i].min;
        *rows++ = RIG.controls[i].max;
    }
}

static void spoil(double *row, size_t width) {
    while (width--)
        row[width] = NAN;
}

typedef struct {
    void (*run)(const double *controls, double *values, size_t count);
    size_t width;        // of a row
    rig_status spoiling; // the bits that make a row NaN; 0 if no status follows the row
} Batch;

typedef double Pair __attribute__((vector_size(2 * sizeof(double)), aligned(sizeof(double)), may_alias));

// From `height` rows of `width` values to the reverse, in squares of four values. Each step is from one row
// to the next.
static inline void transpose(const double *from, size_t from_step, double *to, size_t to_step, size_t height,
                             size_t width) {
    size_t column = 0;
    for (; column + 2 <= width; column += 2) { // so that it writes in order
        double *upper = to + column * to_step, *lower = upper + to_step;
        const double *source = from + column;
        size_t row = 0;
        for (; row + 2 <= height; row += 2, source += 2 * from_step) {
            const Pair a = *(const Pair *)source, b = *(const Pair *)(source + from_step);
            *(Pair *)(upper + row) = (Pair){a[0], b[0]};
            *(Pair *)(lower + row) = (Pair){a[1], b[1]};
        }
        if (row == height) continue;
        upper[row] = source[0];
        lower[row] = source[1];
    }
    for (size_t row = 0; column < width && row < height; row++)
        to[column * to_step + row] = from[row * from_step + column];
}

// A block at a time. The batch writes where the next rows will go, so that their memory arrives while it
// computes, and turning lanes into rows stays in the cache. False if memory ran out.
static bool run_batch(Batch batch, const double *controls, size_t count, double *rows) {
    const size_t inputs = (size_t)RIG.control_count, block_size = RIG_BATCH_SIZE(batch.width, 1);
    double *in = calloc(RIG_BATCH_SIZE(inputs + batch.width + 1, 1), sizeof *in);
    if (!in) return false;
    for (size_t left = count; left > 0;) {
        const size_t lanes = left < RIG_BATCH_BLOCK ? left : RIG_BATCH_BLOCK;
        const bool has_room = left * batch.width >= 2 * block_size + RIG_BATCH_BLOCK;
        double *out = has_room ? rows + block_size : in + RIG_BATCH_SIZE(inputs, 1);
        transpose(controls, inputs, in, RIG_BATCH_BLOCK, lanes, inputs);
        batch.run(in, out, lanes);
        transpose(out, RIG_BATCH_BLOCK, rows, batch.width, batch.width, lanes);
        for (size_t lane = 0; batch.spoiling && lane < lanes; lane++)
            if ((rig_status)out[block_size + lane] & batch.spoiling)
                spoil(rows + lane * batch.width, batch.width);
        left -= lanes;
        controls += lanes * inputs;
        rows += lanes * batch.width;
    }
    free(in);
    return true;
}

EXPORTED bool evaluate(const double *controls, size_t count, double *deforms) {
    Batch batch = {NAMED(ASSET, _evaluate_batch), (size_t)RIG.bone_count * RIGID_SIZE, 0};
    return run_batch(batch, controls, count, deforms);
}

EXPORTED bool matrices(const double *controls, size_t count, double *out) {
    for (; count--; controls += RIG.control_count, out += (size_t)RIG.bone_count * RIG_MATRIX_SIZE)
        rig_evaluate_matrices(&RIG, controls, out);
    return true;
}

EXPORTED void status(const double *controls, size_t count, rig_status *statuses, int *bones) {
    for (; count--; controls += RIG.control_count)
        *statuses++ = NAMED(ASSET, _find_fault)(controls, bones++);
}

EXPORTED void velocities(const double *controls, size_t count, const double *rates, rig_twist *twists) {
    for (; count--; controls += RIG.control_count, rates += RIG.control_count, twists += RIG.bone_count)
        if (NAMED(ASSET, _velocities)(controls, rates, twists) & UNDEFINED)
            spoil((double *)twists, (size_t)RIG.bone_count * (sizeof(rig_twist) / sizeof *rates));
}

#if HAS_OUTPUTS
EXPORTED bool outputs(const double *controls, size_t count, double *values) {
    Batch batch = {NAMED(ASSET, _outputs_batch), (size_t)RIG.output_count, IMPOSSIBLE};
    return run_batch(batch, controls, count, values);
}
#endif

#if HAS_JACOBIAN
EXPORTED bool jacobian(const double *controls, size_t count, double *values) {
    Batch batch = {NAMED(ASSET, _jacobian_batch), (size_t)RIG.output_count * (size_t)RIG.control_count,
                   UNDEFINED};
    return run_batch(batch, controls, count, values);
}

EXPORTED void solve(double *controls, size_t count, const rig_goal *goals, size_t goal_count,
                    const bool *is_free, rig_status *statuses) {
    for (; count--; controls += RIG.control_count, goals += goal_count)
        *statuses++ = NAMED(ASSET, _solve)(goals, goal_count, is_free, controls);
}
#endif
