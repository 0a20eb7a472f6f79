// The graph on numbers. It uses the runtime's maths, so results do not depend on the host's libm.
// This file is compiled in both precisions.
#include <stdlib.h>
#include <string.h>

#include "ir/node.h"
#include "rigc_sincos4.h"

#define ir_apply RIG_LINK_NAME(ir_apply)
#define ir_evaluate RIG_LINK_NAME(ir_evaluate)
#define ir_evaluate_used RIG_LINK_NAME(ir_evaluate_used)

static rig_real (*const sines[])(rig_real) = {rig_sin_wide, rig_sin_narrow, rig_sin_slight};
static rig_real (*const cosines[])(rig_real) = {rig_cos_wide, rig_cos_narrow, rig_cos_slight};

// As generated code has a constant.
static rig_real constant(double number) {
#ifdef RIG_FLOAT
    if (number > FLT_MAX) return FLT_MAX;
    if (number < -FLT_MAX) return -FLT_MAX;
#endif
    return (rig_real)number;
}

rig_real ir_apply(const IrNode *node, rig_real a, rig_real b, rig_real c) {
    switch (node->op) {
    case OP_ADD: return a + b;
    case OP_SUB: return a - b;
    case OP_MUL: return a * b;
    case OP_DIV: return a / b;
    case OP_ABS: return rig_abs(a);
    case OP_MIN: return rig_min(a, b);
    case OP_MAX: return rig_max(a, b);
    case OP_SQRT: return rig_sqrt(a);
    case OP_FLOOR: return rig_floor(a);
    case OP_ROUND: return rig_round(a);
    case OP_REDUCE: return rig_reduce(a, b, c);
    case OP_SIN: return sines[(int)node->number](a);
    case OP_COS: return cosines[(int)node->number](a);
    case OP_ATAN2: return rig_atan2(a, b);
    case OP_FMOD: return rig_fmod(a, b);
    case OP_EXP: return rig_exp(a);
    case OP_LOG: return rig_log(a);
    case OP_POW: return rig_pow(a, b);
    case OP_FINITE: return rig_finite(a);
    case OP_IS_FINITE: return rig_is_finite(a);
    case OP_LESS: return a < b;
    case OP_LESS_EQUAL: return a <= b;
    case OP_EQUAL: return a == b;
    case OP_NOT: return a == 0;
    case OP_AND: return a != 0 && b != 0;
    case OP_OR: return a != 0 || b != 0;
    case OP_SELECT: return a != 0 ? b : c;
    default: return constant(node->number);
    }
}

#ifdef RIG_FLOAT
#define DEFINE_SINCOS4(tier)                                                                                 \
    void ir_sincos4_##tier##_f32(const float *table, const float *in, float *out) {                          \
        rig_sincos4_##tier(table, in, out);                                                                  \
    }
DEFINE_SINCOS4(wide)
DEFINE_SINCOS4(narrow)
DEFINE_SINCOS4(slight)
#endif

static void run_solver(const IrCall *call, const rig_real *in, rig_real *results) {
#ifdef RIG_FLOAT
    float *table = resize_or_exit(NULL, call->table_count, sizeof *table);
    for (size_t i = 0; i < call->table_count; i++)
        table[i] = constant(call->table[i]);
    call->solver->run_f32(table, in, results);
    free(table);
#else
    call->solver->run(call->table, in, results);
#endif
}

static void run_call(const IrCall *call, const rig_real *values, rig_real *results) {
    rig_real *in = resize_or_exit(NULL, call->in_count + call->out_count + call->scratch_count, sizeof *in);
    for (size_t i = 0; i < call->in_count; i++)
        in[i] = values[call->in[i]];
    run_solver(call, in, in + call->in_count);
    memcpy(results, in + call->in_count, call->out_count * sizeof *results);
    free(in);
}

void ir_evaluate_used(const Ir *ir, const uint32_t *uses, const rig_real *inputs, rig_real *values) {
    values[IR_ZERO] = 0;
    for (IrValue value = IR_ZERO + 1; value < ir->node_count; value++) {
        if (uses && !uses[value]) continue;
        const IrNode *node = &ir->nodes[value];
        const IrValue *args = node->args;
        if (node->op == OP_INPUT) {
            values[value] = inputs[(size_t)node->number];
        } else if (node->op == OP_CALL) {
            values[value] = 0;
            run_call(&ir->calls[(size_t)node->number], values, &values[value + 1]);
        } else if (node->op != OP_RESULT) {
            values[value] = ir_apply(node, values[args[0]], values[args[1]], values[args[2]]);
        }
    }
}

void ir_evaluate(const Ir *ir, const rig_real *inputs, rig_real *values) {
    ir_evaluate_used(ir, NULL, inputs, values);
}
