#include <string.h>

#include "cli/command.h"
#include "lower/drivers/expression.h"
#include "support/name_table.h"

static void print_value(const Expression *expression, const double *inputs, size_t count, Arena *arena,
                        Diag *diag) {
    Ir *ir = ir_new(false);
    IrValue *variables = ARENA_NEW(arena, IrValue, count);
    for (size_t i = 0; i < count; i++)
        variables[i] = ir_input(ir, i);
    LoweredExpression lowered = lower_expression(ir, expression, variables);
    double *values = ARENA_NEW(arena, double, ir_size(ir));
    ir_evaluate(ir, inputs, values);
    if (values[lowered.fails] != 0)
        diag_warning(diag, NULL, "the expression leaves its domain, so a driver gives 0");
    printf("%.15g\n", values[lowered.value] + 0.0);
    ir_free(ir);
}

static Status run(const Arguments *arguments) {
    Arena *arena = arguments->arena;
    NameTable names = {0};
    double *inputs = ARENA_NEW(arena, double, arguments->operand_count);
    NumberType *types = ARENA_NEW(arena, NumberType, arguments->operand_count);
    for (size_t i = 1; i < arguments->operand_count; i++) {
        double number = 0;
        const char *name = parse_assignment(arguments, arguments->operands[i], &number);
        if (!name) return STATUS_USAGE;
        if (names_find(&names, name) < 0) names_add(&names, arena, name);
        inputs[names_find(&names, name)] = number;
        bool has_point = strpbrk(strrchr(arguments->operands[i], '='), ".eE");
        types[names_find(&names, name)] = has_point ? NUMBER_FLOAT : NUMBER_INT;
    }
    Diag diag = {.file = "expression", .stream = stderr};
    const Expression *expression =
        expr_parse(arguments->operands[0], (ExprVariables){names.names, names.count, types},
                   EVALUATOR_INFERRED, arena, &diag, NULL);
    if (!expression) return STATUS_FAILED;
    print_value(expression, inputs, names.count, arena, &diag);
    return STATUS_OK;
}

const Command expr_command = {
    .name = "expr",
    .usage = "[--] EXPRESSION [NAME=NUMBER...]",
    .summary = "Print the value of a driver expression",
    .details = "For example: rigc expr 'sin(v)**2' v=1.5\n",
    .first_operand = "an expression",
    .takes_more_operands = true,
    .operands_may_start_with_dash = true,
    .run = run,
};
