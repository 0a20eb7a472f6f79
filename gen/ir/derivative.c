#include "ir/derivative.h"

#include <stdlib.h>

#include "ir/node.h"

IrCone ir_cone(const Ir *ir, const IrValue *roots, size_t root_count, Arena *arena) {
    IrCone cone = {0};
    uint32_t *uses = ir_use_counts(ir, roots, root_count);
    for (IrValue value = 0; value < ir->node_count; value++)
        if (uses[value]) ARENA_PUSH(arena, cone.values, cone.count, value);
    free(uses);
    return cone;
}

// Every direction shares the one division.
IrValue ir_over_nonzero(Ir *ir, IrValue a, IrValue b) {
    if (a == IR_ZERO) return a;
    IrValue size = ir_abs(ir, b);
    IrValue vanishes = ir_less(ir, size, ir_const(ir, 1e-37));
    return ir_mul(ir, a, ir_select(ir, vanishes, IR_ZERO, ir_div(ir, IR_ONE, b)));
}

static IrValue sum_of_products(Ir *ir, IrValue a, IrValue b, IrValue c, IrValue d) {
    IrValue first = ir_mul(ir, a, b);
    return ir_add(ir, first, ir_mul(ir, c, d));
}

IrValue ir_angle_rate(Ir *ir, const IrValue point[2], const IrValue rates[2]) {
    IrValue x = point[0], y = point[1];
    IrValue across = sum_of_products(ir, x, rates[1], ir_neg(ir, y), rates[0]);
    return ir_over_nonzero(ir, across, sum_of_products(ir, x, x, y, y));
}

static IrValue power_rate(Ir *ir, IrValue value, const IrValue *args, const IrValue *rates) {
    IrValue lower = ir_pow(ir, args[0], ir_sub(ir, args[1], IR_ONE));
    IrValue by_base = ir_mul(ir, args[1], ir_finite(ir, lower));
    IrValue by_exponent = ir_mul(ir, value, ir_log(ir, args[0]));
    return sum_of_products(ir, by_base, rates[0], by_exponent, rates[1]);
}

static IrValue rate_of(Ir *ir, IrValue value, const IrNode *node, const IrValue rates[3]) {
    IrValue a = node->args[0], b = node->args[1], da = rates[0], db = rates[1];
    switch (node->op) {
    case OP_ADD: return ir_add(ir, da, db);
    case OP_SUB: return ir_sub(ir, da, db);
    case OP_MUL: return sum_of_products(ir, da, b, a, db);
    case OP_DIV: return ir_over_nonzero(ir, ir_sub(ir, da, ir_mul(ir, value, db)), b);
    case OP_ABS: {
        IrValue is_negative = ir_less(ir, a, IR_ZERO);
        return ir_select(ir, is_negative, ir_neg(ir, da), da);
    }
    case OP_MIN: return ir_select(ir, ir_less_equal(ir, a, b), da, db);
    case OP_MAX: return ir_select(ir, ir_less_equal(ir, b, a), da, db);
    case OP_SQRT: return ir_scale(ir, 0.5, ir_over_nonzero(ir, da, value));
    case OP_REDUCE: return da; // less a whole number of a constant
    case OP_SIN: return ir_mul(ir, ir_numbered_node(ir, OP_COS, a, node->number), da);
    case OP_COS: return ir_neg(ir, ir_mul(ir, ir_numbered_node(ir, OP_SIN, a, node->number), da));
    case OP_ATAN2: return ir_angle_rate(ir, (IrValue[]){b, a}, (IrValue[]){db, da});
    case OP_FMOD: return ir_sub(ir, da, ir_mul(ir, db, ir_over_nonzero(ir, ir_sub(ir, a, value), b)));
    case OP_EXP: return ir_mul(ir, value, da);
    case OP_LOG: return ir_over_nonzero(ir, da, ir_max(ir, a, IR_ZERO));
    case OP_POW: return power_rate(ir, value, node->args, rates);
    case OP_FINITE: return ir_select(ir, ir_node(ir, OP_IS_FINITE, a, 0, 0), da, IR_ZERO);
    case OP_SELECT: return ir_select(ir, a, db, rates[2]);
    // No default, so that the compiler asks for the rule of a new operation.
    case OP_FLOOR:
    case OP_ROUND:
    case OP_IS_FINITE:
    case OP_LESS:
    case OP_LESS_EQUAL:
    case OP_EQUAL:
    case OP_NOT:
    case OP_AND:
    case OP_OR:
    case OP_CONST:
    case OP_TRUTH:
    case OP_INPUT:
    case OP_CALL:
    case OP_RESULT:
    case OP_COUNT: break;
    }
    return IR_ZERO;
}

IrValue ir_rates_of_steps(Ir *ir, const IrCallRates *call) {
    (void)ir, (void)call;
    return IR_FALSE;
}

IrValue ir_rates_unknown(Ir *ir, const IrCallRates *call) {
    (void)ir, (void)call;
    return IR_TRUE;
}

// Sets the rates of the results, which follow the call.
static IrValue differentiate_call(Ir *ir, IrValue site, IrValue *rates) {
    Arena arena = {0};
    IrCallRates call = {.call = ir->calls[(size_t)ir->nodes[site].number], .out_rates = &rates[site + 1]};
    IrValue *in_rates = ARENA_NEW(&arena, IrValue, call.call.in_count);
    IrValue *out = ARENA_NEW(&arena, IrValue, call.call.out_count);
    bool moves = false;
    for (size_t i = 0; i < call.call.in_count; i++) {
        in_rates[i] = rates[call.call.in[i]];
        moves |= in_rates[i] != IR_ZERO;
    }
    for (IrValue i = 0; i < call.call.out_count; i++) {
        out[i] = site + 1 + i;
        call.out_rates[i] = IR_ZERO;
    }
    call.in_rates = in_rates;
    call.out = out;
    IrValue unknown = moves ? call.call.solver->rates(ir, &call) : IR_FALSE;
    arena_free(&arena);
    return unknown;
}

IrValue ir_differentiate(Ir *ir, IrCone cone, IrDirection direction, IrValue *rates) {
    IrValue unknown = IR_FALSE;
    rates[IR_ZERO] = IR_ZERO; // stands for the operands that a node lacks
    FOR_EACH (const IrValue, value, cone.values, cone.count) {
        IrNode node = ir->nodes[*value];
        const IrValue operand_rates[3] = {rates[node.args[0]], rates[node.args[1]], rates[node.args[2]]};
        ir_enter_scope(ir, node.scope);
        if (node.op == OP_INPUT) {
            rates[*value] = direction.input_rates[(size_t)node.number];
        } else if (node.op == OP_CALL) {
            rates[*value] = IR_ZERO;
            unknown = ir_or(ir, unknown, differentiate_call(ir, *value, rates));
        } else if (node.op != OP_RESULT) {
            bool moves =
                operand_rates[0] != IR_ZERO || operand_rates[1] != IR_ZERO || operand_rates[2] != IR_ZERO;
            rates[*value] = moves ? rate_of(ir, *value, &node, operand_rates) : IR_ZERO;
        }
        if (node.role && !ir->nodes[rates[*value]].role)
            ir_hint(ir, rates[*value], arena_format(&ir->arena, "%s_%s", node.role, direction.suffix));
    }
    return unknown;
}
