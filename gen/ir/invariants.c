#include "ir/invariants.h"

bool ir_are_numbers(const Ir *ir, const IrValue *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (values[i] >= ir->node_count) return false;
        IrOp op = ir->nodes[values[i]].op;
        if (op == OP_CALL || ir_ops[op].is_condition) return false;
    }
    return true;
}

static bool takes_condition(IrOp op, size_t position) {
    return op == OP_NOT || op == OP_AND || op == OP_OR || (op == OP_SELECT && position == 0);
}

static const char *broken_node(const Ir *ir, IrValue value) {
    const IrNode *node = &ir->nodes[value];
    size_t count;
    const IrValue *operands = ir_operands(ir, value, &count);
    bool all_constant = count > 0;
    for (size_t i = 0; i < count; i++) {
        if (operands[i] >= value) return "operands come before their users";
        const IrNode *operand = &ir->nodes[operands[i]];
        if (ir_ops[operand->op].is_condition != takes_condition(node->op, i))
            return "conditions and numbers do not mix";
        if ((operand->op == OP_CALL) != (node->op == OP_RESULT)) return "a call is read through its results";
        all_constant &= ir_is_const(ir, operands[i], NULL);
    }
    if (all_constant) return "constants are folded";
    if (node->op == OP_RESULT && value != node->args[0] + 1 + (IrValue)node->number)
        return "results follow their call";
    return NULL;
}

const char *ir_broken_invariant(const Ir *ir) {
    const char *broken = NULL;
    for (IrValue value = 0; value < ir->node_count && !broken; value++)
        broken = broken_node(ir, value);
    return broken;
}

typedef struct {
    const Ir *ir;
    const IrStep *const *step_of;
    bool *is_defined; // by value
    uint32_t chunk;
} Replay;

static bool is_at_hand(const Replay *replay, IrValue value);

static bool are_at_hand(const Replay *replay, const IrValue *values, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!is_at_hand(replay, values[i])) return false;
    return true;
}

static bool has_its_operands(const Replay *replay, IrValue value) {
    size_t count;
    const IrValue *operands = ir_operands(replay->ir, value, &count);
    return are_at_hand(replay, operands, count);
}

static bool is_at_hand(const Replay *replay, IrValue value) {
    const IrStep *step = replay->step_of[value];
    if (!step) return has_its_operands(replay, value);
    return replay->is_defined[value] && (step->chunk == replay->chunk || step->carry_slot >= 0);
}

static const char *broken_step(Replay *replay, const IrOutputs *outputs, IrStep step, bool *is_stored) {
    bool *is_done = step.is_output ? &is_stored[step.index] : &replay->is_defined[step.index];
    size_t count;
    const IrValue *reads = ir_step_reads(replay->ir, outputs, &step, &count);
    if (!are_at_hand(replay, reads, count)) return "a step follows all that it reads";
    if (*is_done) return "no step is taken twice";
    *is_done = true;
    return NULL;
}

const char *ir_broken_schedule(const Ir *ir, const IrOutputs *outputs, const IrSchedule *schedule) {
    Arena arena = {0};
    Replay replay = {ir, ir_defining_steps(ir, schedule, &arena), ARENA_NEW(&arena, bool, ir->node_count), 0};
    bool *is_stored = ARENA_NEW(&arena, bool, outputs->group_count);
    const char *broken = NULL;
    for (size_t i = 0; i < schedule->step_count && !broken; i++) {
        replay.chunk = schedule->steps[i].chunk;
        broken = broken_step(&replay, outputs, schedule->steps[i], is_stored);
    }
    for (size_t i = 0; i < outputs->group_count && !broken; i++)
        if (!is_stored[i]) broken = "every output is stored";
    arena_free(&arena);
    return broken;
}
