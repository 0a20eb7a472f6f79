// Gathers the independent angles of one pose into fours, whose polynomials then run as one vector.
#include <stdlib.h>

#include "ir/node.h"
#include "ir/passes.h"
#include "rigc_sincos4.h"

enum { WIDTH = 4, FEWEST = 3, TIER_COUNT = 3 };

// Angles that take more cycles than this go with each other, so as not to hold up the rest.
enum { QUICK_CYCLES = 40 };

static const IrSolver solvers[TIER_COUNT] = {
    [TIER_WIDE] = {"rig_sincos4_wide", "rigc_sincos4.h", rig_sincos4_wide, ir_sincos4_wide_f32,
                   ir_rates_unknown},
    [TIER_NARROW] = {"rig_sincos4_narrow", "rigc_sincos4.h", rig_sincos4_narrow, ir_sincos4_narrow_f32,
                     ir_rates_unknown},
    [TIER_SLIGHT] = {"rig_sincos4_slight", "rigc_sincos4.h", rig_sincos4_slight, ir_sincos4_slight_f32,
                     ir_rates_unknown},
};

typedef struct {
    IrValue sines[WIDTH];
    size_t count;
} Bundle;

// Points the bundle's sines and their cosines at the results of one call.
static void call_bundle(Ir *ir, Bundle *bundle, IrTier tier, IrValue *rebuilt, size_t old_count) {
    IrValue angles[WIDTH], results[2 * WIDTH];
    for (size_t i = 0; i < WIDTH; i++)
        angles[i] = ir->nodes[bundle->sines[i < bundle->count ? i : 0]].args[0];
    ir_enter_scope(ir, ir->nodes[bundle->sines[0]].scope);
    IrCall call = {&solvers[tier], .in = angles, .in_count = WIDTH, .out_count = COUNT_OF(results)};
    call.latency = 2 * ir_ops[OP_SIN].latency; // packing and unpacking take as long again
    ir_call(ir, call, results);
    ir_name(ir, ir->nodes[results[0]].args[0], "sincos4");
    for (size_t i = 0; i < COUNT_OF(results); i++) {
        if (i % WIDTH >= bundle->count) continue;
        IrValue old = ir_numbered_node(ir, i < WIDTH ? OP_SIN : OP_COS, angles[i % WIDTH], tier);
        if (old >= old_count) continue;
        ir->nodes[results[i]].scope = ir->nodes[old].scope;
        ir_enter_scope(ir, ir->nodes[old].scope);
        ir_hint(ir, results[i], i < WIDTH ? "sin" : "cos");
        ir_replace(ir, old, results[i], rebuilt);
    }
    bundle->count = 0;
}

void ir_bundle_angles(Ir *ir, IrValue *roots, size_t root_count) {
    size_t count = ir->node_count;
    Arena arena = {0};
    uint32_t *uses = ir_use_counts(ir, roots, root_count);
    IrValue *rebuilt = ARENA_NEW(&arena, IrValue, count);
    bool *is_late = ARENA_NEW(&arena, bool, count); // waits for something slow, so would hold up its bundle
    int *ready = ARENA_NEW(&arena, int, count);     // cycles

    Bundle bundles[2 * TIER_COUNT] = {0};
    for (IrValue value = 0; value < count; value++) {
        IrNode node = ir->nodes[value];
        bool waits = is_late[node.args[0]] || is_late[node.args[1]] || is_late[node.args[2]];
        is_late[value] = waits || ir_ops[node.op].latency >= ir_ops[OP_DIV].latency;
        for (int i = 0; i < 3 && !is_late[value]; i++)
            if (ready[node.args[i]] + ir_ops[node.op].latency > ready[value])
                ready[value] = ready[node.args[i]] + ir_ops[node.op].latency;
        if (!uses[value] || node.op != OP_SIN || waits) continue;
        Bundle *bundle = &bundles[(int)node.number + (ready[node.args[0]] > QUICK_CYCLES ? TIER_COUNT : 0)];
        bundle->sines[bundle->count++] = value;
        if (bundle->count == WIDTH) call_bundle(ir, bundle, (IrTier)node.number, rebuilt, count);
    }
    for (size_t i = 0; i < COUNT_OF(bundles); i++)
        if (bundles[i].count >= FEWEST)
            call_bundle(ir, &bundles[i], (IrTier)(i % TIER_COUNT), rebuilt, count);

    for (IrValue value = 0; value < count; value++)
        if (uses[value] && rebuilt[value] == IR_ZERO) ir_rebuild(ir, value, rebuilt);
    for (size_t i = 0; i < root_count; i++)
        roots[i] = rebuilt[roots[i]];
    free(uses);
    arena_free(&arena);
}
