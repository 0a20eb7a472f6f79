#include "lower/drivers/operation.h"

IrValue is_true(Ir *ir, IrValue number) {
    return ir_not(ir, ir_equal(ir, number, IR_ZERO));
}

IrValue as_number(Ir *ir, IrValue condition) {
    return ir_select(ir, condition, IR_ONE, IR_ZERO);
}

IrValue with_sign_of(Ir *ir, IrValue size, IrValue sign) {
    IrValue negative = ir_less(ir, sign, IR_ZERO);
    return ir_select(ir, negative, ir_neg(ir, size), size);
}

IrValue sign_is_set(Ir *ir, IrValue number, IrValue if_zero) {
    if (if_zero == IR_TRUE) return ir_less_equal(ir, number, IR_ZERO);
    IrValue is_negative_zero = ir_and(ir, ir_equal(ir, number, IR_ZERO), if_zero);
    return ir_or(ir, ir_less(ir, number, IR_ZERO), is_negative_zero);
}

IrValue truncated(Ir *ir, IrValue number) {
    return with_sign_of(ir, ir_floor(ir, ir_abs(ir, number)), number);
}

void fail_if(Operation *op, IrValue condition) {
    op->fails = ir_or(op->ir, op->fails, condition);
}

void fail_at(Operation *op, IrValue (*test)(Ir *, IrValue, IrValue), IrValue value, double bound) {
    IrValue edge = ir_const(op->ir, bound);
    if (test(op->ir, value, edge) != IR_FALSE) ir_refine_range(op->ir, value);
    fail_if(op, test(op->ir, value, edge));
}

IrValue greater(Ir *ir, IrValue a, IrValue b) {
    return ir_less(ir, b, a);
}

IrValue divisor(Operation *op, IrValue value) {
    fail_at(op, ir_equal, value, 0);
    if (ir_equal(op->ir, value, IR_ZERO) != IR_FALSE)
        op->least_divisor = ir_min(op->ir, op->least_divisor, ir_abs(op->ir, value));
    return value;
}
