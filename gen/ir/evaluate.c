// The graph on numbers. It uses the runtime's maths, so results do not depend on the host's libm.
#include <stdlib.h>

#include "ir/node.h"
#include "rigc_math.h"

static double (*const sines[])(double) = {rig_sin_wide, rig_sin_narrow, rig_sin_slight};
static double (*const cosines[])(double) = {rig_cos_wide, rig_cos_narrow, rig_cos_slight};

double ir_apply(const IrNode *node, double a, double b, double c) {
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
    case OP_LESS: return a < b;
    case OP_LESS_EQUAL: return a <= b;
    case OP_EQUAL: return a == b;
    case OP_NOT: return a == 0;
    case OP_AND: return a != 0 && b != 0;
    case OP_OR: return a != 0 || b != 0;
    case OP_SELECT: return a != 0 ? b : c;
    default: return node->number;
    }
}

static void run_call(const IrCall *call, const double *values, double *results) {
    double *in = resize_or_exit(NULL, call->in_count, sizeof *in);
    for (size_t i = 0; i < call->in_count; i++)
        in[i] = values[call->in[i]];
    call->solver->run(call->table, in, results);
    free(in);
}

void ir_evaluate(const Ir *ir, const double *inputs, double *values) {
    values[IR_ZERO] = 0;
    for (IrValue value = IR_ZERO + 1; value < ir->node_count; value++) {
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
