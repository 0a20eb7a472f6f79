#include "lower/drivers/value.h"

#include "lower/drivers/curve.h"
#include "lower/drivers/expression.h"
#include "lower/drivers/operations.h"
#include "lower/drivers/variable.h"

static IrValue scripted(Lowering *lowering, const Value *driver, const IrValue *variables) {
    LoweredExpression result = lower_expression(lowering->ir, driver->expression, variables);
    Program *program = lowering->program;
    if (result.fails != IR_FALSE)
        ARENA_PUSH(lowering->arena, program->hazards, program->hazard_count,
                   (Hazard){driver, result.fails, result.least_divisor});
    return result.value;
}

static IrValue combined(Ir *ir, ValueKind kind, const IrValue *operands, size_t count) {
    if (count == 0) return IR_ZERO;
    IrValue (*combine)(Ir *, IrValue, IrValue) = kind == VALUE_MIN   ? ir_min
                                                 : kind == VALUE_MAX ? ir_max
                                                                     : ir_add;
    IrValue result = operands[0];
    for (size_t i = 1; i < count; i++)
        result = combine(ir, result, operands[i]);
    return kind == VALUE_AVERAGE ? ir_scale(ir, 1 / (double)count, result) : result;
}

static IrValue lower_driver(Lowering *lowering, const Value *driver) {
    Ir *ir = lowering->ir;
    IrValue *operands = ARENA_NEW(lowering->arena, IrValue, driver->operand_count);
    for (size_t i = 0; i < driver->operand_count; i++)
        operands[i] = lower_value(lowering, driver->operands[i]);

    bool was_exact = ir_keep_exact(ir, driver->integer);
    IrValue result = driver->kind == VALUE_EXPRESSION
                         ? scripted(lowering, driver, operands)
                         : combined(ir, driver->kind, operands, driver->operand_count);
    ir_keep_exact(ir, was_exact);
    if (driver->curve) result = lower_curve(ir, driver->curve, result);
    if (driver->integer) result = truncated(ir, result);
    if (driver->has_range) result = ir_clamp(ir, result, driver->range[0], driver->range[1]);
    Program *program = lowering->program;
    ARENA_PUSH(lowering->arena, program->drivers, program->driver_count,
               (DriverResult){driver, ir_scope(ir), result});
    return result;
}

IrValue lower_value(Lowering *lowering, const Value *value) {
    switch (value->kind) {
    case VALUE_NUMBER: return ir_const(lowering->ir, value->number);
    case VALUE_CONTROL: return ir_input(lowering->ir, (size_t)value->index);
    case VALUE_PROPERTY: return read_property(lowering, value->index);
    case VALUE_CHANNEL: return read_channel(lowering, value->index, value->channel, value->channel_index);
    case VALUE_TRANSFORM: return lower_transform_variable(lowering, value);
    case VALUE_DISTANCE: return lower_distance_variable(lowering, value);
    case VALUE_ROTATION_DIFFERENCE: return lower_rotation_difference(lowering, value);
    default: return lower_driver(lowering, value);
    }
}
